"""The part of a game that is not cards. Everybody knows all of it."""

import functools
from typing import Literal, NamedTuple, TypeAlias

from shedding._model.memory import NO_MEMORY, Memory
from shedding._model.result import Result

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
