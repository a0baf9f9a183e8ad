"""Describing the names, arguments and flags that programs are written against."""

import contextlib
import enum
import importlib
import inspect
import io
import os
import re
from importlib import metadata
from unittest import mock

import shedding
import shedding_variants
from released.formats import digest
from shedding.environment import Environment

SUBMODULES = ["bots", "effects", "environment", "events", "testing"]
MODULES = ["shedding", "shedding_variants", *(f"shedding.{m}" for m in SUBMODULES)]
COMMANDS = ["demo", "list", "rules", "play", "replay", "simulate", "new", "check"]
# Only the library makes these, so the arguments of their classes are its own affair.
HANDED_OUT = (shedding.Ruleset, shedding.Table, shedding.View)


def names():
    """Describe every public name, and every member of a public class."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            found[path] = described(value)
            if inspect.isclass(value):
                found |= {f"{path}.{k}": v for k, v in members(value).items()}
    return found


def described(value):
    if inspect.isclass(value) and issubclass(value, enum.Enum):
        return {"kind": "enum", "values": [f"{m.name}={m.value}" for m in value]}
    if inspect.isclass(value):
        bases = [base.__name__ for base in value.__mro__[1:] if is_public(base)]
        about = {"kind": "class", "bases": bases}
        made_here = inspect.isfunction(value.__init__) or "__new__" in vars(value)
        if made_here and value not in HANDED_OUT:
            about["arguments"] = arguments(value)
        return about
    if inspect.isfunction(value):
        return {"kind": "function", "arguments": arguments(value)}
    if isinstance(value, tuple):
        return {"kind": "value", "values": digest(list(map(str, value)))}
    return {"kind": "value"}


def is_public(cls):
    homes = shedding, shedding.bots, shedding.effects, shedding.events
    is_ours = any(getattr(home, cls.__name__, None) is cls for home in homes)
    return is_ours or cls is Exception


def members(cls):
    """Describe a class's members. Which hooks a rule answers is not among them."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("shedding")]
    listed = {name for base in ours for name in vars(base)}
    if cls is Environment:
        listed |= set(vars(Environment("mukava")))
    if cls is shedding.IllegalMoveError:
        listed |= set(vars(cls(shedding.Refusal("code", "Message."))))
    if shedding.Rule in cls.__mro__[1:]:
        listed -= {*shedding.hooks.__all__, *vars(shedding.Rule)}
    found = {}
    for name in sorted(name for name in listed if not name.startswith("_")):
        value = getattr(cls, name, None)
        if inspect.ismethod(value):
            found[name] = {"kind": "class method", "arguments": arguments(value)}
        elif inspect.isfunction(value):
            found[name] = {"kind": "method", "arguments": arguments(value)[1:]}
        else:
            found[name] = {"kind": "attribute"}
    return found


def arguments(function):
    """Write each argument as its name, its kind and perhaps its default."""
    return [
        f"{p.name} {p.kind.name.lower()}{default_of(p)}"
        for p in inspect.signature(function).parameters.values()
    ]


def default_of(parameter):
    default = parameter.default
    if default is parameter.empty:
        return ""
    return f" = {getattr(default, '__name__', None) or repr(default)}"


def hooks():
    """List the arguments that a rule may take in each hook."""
    return {
        name: list(inspect.signature(getattr(shedding.hooks, name)).parameters)
        for name in shedding.hooks.__all__
    }


def rules():
    """Give the text of each rule class, and of each rule in each game."""
    found = {}
    for name in shedding_variants.__all__:
        value = getattr(shedding_variants, name)
        if isinstance(value, shedding.Variant):
            found |= {f"{value.name} {rule.name}": parts(rule) for rule in value.rules}
        elif inspect.isclass(value) and can_be_called_bare(value):
            replaced = [f"replaces {other}" for other in value.replaces]
            found[name] = parts(value()) + replaced
        elif inspect.isclass(value):
            found[name] = [value.name]
    return found


def can_be_called_bare(cls):
    return all(" = " in argument for argument in arguments(cls))


def parts(rule):
    """Split a rule's text into its name and its settings."""
    return re.split(r"[:,](?=[\w-]+=)", str(rule))


def entry_points():
    """List each group's entries. Where the command itself lives is private."""
    found = {}
    for entry in metadata.distribution("shedding-games").entry_points:
        target = "" if entry.group == "console_scripts" else f" = {entry.value}"
        found.setdefault(entry.group, []).append(entry.name + target)
    return found


def flags():
    """List each command's flags, with any value and default, from its help."""
    found = {}
    for command in ["", *COMMANDS]:
        listed = found[f"shedding {command}".strip()] = []
        for entry in re.split(r"\n  (?=-)", help_of(command))[1:]:
            flag, value = re.search(r"(--[\w-]+)( [^\s,])?", entry).groups()
            listed.append(f"{flag} VALUE" if value else flag)
            defaults = re.findall(r"\(default:\s+([^)]+)\)", entry)
            listed += [f"{flag} is {default} by default" for default in defaults]
    return found


def help_of(command):
    (script,) = metadata.entry_points(group="console_scripts", name="shedding")
    with (
        mock.patch.dict(os.environ, COLUMNS="200", PYTHON_COLORS="0"),
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.suppress(SystemExit),
    ):
        script.load()([*command.split(), "--help"])
    return output.getvalue()


def layout(variant, players):
    """Digest the environment's actions and features, on which policies are trained."""
    env = Environment(variant, players)
    return {
        "actions": [len(env.actions), digest(env.actions)],
        "features": [len(env.features), digest(env.features)],
    }


def layouts():
    return {
        f"{variant} {players}": layout(variant, players)
        for variant in shedding.variants()
        for players in shedding.rules(variant).player_counts
    }
