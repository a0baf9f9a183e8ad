"""The read-only face of a game that hooks are given."""

from shedding._model.cards import Card
from shedding._model.layout import Layout
from shedding._model.state import State


class Table:
    """The whole game, read-only, for a hook that needs more than its small facts.

    It shows hidden cards too, so mind what the rule gives away. An answer for which
    a rule looked at the table is not cached.
    """

    __slots__ = ("_layout", "_looks", "_mover", "_state")

    def __init__(self, layout: Layout, state: State, mover: int) -> None:
        self._layout = layout
        self._state = state
        self._mover = mover
        self._looks = 0

    def _look(self) -> State:
        self._looks += 1
        return self._state

    def cards(self, zone: str, seat: int | None = None) -> tuple[Card, ...]:
        """Return the cards in a shared zone, or a seat's: by default the mover's.

        The pile runs bottom to top, the stock top first.
        """
        seat = self._mover if seat is None else seat
        return self._layout.cards(self._look().zones, self._layout.find(zone, seat))

    def next_seat(self, seat: int) -> int:
        """Return the first seat still playing after this one, in the order of play."""
        return self._look().flow.after[self._layout.seat(seat)]

    @property
    def mover(self) -> int:
        """The seat that the hook is asked about, as in its argument ``seat``."""
        self._look()
        return self._mover

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._layout.players

    @property
    def direction(self) -> int:
        """1 while play runs up the seats, and -1 while it runs down."""
        return self._look().flow.direction

    @property
    def active(self) -> tuple[int, ...]:
        """The seats still playing, from the lowest."""
        return self._look().flow.active

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, in that order."""
        return self._look().flow.out
