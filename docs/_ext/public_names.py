"""A warning, which fails the build, for each public name that the manual lacks."""

import importlib
import inspect

from sphinx.util import logging

from shedding import Rule

PARTS = "bots", "effects", "environment", "events", "hooks", "testing"
MODULES = ["shedding_variants", "shedding", *(f"shedding.{part}" for part in PARTS)]


def public_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}"
            # A built-in rule's members are hooks, and its signature shows its fields.
            if inspect.isclass(value) and Rule not in value.__mro__[1:]:
                yield from (f"{module.__name__}.{name}.{m}" for m in members(value))


def members(cls):
    """Name a class's public members, but for those that are documented on a base."""
    private_bases = [
        b for b in cls.__mro__ if b.__module__.startswith("shedding._game")
    ]
    ours = {cls, *private_bases}
    names = {name for base in ours for name in vars(base)}
    names -= {name for base in cls.__mro__ if base not in ours for name in vars(base)}
    return {name for name in names if not name.startswith("_") and name != "type"}


def warn_of_missing_names(app, environment):
    documented = environment.get_domain("py").objects
    for name in sorted(set(public_names()) - set(documented)):
        logging.getLogger(__name__).warning("%s is not in the manual.", name)


def setup(app):
    app.connect("env-check-consistency", warn_of_missing_names)
    return {"parallel_read_safe": True}
