"""A rule's parameters: reading their values, and describing them."""

import collections.abc
import contextlib
import copy
import enum
import functools
import re
import sys
import types
import typing
from collections.abc import Iterator, Mapping
from types import NoneType
from typing import Any

import attrs

from shedding._model.cards import Card, Rank, Suit
from shedding._model.errors import NotationError, RulesError
from shedding._plugins.rule import (
    Rule,
    as_text,
    converted,
    default_of,
    parameter_fields,
    parameters,
)
from shedding._words import quote, series, slug, unknown

# What a plugin is likely to have imported for type checkers alone.
_LIKELY = {name: getattr(typing, name) for name in typing.__all__ if name[0].isupper()}
_LIKELY |= {name: getattr(collections.abc, name) for name in collections.abc.__all__}
_LIKELY |= {"Card": Card, "Rank": Rank, "Suit": Suit}


@functools.lru_cache(1024)
def type_of(cls: type[Any], name: str) -> Any:
    """Return a field's type. Its default stands in for one that cannot be resolved."""
    field = attrs.fields_dict(cls)[name]
    fallback = type(field.default) if _has_telling_default(field) else None
    if field.type is None:
        return fallback or object
    owner = next(base for base in cls.__mro__ if _declares(base, name))
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    nested = {k: v for k, v in vars(owner).items() if isinstance(v, type)}
    unknown: dict[str, type] = {}
    while True:
        # Alone in a class, so that one annotation cannot spoil the others.
        alone = type("Alone", (), {"__annotations__": {name: field.type}})
        try:
            found = typing.get_type_hints(alone, _LIKELY | module, nested | unknown)
        except NameError as error:
            if not error.name or error.name in unknown:
                return fallback or field.type
            # A stand-in lets the rest be read, such as the None of "Unknown | None".
            unknown[error.name] = type(error.name, (), {})
        except (AttributeError, TypeError, SyntaxError):
            return fallback or field.type
        else:
            unresolved = any(kind in unknown.values() for kind in members(found[name]))
            return fallback if unresolved and fallback else found[name]


def bare(kind: Any) -> Any:
    """Take ``Final``, ``NewType`` and ``type`` aliases off a type."""
    if typing.get_origin(kind) in (typing.Final, typing.Annotated):
        return bare(typing.get_args(kind)[0])
    inner = getattr(kind, "__supertype__", None) or getattr(kind, "__value__", None)
    return kind if inner is None else bare(inner)


def members(kind: Any) -> tuple[Any, ...]:
    """Return the types of a union, or else the one type."""
    kind = bare(kind)
    if typing.get_origin(kind) in (types.UnionType, typing.Union):
        return tuple(map(bare, typing.get_args(kind)))
    return (kind,)


def item_type(kind: Any) -> Any:
    """Return the type of a collection's items; ``None`` if it is no collection."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is tuple:
        return inner[0] if inner[-1:] == (...,) else None
    abstract = collections.abc.Sequence, collections.abc.Collection
    # Text is itself a sequence of str.
    if inner and (origin is frozenset or (origin in abstract and inner[0] is not str)):
        return inner[0]
    return None


def _declares(cls: type, name: str) -> bool:
    fields = vars(cls).get("__attrs_attrs__", ())
    return any(field.name == name and not field.inherited for field in fields)


def _has_telling_default(field: "attrs.Attribute[Any]") -> bool:
    default = field.default
    computed = hasattr(default, "factory")
    return default is not None and default is not attrs.NOTHING and not computed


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
    fields = parameter_fields(cls)
    for key in values:
        if key not in fields:
            raise RulesError(f"{cls.name}: {unknown('parameter', key, fields)}")
    try:
        given = {key: _read(cls, fields[key], value) for key, value in values.items()}
        return base(**given) if isinstance(base, type) else _changed(base, given)
    except Exception as error:
        reason = str(error.args[0] if error.args else error).rstrip(".")
        raise RulesError(f"Cannot set up the rule {cls.name}: {reason}.") from error


def _read(cls: Any, field: "attrs.Attribute[Any]", value: object) -> object:
    if field.converter:
        return value
    return typed(value, field.alias or field.name, type_of(cls, field.name))


def _changed(rule: Rule, given: Mapping[str, object]) -> Rule:
    """Copy a rule with these values, and its others in their proper types."""
    fields, values = parameter_fields(type(rule)), parameters(rule)
    for key in values.keys() - given.keys():
        with contextlib.suppress(NotFromTextError):  # It was given in Python.
            values[key] = _read(type(rule), fields[key], values[key])
    values |= given
    done = {key for key in fields if fields[key].converter and key not in given}
    if not done:
        return type(rule)(**values)
    # What __init__ does, but for converting the values that are converted already.
    changed = copy.copy(rule)
    for field in attrs.fields(type(rule)):
        if field.init or field.default is not attrs.NOTHING:
            value = values[field.alias] if field.init else default_of(changed, field)
            if field.init and field.alias not in done:
                value = converted(changed, field, value)
            object.__setattr__(changed, field.name, value)
    attrs.validate(changed)
    if hasattr(changed, "__attrs_post_init__"):
        changed.__attrs_post_init__()
    return changed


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
