"""Reading one parameter's value as its type says."""

import contextlib
import enum
import typing
from types import NoneType
from typing import Any

from shedding._model.cards import Card, Rank, Suit
from shedding._model.errors import NotationError
from shedding._plugins.annotations import item_type, members
from shedding._plugins.rule import as_text
from shedding._words import quote, series, slug

_TRUTH = dict.fromkeys(["yes", "true", "on", "1"], True)
_TRUTH |= dict.fromkeys(["no", "false", "off", "0"], False)


class NotFromTextError(ValueError):
    """A parameter has a type that text cannot give."""


def typed(value: Any, key: str, kind: Any) -> object:
    """Return the value of the parameter ``key`` in its type."""
    kinds = [member for member in members(kind) if member is not NoneType]
    if NoneType in members(kind) and (value is None or _folded(value) == "none"):
        return None
    if len(kinds) == 1:
        return _of_one_type(value, key, kinds[0])
    if not isinstance(value, str) or str in kinds or type(value) in kinds:
        return value
    for member in kinds:
        with contextlib.suppress(ValueError, NotationError):
            return _of_one_type(value, key, member)
    raise NotFromTextError(f"{key} cannot be {quote(value)}")


def choices_of(kind: Any) -> tuple[Any, ...]:
    """Return the values of an enum or a ``Literal``, and nothing for another type."""
    if isinstance(kind, enum.EnumType):
        return tuple(kind)
    return typing.get_args(kind) if typing.get_origin(kind) is typing.Literal else ()


def _of_one_type(value: Any, key: str, kind: Any) -> object:
    if item := item_type(kind):
        items = value.replace(",", " ").split() if isinstance(value, str) else value
        collection = frozenset if typing.get_origin(kind) is frozenset else tuple
        return collection(typed(each, key, item) for each in items)
    if type(value) is kind:
        return value
    if kind in (Rank, Suit, Card):
        return kind(value)
    if choices := choices_of(kind):
        return _chosen(value, key, choices)
    if kind is bool:
        if _folded(value) not in _TRUTH:
            raise ValueError(f"{key} must be yes or no, not {quote(value)}")
        return _TRUTH[_folded(value)]
    if kind in (int, float):
        try:
            return kind(str(value))  # Through text, so that 2.5 and True are refused.
        except ValueError:
            number = "a whole number" if kind is int else "a number"
            raise ValueError(f"{key} must be {number}, not {quote(value)}") from None
    if isinstance(value, str) and not _takes_text(kind):
        raise NotFromTextError(
            f"{key} has the type {getattr(kind, '__name__', kind)}, which text cannot "
            "give. Set it in Python, or give its field a converter"
        )
    return value


def _chosen(value: object, key: str, choices: tuple[Any, ...]) -> object:
    for choice in choices:
        if as_text(choice) == as_text(value):
            return choice
    for choice in choices:
        is_member = isinstance(choice, enum.Enum)
        spellings = [choice, choice.name, choice.value] if is_member else [choice]
        if slug(as_text(value)) in [slug(as_text(each)) for each in spellings]:
            return choice
    listed = series(map(as_text, choices), "or")
    raise ValueError(f"{key} must be {listed}, not {quote(value)}")


def _takes_text(kind: Any) -> bool:
    if kind is Any or isinstance(kind, typing.TypeVar):
        return True
    try:
        return issubclass(str, typing.get_origin(kind) or kind)
    except TypeError:  # It is not a class, as when its name could not be resolved.
        return False


def _folded(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""
