"""Checking a rule for the mistakes that pluggy lets pass, and saying the fix."""

import functools
import inspect
import re
import sys
import weakref
from collections.abc import Callable
from typing import Any

import attrs

from shedding import hooks
from shedding._model.errors import RulesError
from shedding._plugins.new_moves import new_moves_of
from shedding._plugins.parameters import configure
from shedding._plugins.rule import Rule
from shedding._words import quote, series, unknown

#: What the name of a rule or of a variant may be.
NAME = re.compile(r"[^\W_]+(-[^\W_]+)*")

_MARK = f"{hooks.PROJECT}_impl"
# Many variants share their rules, so each class is checked only once.
_sound_classes = weakref.WeakSet[type[Rule]]()


def members_of(cls: type) -> dict[str, Any]:
    """Return a class's attributes as they were written, but for Python's own."""
    return {
        name: member
        for base in reversed(cls.__mro__[:-1])
        for name, member in vars(base).items()
        if not name.startswith("__")
    }


def function_of(method: Any) -> Any:
    """Take ``staticmethod`` or ``classmethod`` off a class's attribute."""
    return getattr(method, "__func__", method)


def options_of(method: Any) -> Any:
    """Return what ``hookimpl`` marked a class's attribute with, if it did."""
    return getattr(method, _MARK, None) or getattr(function_of(method), _MARK, None)


def hooks_of(rule: Rule) -> frozenset[str]:
    """Name the hooks that a rule has marked methods for."""
    cls: type = type(rule)
    return _hooks_of_class(cls)


@functools.lru_cache(256)
def _hooks_of_class(cls: type) -> frozenset[str]:
    marks = {name: options_of(member) for name, member in members_of(cls).items()}
    return frozenset(mark["specname"] or name for name, mark in marks.items() if mark)


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Read a signature, whose annotations may name what only type checkers import."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def vetted(rule: object) -> Rule:
    """Return a rule with its parameters in their proper types, if it is sound."""
    if isinstance(rule, type):
        raise RulesError(
            f"The plugin {rule.__name__} is a class. "
            f"Pass an instance of it: {rule.__name__}()."
        )
    if isinstance(rule, str):
        raise RulesError(f"Give a rule as an object here, not by name: {quote(rule)}.")
    if not isinstance(rule, Rule):
        raise RulesError(
            f"{quote(rule)} is not a rule. Give a rule's name, "
            "or an instance of a subclass of shedding.Rule."
        )
    check_name(type(rule))
    if type(rule) not in _sound_classes:
        _check_methods(rule)
        _sound_classes.add(type(rule))
    return _checked_value(rule)


def check_name(cls: type[Rule]) -> None:
    """Refuse a class of rules that has no name to be found by."""
    if inspect.ismemberdescriptor(cls.name):
        raise RulesError(
            f"The plugin {cls.__name__} has made name a parameter. "
            'Write name = "..." with no annotation.'
        )
    if not isinstance(cls.name, str) or not NAME.fullmatch(cls.name):
        raise RulesError(
            f"The plugin {cls.__name__} cannot be named {quote(cls.name)}. "
            "Use letters, digits and hyphens."
        )


def fault(rule: Rule, hook: str, problem: str) -> RulesError:
    """Make the error for a rule that answers a hook badly."""
    return RulesError(f"Rule {rule.name}, hook {hook}: {problem}")


def conflict(first: object, second: object, reason: str) -> RulesError:
    """Make the error for two rules that cannot both hold."""
    return RulesError(f"The rules {first} and {second} cannot both hold: {reason}")


def _checked_value(rule: Rule) -> Rule:
    if _values_held(rule) - attrs.fields_dict(type(rule)).keys():
        raise RulesError(
            f"Rule {rule.name} keeps values of its own. Declare its parameters as the "
            "fields of an @attrs.frozen class, and keep game state with Remember."
        )
    for name in "replaces", "needs", "provides":
        if isinstance(getattr(type(rule), name), str):
            raise RulesError(
                f"Rule {rule.name}: {name} must be a tuple. Put a comma after its item."
            )
    rule = configure(rule, {})
    try:
        hash(rule)
    except TypeError:
        raise RulesError(
            f"Rule {rule.name} can change, so games could not share it. "
            "Make it with @attrs.frozen, and use tuples in place of lists."
        ) from None
    return rule


def _values_held(rule: Rule) -> set[str]:
    """Name what a rule holds in its dict, or in slots that attrs did not make."""
    foreign = [cls for cls in type(rule).__mro__ if "__attrs_attrs__" not in vars(cls)]
    slots = {
        name
        for cls in foreign
        for name, member in vars(cls).items()
        if inspect.ismemberdescriptor(member) and hasattr(rule, name)
    }
    return slots | set(getattr(rule, "__dict__", ()))


def _check_methods(rule: Rule) -> None:
    new_moves = [new_move.name for new_move in new_moves_of(rule)]
    answers_some = bool(new_moves)
    for name, method in sorted(members_of(type(rule)).items()):
        function, options = function_of(method), options_of(method)
        if options:
            answers_some = True
            hook = options.get("specname") or name
            problem = _problem(hook, method, function, options)
            if problem:
                raise fault(rule, hook, problem)
        elif name in hooks.__all__ and callable(function) and name not in new_moves:
            problem = "the method is not marked. Put @shedding.hookimpl above it"
            raise fault(rule, name, f"{problem}, also where it overrides a marked one.")
    if not answers_some:
        raise RulesError(
            f"Rule {rule.name} answers no hook. Name a method after one of "
            "shedding.hooks, and put @shedding.hookimpl above it."
        )


@functools.cache
def _arguments_of(hook: str) -> tuple[str, ...]:
    return tuple(signature_of(getattr(hooks, hook)).parameters)


def _problem(hook: str, method: Any, function: Any, options: Any) -> str | None:
    """Say what is wrong with a marked method, if anything is."""
    if hook not in hooks.__all__:
        optional = options.get("optionalhook")  # It may be a later release's hook.
        return None if optional else unknown("hook", hook, hooks.__all__)
    if not inspect.isfunction(function) or inspect.iscoroutinefunction(function):
        return (
            "it is not a plain method. Remove functools.cache, async or the like; "
            "the ruleset caches answers itself."
        )

    # The mark's options.
    if ordering := [option for option in ("tryfirst", "trylast") if options[option]]:
        return (
            f"{series(ordering)} would upset the order of the rules. Remove it; "
            "to have the last word, list the rule last."
        )
    if options["hookwrapper"]:
        return "hookwrapper is pluggy's old style. Use wrapper=True."
    if options["wrapper"] and not inspect.isgeneratorfunction(function):
        return "a wrapper must yield once, to get the answer of the other rules."

    # The arguments.
    taken = list(signature_of(function).parameters.values())
    offered = _arguments_of(hook)
    if not isinstance(method, staticmethod):
        if not taken or taken[0].name in offered:
            return "the method's first parameter must be self."
        taken = taken[1:]
    for argument in taken:
        positional = argument.kind <= argument.POSITIONAL_OR_KEYWORD
        if not positional or argument.default is not argument.empty:
            return (
                f"{argument.name} would not be supplied. Make it a plain parameter: "
                "not keyword-only, not starred, and with no default."
            )
        if argument.name not in offered:
            return unknown("argument", argument.name, offered)
    return None
