"""What rules remember, and the immutable mapping that holds it."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, TypeAlias, TypeVar

from shedding._model.checks import MAX_NESTING
from shedding._model.errors import RulesError
from shedding._words import quote

K = TypeVar("K")
V = TypeVar("V")

Plain: TypeAlias = "bool | int | str | tuple[Plain, ...] | None"


class FrozenMap(dict[K, V]):
    """A dict that cannot change, so that it can be shared and be a cache key."""

    __slots__ = ("_hash",)

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]]) -> None:
        super().__init__(items)
        self._hash = hash(frozenset(self.items()))

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This mapping is read-only.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class Memory(FrozenMap[str, Any]):
    """What rules remember. Two memories tell ``True`` from ``1``, as a rule can."""

    __slots__ = ("_text",)

    def __init__(self, items: Mapping[str, Plain]) -> None:
        super().__init__(sorted(item for item in items.items() if item[1] is not None))
        self._text = repr(self)

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Memory):
            return self._text == other._text
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


NO_MEMORY = Memory({})


@functools.lru_cache(4096)
def amended(memory: Memory, key: str, value: Plain, text: str) -> Memory:
    """Return a memory with one value changed. Its ``repr`` tells True from 1."""
    return Memory({**memory, key: value})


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
