"""A warning, which fails the build, for each public name that the manual lacks."""

import importlib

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
            if isinstance(value, type) and Rule not in value.__mro__[1:]:
                inherited = {m for base in value.__mro__[1:] for m in dir(base)}
                for member in vars(value).keys() - inherited:
                    if not member.startswith("_") and member != "type":
                        yield f"{module.__name__}.{name}.{member}"


def warn_of_missing_names(app, environment):
    documented = environment.get_domain("py").objects
    for name in sorted(set(public_names()) - set(documented)):
        logging.getLogger(__name__).warning("%s is not in the manual.", name)


def setup(app):
    app.connect("env-check-consistency", warn_of_missing_names)
    return {"parallel_read_safe": True}
