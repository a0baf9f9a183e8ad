"""What type a rule's parameter has, however its annotation was written."""

import collections.abc
import functools
import sys
import types
import typing
from typing import Any

import attrs

from shedding._model.cards import Card, Rank, Suit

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
