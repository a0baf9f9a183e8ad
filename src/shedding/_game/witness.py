"""What one seat has seen of a game."""

from collections.abc import Iterator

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


def caught_up(
    layout: Layout, seat: int | None, seen: Seen | None, state: State
) -> Seen:
    """Add the rest of a game to what a seat has seen."""
    unseen, entry, number = [], state.log, state.number
    latest = seen.number if seen else -1
    while entry and number > latest:
        unseen.append(entry)
        entry, number = entry.previous, number - 1
    for entry in reversed(unseen):
        number += 1
        events = _as_seen(layout, seat, entry) if entry.secrets else entry.events
        seen = Seen(seen, number, events)
    assert seen
    return seen


def knowledge(layout: Layout, seat: int | None, deck: Cards, seen: Seen) -> Knowledge:
    """Work out what a seat knows, from the last time that it was asked."""
    unread = []
    for earlier in seen.backwards():
        if known := earlier.known:
            break
        unread.append(earlier.events)
    known = known or Knowledge(layout, seat, deck)
    if unread:
        known = known.after(event for events in reversed(unread) for event in events)
        if earlier.number // _STRETCH == seen.number // _STRETCH:
            earlier.known = None
        seen.known = known
    return known


def showed(layout: Layout, seat: int | None, entry: Entry) -> bool:
    """Tell whether a move let a seat see a card from a place that is hidden from it."""
    sees = layout.sees[seat]
    for event in _as_seen(layout, seat, entry):
        if isinstance(event, CardsMoved | Revealed) and None not in event.cards:
            place = event.source if isinstance(event, CardsMoved) else event.place
            if place and not sees[layout.slot(place)]:
                return True
    return False


def _as_seen(layout: Layout, seat: int | None, entry: Entry) -> tuple[Event, ...]:
    sees, secrets, events = layout.sees[seat], iter(entry.secrets), []
    for event in entry.events:
        if isinstance(event, CardsMoved | Revealed) and event.cards[0] is None:
            cards = next(secrets)
            if isinstance(event, Revealed):
                seen = seat == event.to or sees[layout.slot(event.place)]
            else:
                seen = sees[layout.slot(event.target)] or (
                    event.source is not None and sees[layout.slot(event.source)]
                )
            if seen:
                event = attrs.evolve(event, cards=cards)
        events.append(event)
    return tuple(events)
