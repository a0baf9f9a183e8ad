"""A move in the making."""

from collections.abc import Callable
from typing import TypeAlias

from shedding._engine.state import Entry, Secret, State
from shedding._model.cards import Card, Cards, face_order, without
from shedding._model.flow import Question
from shedding._model.moves import Move
from shedding._model.table import Board
from shedding._model.zones import PILE, Layout, Place
from shedding._plugins.setup import Setup
from shedding.effects import End
from shedding.events import CardsMoved, Event, Revealed

#: Makes the event for cards that move: its class, or the like.
Telling: TypeAlias = Callable[
    [int | None, tuple[Card | None, ...], Place | None, Place], CardsMoved
]


class Draft(Board):
    """A copy of a state, which a move changes step by step.

    If the move fails or is interrupted, the draft is dropped and nothing has changed.
    """

    #: Whether the mover goes again.
    again = False
    #: How many players are passed over.
    skips = 0
    #: The seat that a rule has given the turn to.
    next: int | None = None
    #: How a rule has ended the game.
    end: End | None = None
    #: What some seats saw, and the events hide.
    secrets: tuple[Secret, ...] = ()
    #: The cards that were drawn last in this move.
    newest: Cards = ()

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup, self.layout, self.start = setup, setup.layout, state
        self.zones, self.flow = state.zones[:], state.flow
        self.drawn, self.last_play = state.drawn, state.last_play
        self.number, self.shuffler = state.number, state.shuffler
        #: The open questions, and those that this move has asked.
        self.questions = state.flow.pending
        #: What has happened, as a spectator sees it.
        self.events: list[Event] = []
        #: The slots that cards have left.
        self.left: set[int] = set()

    def finished(self, seat: int, move: Move | None) -> State:
        """Return the state that the move leads to."""
        log = Entry(self.start.log, seat, move, tuple(self.events), self.secrets)
        return State(
            self.number,
            self.flow,
            self.zones,
            self.drawn,
            self.last_play,
            self.shuffler,
            self.start.max_moves,
            log,
        )

    def open_questions(self) -> tuple[Question, ...]:
        """Return the questions that still wait for a seat that is playing."""
        active = self.flow.seating.active
        return tuple(
            Question(phase, waiting)
            for phase, seats in self.questions
            if (waiting := tuple([seat for seat in seats if seat in active]))
        )

    def lay(
        self, kind: Telling, seat: int, cards: Cards, source: int, target: int
    ) -> None:
        """Move the cards that a play names."""
        self.take(source, cards)
        self.put(kind, seat, cards, source, target)

    def shift(
        self,
        kind: Telling,
        seat: int | None,
        source: int,
        target: int,
        count: int | None = None,
        start: int = 0,
    ) -> Cards:
        """Move cards by their places in a zone, by default all, and return them."""
        cards = self.take_at(source, start, count)
        self.put(kind, seat, cards, source, target)
        return cards

    def take(self, slot: int, cards: Cards) -> None:
        """Remove named cards from a slot. Raise ValueError if one is missing."""
        self._leave(slot, without(self.layout.cards(self.zones, slot), cards))

    def take_at(self, slot: int, start: int, count: int | None) -> Cards:
        """Remove cards from a slot by their places, and return them."""
        held = self.layout.cards(self.zones, slot)
        stop = len(held) if count is None else start + count
        self._leave(slot, held[:start] + held[stop:])
        return held[start:stop]

    def _leave(self, slot: int, cards: Cards) -> None:
        self.zones[slot] = self.layout.stored(slot, cards)
        self.left.add(slot)
        if slot == PILE and not self.size(PILE, 1):
            self.last_play = None

    def put(
        self,
        kind: Telling,
        seat: int | None,
        cards: Cards,
        source: int | None,
        target: int,
    ) -> None:
        """Add cards that have left their source to a slot, and tell of it."""
        if not cards:
            return
        layout = self.layout
        self.zones[target] = added(layout, self.zones[target], target, cards)
        event = moved(layout, kind, seat, cards, source, target)
        self.events.append(event)
        if event.cards[0] is None:
            self._hide(cards, witnesses(layout, source, target))
        if target == PILE:
            self.last_play = None
        if (
            source is not None
            and layout.shows_last[source]
            and not self.size(source, 1)
        ):
            self.reveal(seat, target, cards[-1:], None)

    def reveal(self, seat: int | None, slot: int, cards: Cards, to: int | None) -> None:
        """Show cards where they lie, to one seat or to everybody."""
        shown = (
            cards if to is None or self.layout.public[slot] else (None,) * len(cards)
        )
        self.events.append(Revealed(seat, shown, self.layout.places[slot], to))
        if to is not None and shown is not cards:
            self._hide(cards, (to, *self.layout.viewers[slot]))

    def _hide(self, cards: Cards, viewers: tuple[int, ...]) -> None:
        """Note who saw the cards that the latest event hides."""
        if viewers:
            self.secrets += (Secret(len(self.events) - 1, cards, viewers),)

    def shuffled(self, cards: Cards) -> Cards:
        cards, self.shuffler = self.shuffler.shuffle(cards)
        return cards


def added(layout: Layout, held: Cards | int, slot: int, cards: Cards) -> Cards | int:
    """Return what a slot holds once some cards have joined it."""
    if isinstance(held, int):
        return held + layout.hands.pack(cards)
    if layout.sorted[slot]:
        return tuple(sorted(held + cards, key=face_order))
    return held + cards


def witnesses(layout: Layout, source: int | None, target: int) -> tuple[int, ...]:
    """Name the seats that see cards as they move."""
    return layout.viewers[target] + (() if source is None else layout.viewers[source])


def moved(
    layout: Layout,
    kind: Telling,
    seat: int | None,
    cards: Cards,
    source: int | None,
    target: int,
) -> CardsMoved:
    """Make the event for cards that move, as a spectator sees it."""
    seen = layout.public[target] or (source is not None and layout.public[source])
    return kind(
        seat,
        cards if seen else (None,) * len(cards),
        None if source is None else layout.places[source],
        layout.places[target],
    )
