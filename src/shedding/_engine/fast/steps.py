"""What is learned about a move, and doing it again to other cards."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import attrs

from shedding._engine.draft import Telling, added, moved
from shedding._model.cards import Cards
from shedding._model.checks import MAX_CARDS
from shedding._model.flow import Flow
from shedding._model.moves import LastPlay
from shedding._model.zones import PILE, Layout
from shedding.events import Event, Played


class Guard(NamedTuple):
    """Bounds on the size of one slot."""

    slot: int
    low: int
    high: int


@attrs.frozen(weakref_slot=False)
class Condition:
    """The sizes for which something learned holds."""

    #: Bounds on the mover's packed hand, which nearly everything has.
    low: int
    high: int
    #: Bounds on other slots.
    guards: tuple[Guard, ...]
    unit: int

    @property
    def breadth(self) -> tuple[int, int]:
        """How many games this is likely to hold for, as something to compare."""
        return self.high, sum(guard.high - MAX_CARDS for guard in self.guards)

    def admits(self, zones: list[Any], hand: int) -> bool:
        return self.low <= zones[hand] < self.high and self.holds(zones)

    def holds(self, zones: list[Any]) -> bool:
        """Tell whether the guards hold."""
        for slot, low, high in self.guards:
            held = zones[slot]
            size = len(held) if type(held) is tuple else held // self.unit
            if not low <= size <= high:
                return False
        return True


@attrs.define(eq=False, weakref_slot=False)
class PlayedCards:
    """What is fixed about some cards to play."""

    cards: Cards
    #: The cards, packed as a hand.
    bits: int
    #: The same for all cards that the rules cannot tell from these.
    key: Hashable
    #: The event of playing them, by the slot that they come from.
    told: dict[int, tuple[Event]] = attrs.Factory(dict)

    def tell(self, layout: Layout, seat: int, source: int) -> tuple[Event]:
        event = moved(layout, Played, seat, self.cards, source, PILE)
        if layout.places[source].seat is not None:
            self.told[source] = (event,)
        return (event,)


@attrs.define(eq=False, weakref_slot=False)
class Shift:
    """Cards that move by their places in a zone."""

    kind: Telling
    source: int
    target: int
    start: int
    #: ``None`` for the whole zone.
    stop: int | None
    #: Which of the move's events tells of it, and whether that hides the cards.
    event: int
    is_secret: bool
    #: The seats that see the cards of a secret one.
    viewers: tuple[int, ...]

    def apply(self, layout: Layout, zones: list[Any]) -> Cards:
        cards: Cards = zones[self.source]
        if self.stop is None:
            zones[self.source] = ()
        else:
            zones[self.source] = cards[: self.start] + cards[self.stop :]
            cards = cards[self.start : self.stop]
        held = zones[self.target]
        if type(held) is int:
            zones[self.target] = held + layout.hands.pack(cards)
        else:
            zones[self.target] = added(layout, held, self.target, cards)
        return cards

    def retold(self, events: tuple[Any, ...], cards: Cards) -> tuple[Event, ...]:
        """Put these cards in place of those in the shift's event."""
        told = list(events)
        old, shown = told[self.event], (None,) * len(cards) if self.is_secret else cards
        told[self.event] = self.kind(old.seat, shown, old.source, old.target)
        return tuple(told)


@attrs.define(eq=False, weakref_slot=False)
class Step:
    """All that a move does, whichever cards it does it to."""

    #: For a play, the slot from which its cards go to the pile.
    source: int
    shifts: tuple[Shift, ...]
    #: The shift whose card is then the drawn one.
    draws: Shift | None
    #: The events after that of the play itself. Those of shifts need their cards.
    events: tuple[Event, ...]
    flow: Flow
    last_play: LastPlay | None
    keeps_last_play: bool
