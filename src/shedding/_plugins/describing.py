"""A rule's parameters as data, from which a form can be built."""

import enum
from collections.abc import Iterator
from types import NoneType
from typing import Any

import attrs

from shedding._model.cards import Card, Rank, Suit
from shedding._plugins.annotations import item_type, members, type_of
from shedding._plugins.rule import Rule, as_text, parameter_fields
from shedding._plugins.values import choices_of

_NAMES = {
    bool: "bool",
    int: "int",
    float: "float",
    Rank: "rank",
    Suit: "suit",
    Card: "card",
}
_PLURALS = {Rank: "ranks", Suit: "suits", Card: "cards"}
_TYPES = {name: kind for kind, name in [*_NAMES.items(), *_PLURALS.items()]}


def describe_parameters(rule: Rule) -> list[dict[str, Any]]:
    """Describe each parameter of a rule, ready for JSON.

    Each has ``name``, ``type``, ``default`` (its value in this rule) and ``help``.
    Where they are known it has ``choices``, or a ``range`` whose open end is ``None``.
    ``nullable`` says that it may be ``None``. The type is ``bool``, ``int``, ``float``,
    ``rank``, ``suit``, ``card``, ``choice`` or ``text``; or for several values
    ``ranks``, ``suits``, ``cards`` or ``list``.
    """
    fields = parameter_fields(type(rule))
    return [_described(rule, name, field) for name, field in fields.items()]


def _described(rule: Any, name: str, field: "attrs.Attribute[Any]") -> dict[str, Any]:
    stated = field.metadata
    allowed = members(type_of(rule.__class__, field.name))
    kinds = [kind for kind in allowed if kind is not NoneType]
    item = next(filter(None, map(item_type, kinds)), None)
    kind = item or (kinds[0] if len(kinds) == 1 else object)
    label = str(stated.get("type") or _type_name(kind, several=bool(item)))
    kind = _TYPES.get(label, kind)
    fallback = f"The value of {name.replace('_', ' ')} in: {rule.describe()}"
    described = {
        "name": name,
        "type": label,
        "default": _plain(getattr(rule, field.name)),
        "help": str(stated.get("help") or fallback),
    }
    if NoneType in allowed:
        described["nullable"] = True
    if choices := (True, False) if kind is bool else choices_of(kind):
        described["choices"] = _plain(choices)
    described |= _limits(field.validator, whole=kind is int)
    return described | {
        k: _plain(stated[k]) for k in ("choices", "range") if k in stated
    }


def _type_name(kind: Any, *, several: bool) -> str:
    if several:
        return _PLURALS.get(kind, "list")
    return _NAMES.get(kind) or ("choice" if choices_of(kind) else "text")


def _limits(validator: Any, *, whole: bool) -> dict[str, Any]:
    """Read the choices or the range out of attrs' own validators."""
    limits, low, high = {}, None, None
    for part in _parts(validator):
        options, sign = getattr(part, "options", None), getattr(part, "compare_op", "")
        if isinstance(options, range) and options.step == 1:
            low, high = options.start, options.stop - 1
        elif isinstance(
            options, tuple | list | set | frozenset | range | enum.EnumType
        ):
            limits["choices"] = _plain(options)
        elif sign in (">=", ">"):
            low = part.bound + 1 if whole and sign == ">" else part.bound
        elif sign in ("<=", "<"):
            high = part.bound - 1 if whole and sign == "<" else part.bound
    if low is not None or high is not None:
        limits["range"] = _plain((low, high))
    return limits


def _parts(validator: Any) -> Iterator[Any]:
    """Yield what ``and_``, ``optional`` and ``deep_iterable`` combine."""
    kind = type(validator).__name__
    if kind == "_AndValidator":
        for part in validator._validators:
            yield from _parts(part)
    elif kind == "_OptionalValidator":
        yield from _parts(validator.validator)
    elif kind == "_DeepIterable":
        yield from _parts(validator.member_validator)
    else:
        yield validator


def _plain(value: Any) -> Any:
    """Turn a value into JSON's types, in a form that the parameter takes back."""
    if value is None or type(value) in (bool, int):
        return value
    if type(value) is float and abs(value) < float("inf"):
        return value
    if isinstance(value, enum.Enum):
        return value.value if isinstance(value.value, str) else value.name
    if isinstance(value, set | frozenset):
        return [_plain(item) for item in sorted(value, key=as_text)]
    if isinstance(value, tuple | list | range | enum.EnumType):
        return [_plain(item) for item in value]
    return as_text(value)
