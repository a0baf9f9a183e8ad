"""Giving a rule's parameters their values, from text or from Python."""

import contextlib
import re
import types
import typing
from collections.abc import Mapping
from typing import Any

import attrs

from shedding._model.cards import Card, Rank, Suit
from shedding._model.errors import RulesError
from shedding._plugins.rule import Rule, parameters
from shedding._words import quote, slug, unknown

_TRUTH = dict.fromkeys(["yes", "true", "on", "1"], True)
_TRUTH |= dict.fromkeys(["no", "false", "off", "0"], False)


def split_rule_text(text: str) -> tuple[str, dict[str, object]]:
    """Split ``name:key=value,key=value`` into the name and the values."""
    name, _, rest = text.partition(":")
    values: dict[str, object] = {}
    # Only a comma before another key ends a value, so a list may have commas too.
    for pair in re.split(r",(?=[^,=]*=)", rest) if rest.strip() else ():
        key, equals, value = pair.partition("=")
        if not equals or key_name(key) in values:
            raise RulesError(
                f"Cannot read {quote(text)}: give each parameter once, "
                "as in name:key=value."
            )
        values[key_name(key)] = value.strip()
    return slug(name), values


def key_name(key: str) -> str:
    """Fold the spellings of a parameter's name."""
    return slug(key).replace("-", "_")


def configure(base: Rule | type[Rule], values: Mapping[str, object]) -> Rule:
    """Make a rule from its class, or a changed copy of a rule, with typed values."""
    cls = base if isinstance(base, type) else type(base)
    fields = {field.alias: field for field in attrs.fields(cls) if field.init}
    given = {} if isinstance(base, type) else parameters(base)
    for key, value in values.items():
        if key not in fields:
            raise RulesError(f"{cls.name}: {unknown('parameter', key, fields)}")
        given[key] = value
    try:
        return cls(**{k: _typed(v, k, _kind(cls, fields[k])) for k, v in given.items()})
    except Exception as error:
        reason = str(error.args[0] if error.args else error).rstrip(".")
        raise RulesError(f"Cannot set up the rule {cls.name}: {reason}.") from error


def _kind(cls: type[Rule], field: "attrs.Attribute[Any]") -> object:
    if field.converter:
        return object
    if isinstance(field.type, str):
        with contextlib.suppress(NameError):  # A local name cannot be resolved.
            return typing.get_type_hints(cls)[field.name]
    elif field.type:
        return field.type
    return type(field.default)


def _typed(value: Any, key: str, kind: Any) -> object:
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    text = value.strip().lower() if isinstance(value, str) else None
    if origin in (types.UnionType, typing.Union) and inner[1:] == (type(None),):
        return None if value is None or text == "none" else _typed(value, key, inner[0])
    if origin is frozenset or (origin is tuple and inner[-1:] == (...,)):
        items = value if text is None else value.replace(",", " ").split()
        return origin(_typed(item, key, inner[0]) for item in items)
    if kind in (Rank, Suit, Card):
        return value if isinstance(value, kind) else kind(value)
    if kind is bool and not isinstance(value, bool):
        if text not in _TRUTH:
            raise ValueError(f"{key} must be yes or no, not {quote(value)}")
        return _TRUTH[text or ""]
    if kind in (int, float) and type(value) is not kind:
        try:
            return kind(str(value))  # Through text, so that 2.5 and True are refused.
        except ValueError:
            number = "a whole number" if kind is int else "a number"
            raise ValueError(f"{key} must be {number}, not {quote(value)}") from None
    return value
