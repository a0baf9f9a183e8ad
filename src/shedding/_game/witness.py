"""What one seat has seen of a game."""

import itertools
from collections.abc import Iterator
from typing import Any

import attrs

from shedding._engine.state import Entry, State
from shedding._game.knowledge import Knowledge
from shedding._model.cards import Cards
from shedding._model.layout import Layout
from shedding.events import CardsMoved, Event, Revealed

#: Of so many moves, only the latest keeps what was known by then.
_STRETCH = 64


@attrs.define(weakref_slot=False, eq=False, repr=False)
class Seen:
    """The events of one move as a seat saw them, linked to those before."""

    previous: "Seen | None"
    #: The move number that they led to.
    number: int
    events: tuple[Event, ...]
    #: What the seat knew by then, if that has been worked out and kept.
    known: Knowledge | None = None

    def backwards(self) -> Iterator["Seen"]:
        seen: Seen | None = self
        while seen:
            yield seen
            seen = seen.previous


def caught_up(seat: int | None, seen: Seen | None, state: State) -> Seen:
    """Add the rest of a game to what a seat has seen."""
    unseen, entry, number = [], state.log, state.number
    latest = seen.number if seen else -1
    while entry and number > latest:
        unseen.append(entry)
        entry, number = entry.previous, number - 1
    for entry in reversed(unseen):
        number += 1
        events = _as_seen(seat, entry) if entry.secrets else entry.events
        seen = Seen(seen, number, events)
    assert seen
    return seen


def knowledge(layout: Layout, seat: int | None, deck: Cards, seen: Seen) -> Knowledge:
    """Work out what a seat knows, from the last time that it was asked."""
    unread, earlier, known = [seen.events], seen.previous, None
    while earlier and not (known := earlier.known):
        unread.append(earlier.events)
        earlier = earlier.previous
    known = known or Knowledge.at_first(layout, seat, deck)
    seen.known = known = known.after(itertools.chain(*reversed(unread)))
    if earlier and earlier.number // _STRETCH == seen.number // _STRETCH:
        earlier.known = None
    return known


def showed(layout: Layout, seat: int | None, entry: Entry) -> bool:
    """Tell whether a move let a seat see a card from a place that is hidden from it."""
    sees = layout.sees[seat]
    for event in _as_seen(seat, entry):
        if isinstance(event, CardsMoved | Revealed) and None not in event.cards:
            place = event.source if isinstance(event, CardsMoved) else event.place
            if place and not sees[layout.slot(place)]:
                return True
    return False


def _as_seen(seat: int | None, entry: Entry) -> tuple[Event, ...]:
    events: tuple[Any, ...] = entry.events
    for at, cards, viewers in entry.secrets:
        if seat in viewers:
            shown = attrs.evolve(events[at], cards=cards)
            events = (*events[:at], shown, *events[at + 1 :])
    return events
