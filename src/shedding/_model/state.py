"""Everything that changes in the course of a game."""

import functools
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import attrs

from shedding._model.cards import Cards
from shedding._model.memory import NO_MEMORY, FrozenMap
from shedding._model.result import Result
from shedding._model.shuffler import Shuffler

Stage: TypeAlias = Literal["deal", "opening", "play"]

#: A phase that holds up play, and the seats that have yet to move in it.
Pending: TypeAlias = tuple[str, tuple[int, ...]]


@attrs.frozen(cache_hash=True)
class Flow:
    """The part of the state that seldom changes, and that everybody knows."""

    players: int
    stage: Stage = "play"
    pending: tuple[Pending, ...] = ()
    #: Whose turn it is once nothing is pending.
    resume: int | None = None
    direction: int = 1
    memory: FrozenMap[str, Any] = NO_MEMORY
    out: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    max_moves: int | None = None
    result: Result | None = None

    phase: str = attrs.field(init=False, eq=False)
    #: The seats still playing.
    active: tuple[int, ...] = attrs.field(init=False, eq=False)
    #: For each seat, the next one that is still playing.
    after: tuple[int, ...] = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        active, after = _ring(self.players, self.direction, self.out + self.resigned)
        phase = self.pending[0][0] if self.pending else self.stage
        object.__setattr__(self, "phase", phase)
        object.__setattr__(self, "active", active)
        object.__setattr__(self, "after", after)

    def but(self, **changes: Any) -> "Flow":
        """Return a changed copy. The few that most games pass through are shared."""
        seldom_repeats = self.memory or "memory" in changes or "result" in changes
        return (attrs.evolve if seldom_repeats else _evolve)(self, **changes)

    def waiting(self, turn: int) -> tuple[int, ...]:
        """Return the seats without whose move the game cannot go on."""
        if self.result:
            return ()
        return self.pending[0][1] if self.pending else (turn,)


_evolve: Callable[..., Flow] = functools.lru_cache(1024)(attrs.evolve)


@functools.lru_cache(1024)
def _ring(
    players: int, direction: int, gone: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    active = tuple(seat for seat in range(players) if seat not in gone)
    after = tuple(
        min(active, key=lambda s: ((s - seat) * direction - 1) % players, default=seat)
        for seat in range(players)
    )
    return active, after


Snapshot: TypeAlias = tuple[int, int, Cards, Flow, Shuffler, tuple[Any, ...]]


class State:
    """A game at one moment. Only the list of zones is mutable, so copies are cheap."""

    __slots__ = ("drawn", "flow", "number", "shuffler", "turn", "zones")

    #: How many moves have been made.
    number: int
    turn: int
    #: The card that the seat to move has just drawn to try, if any.
    drawn: Cards
    flow: Flow
    shuffler: Shuffler
    #: The cards in each slot of the layout: a tuple, or for a hand an integer.
    zones: list[Any]

    def snapshot(self) -> Snapshot:
        zones = tuple(self.zones)
        return self.number, self.turn, self.drawn, self.flow, self.shuffler, zones

    def restore(self, snapshot: Snapshot) -> None:
        self.number, self.turn, self.drawn, self.flow, self.shuffler, zones = snapshot
        self.zones = list(zones)
