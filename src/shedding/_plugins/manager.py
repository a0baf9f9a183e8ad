"""Registering rules with pluggy, alike on every version of it and of Python."""

import inspect
import sys
from collections.abc import Callable, Iterable
from typing import Any

import pluggy

from shedding import hooks
from shedding._plugins.rule import Rule
from shedding.hooks._markers import PROJECT

_MARK = f"{PROJECT}_impl"


def manager_of(rules: Iterable[Rule]) -> pluggy.PluginManager:
    """Make a plugin manager that has the hooks, and these rules in order."""
    manager = _Manager(PROJECT)
    manager.add_hookspecs(hooks)
    for rule in rules:
        manager.register(rule, rule.name)
    return manager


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


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Read a signature, whose annotations may name what only type checkers import."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        if name.startswith("__"):
            return None
        # Pluggy itself misses a mark above staticmethod or classmethod.
        method = inspect.getattr_static(type(plugin), name, None)
        options = options_of(method)
        if not options or (options.get("specname") or name) not in hooks.__all__:
            return None
        if sys.version_info >= (3, 14):
            # Pluggy would evaluate the annotations to find the signature.
            function = function_of(method)
            function.__signature__ = signature_of(function)
        return options
