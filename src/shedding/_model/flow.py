"""The part of a game that is not cards. Everybody knows all of it."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, TypeVar

import attrs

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


@attrs.frozen
class Result:
    """How a game ended."""

    #: The seat that won; ``None`` if the game was cut short or tied.
    winner: int | None
    #: The seat that came last; ``None`` if the game ended with several still in.
    loser: int | None
    #: The seats whose places are settled, best first.
    order: tuple[int, ...]
    #: ``False`` if ``max_moves`` cut the game short.
    finished: bool
    #: ``"out"``, ``"resignation"``, ``"max-moves"``, or a plugin's own reason.
    reason: str
    #: How many moves the game took.
    moves: int
    #: Each seat's score, in a game that keeps one.
    scores: tuple[int, ...] | None = None
    #: Every seat on the winning side; empty if nobody won.
    winners: tuple[int, ...] = attrs.field(kw_only=True, repr=False)

    @winners.default
    def _the_winner_alone(self) -> tuple[int, ...]:
        return () if self.winner is None else (self.winner,)

    def to_dict(self) -> dict[str, Any]:
        """Return the result as data ready for JSON."""
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in attrs.asdict(self, recurse=False).items()
        }


@attrs.frozen(kw_only=True)
class Scoring:
    """What a game's scores mean, as :func:`~shedding.hooks.scoring` says."""

    #: Whether a score is a cost, so that the lowest total wins a match.
    low_wins: bool = False
    #: A match ends once a seat's total reaches this.
    target: int | None = None
    #: A match ends after this many hands. With no target either, each seat deals once.
    hands: int | None = None
    #: Whether the environment's rewards follow the scores, and not the places.
    rewarded: bool = True


Stage: TypeAlias = Literal["deal", "opening", "play"]


class Question(NamedTuple):
    """A phase that play waits for, and the seats that have yet to answer in it."""

    phase: str
    seats: tuple[int, ...]


class Seating(NamedTuple):
    """Who is still playing, and in which order. Make one with :func:`seated`."""

    players: int
    direction: int
    out: tuple[int, ...]
    resigned: tuple[int, ...]
    #: The seats still playing.
    active: tuple[int, ...]
    #: For each seat, the next one that is still playing.
    after: tuple[int, ...]

    def reversed(self) -> "Seating":
        return seated(self.players, -self.direction, self.out, self.resigned)

    def with_out(self, seat: int) -> "Seating":
        return seated(self.players, self.direction, (*self.out, seat), self.resigned)

    def with_resigned(self, seat: int) -> "Seating":
        return seated(self.players, self.direction, self.out, (*self.resigned, seat))


@functools.lru_cache(1024)
def seated(
    players: int,
    direction: int = 1,
    out: tuple[int, ...] = (),
    resigned: tuple[int, ...] = (),
) -> Seating:
    """Work out the order of play."""
    active = tuple(seat for seat in range(players) if seat not in out + resigned)
    after = tuple(
        min(active, key=lambda s: ((s - seat) * direction - 1) % players, default=seat)
        for seat in range(players)
    )
    return Seating(players, direction, out, resigned, active, after)


class Flow(NamedTuple):
    """Whose move it is, what the game waits for, and what the rules remember."""

    seating: Seating
    dealer: int
    turn: int = 0
    stage: Stage = "play"
    pending: tuple[Question, ...] = ()
    #: Whose turn it is once nothing is pending.
    resume: int | None = None
    memory: Memory = NO_MEMORY
    result: Result | None = None

    @property
    def question(self) -> str | None:
        """The phase of the open question; ``None`` on an ordinary turn."""
        return self.pending[0].phase if self.pending else None

    @property
    def phase(self) -> str:
        return self.pending[0].phase if self.pending else self.stage

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats without whose move the game cannot go on."""
        if self.result:
            return ()
        return self.pending[0].seats if self.pending else (self.turn,)
