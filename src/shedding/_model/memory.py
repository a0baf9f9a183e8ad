"""What rules remember, and the immutable mapping that holds it."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias, TypeVar

from shedding._model.checks import MAX_NESTING
from shedding._model.errors import RulesError
from shedding._words import quote

K = TypeVar("K")
V = TypeVar("V")

Plain: TypeAlias = "bool | int | str | tuple[Plain, ...] | None"


class FrozenMap(Mapping[K, V]):
    """A mapping that cannot change, so that it can be shared and be a cache key."""

    __slots__ = ("_hash", "_items")

    def __init__(self, items: Mapping[K, V]) -> None:
        self._items = dict(items)
        self._hash = hash(frozenset(self._items.items()))

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self._items == getattr(other, "_items", other)

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenMap, (self._items,)  # A string's hash differs between processes.

    def __repr__(self) -> str:
        return repr(self._items)


NO_MEMORY: FrozenMap[str, Any] = FrozenMap({})


def plain(value: object, depth: int = 0) -> Plain:
    """Return a value in the form that it has after a trip through JSON and back."""
    if value is None or type(value) is bool or type(value) is int:
        return value
    if isinstance(value, str):
        return str(value)  # A rank or a suit becomes its text, which it equals.
    # A save wraps the value in a few levels of its own.
    if isinstance(value, tuple | list) and depth < MAX_NESTING // 2:
        return tuple(plain(item, depth + 1) for item in value)
    raise RulesError(
        f"{quote(value)} cannot be remembered: use text, a whole number, "
        "True, False or a tuple of these."
    )


def as_json(value: Plain) -> object:
    """Turn the tuples in a remembered value into lists."""
    return [as_json(item) for item in value] if isinstance(value, tuple) else value
