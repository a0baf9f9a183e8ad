"""What one seat has seen of a game."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from shedding._engine.engine import Entry
from shedding._game.history import History
from shedding._model.cards import Cards
from shedding._model.layout import Layout
from shedding.events import CardsMoved, Event

#: The link before, and the events of one move as a seat saw them.
Seen: TypeAlias = tuple["Seen | None", tuple[Event, ...]]


class Witness(NamedTuple):
    """A seat's knowledge, made only from events that it saw. It is never changed."""

    #: The number of the last move seen.
    number: int
    seen: Seen | None
    #: For each slot that the seat cannot see, the cards that it knows are there.
    known: tuple[Cards, ...]

    def backwards(self) -> Iterator[tuple[Event, ...]]:
        """Give the events of each move, from the last back to the deal."""
        seen = self.seen
        while seen:
            seen, events = seen
            yield events

    def caught_up(
        self, layout: Layout, seat: int | None, history: History, number: int
    ) -> "Witness":
        """Return this witness after it has seen the rest of the game."""
        sees, seen, known = layout.sees[seat], self.seen, list(self.known)
        unseen = list(itertools.islice(history.backwards(), number - self.number))
        for entry in reversed(unseen):
            events = _as_seen(layout, sees, entry)
            seen = seen, events
            for event in events:
                if isinstance(event, CardsMoved):
                    _track(layout, sees, known, event)
        return Witness(number, seen, tuple(known))


def showed(layout: Layout, seat: int | None, entry: Entry) -> bool:
    """Tell whether a move let a seat see a card from a place that is hidden from it."""
    sees = layout.sees[seat]
    return any(
        event.source and not sees[layout.slot(event.source)] and None not in event.cards
        for event in _as_seen(layout, sees, entry)
        if isinstance(event, CardsMoved)
    )


def _as_seen(layout: Layout, sees: list[bool], entry: Entry) -> tuple[Event, ...]:
    _, _, events, secrets = entry
    if not secrets:
        return events
    hidden = iter(secrets)
    return tuple([_unveiled(layout, sees, event, hidden) for event in events])


def _unveiled(
    layout: Layout, sees: list[bool], event: Event, hidden: Iterator[Cards]
) -> Event:
    if not isinstance(event, CardsMoved) or event.cards[0] is not None:
        return event
    cards, source, target = next(hidden), event.source, event.target
    if sees[layout.slot(target)] or (source and sees[layout.slot(source)]):
        return type(event)(event.seat, cards, source, target)
    return event


def _track(
    layout: Layout, sees: list[bool], known: list[Cards], event: CardsMoved
) -> None:
    target = layout.slot(event.target)
    source = layout.slot(event.source) if event.source else None
    if source == target:
        return
    cards = [card for card in event.cards if card]
    if source is not None and known[source]:
        # If unseen cards left, any of the known ones may have been among them.
        left = list(known[source]) if cards else []
        for card in cards:
            if card in left:
                left.remove(card)
        known[source] = tuple(left)
    if not sees[target]:
        known[target] += tuple(cards)
