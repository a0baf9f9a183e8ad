"""What is learned about a move, and doing it again to other cards."""

from typing import Any, NamedTuple

import attrs

from shedding._engine.draft import Telling, added, moved
from shedding._model.cards import Cards
from shedding._model.flow import Flow
from shedding._model.layout import Layout
from shedding._model.plays import LastPlay
from shedding.events import Event


class Guard(NamedTuple):
    """Bounds on the size of one slot."""

    slot: int
    low: int
    high: int


@attrs.define(eq=False, weakref_slot=False)
class Condition:
    """The sizes for which something learned holds."""

    #: Bounds on the mover's packed hand, which nearly everything has.
    low: int
    high: int
    guards: tuple[Guard, ...]
    unit: int

    def holds(self, zones: list[Any], hand: int) -> bool:
        for slot, low, high in self.guards:
            held = zones[slot]
            size = len(held) if type(held) is tuple else held // self.unit
            if not low <= size <= high:
                return False
        return self.low <= hand < self.high


@attrs.define(eq=False, weakref_slot=False)
class Shift:
    """Cards that move by their places in a zone."""

    kind: Telling
    seat: int | None
    source: int
    target: int
    start: int
    #: ``None`` for the whole zone.
    stop: int | None
    #: Which of the step's events tells of it.
    event: int

    def apply(self, layout: Layout, zones: list[Any]) -> Cards:
        cards: Cards = zones[self.source]
        if self.stop is None:
            zones[self.source] = ()
        else:
            zones[self.source] = cards[: self.start] + cards[self.stop :]
            cards = cards[self.start : self.stop]
        zones[self.target] = added(layout, zones[self.target], self.target, cards)
        return cards

    def told(self, layout: Layout, cards: Cards) -> Event:
        return moved(layout, self.kind, self.seat, cards, self.source, self.target)


@attrs.define(eq=False, weakref_slot=False)
class Step:
    """All that a move does, whichever cards it does it to."""

    #: The slot from which a play's cards go to the pile.
    source: int | None
    shifts: tuple[Shift, ...]
    #: The shift whose card is then the drawn one.
    draws: Shift | None
    #: The events after that of the play itself. Those of shifts need their cards.
    events: tuple[Event, ...]
    flow: Flow
    last_play: LastPlay | None
    keeps_last_play: bool
