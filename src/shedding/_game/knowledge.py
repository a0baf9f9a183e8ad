"""Which hidden cards a seat knows, from the events that it saw."""

from collections import Counter

from shedding._game.witness import Seen
from shedding._model.cards import Cards
from shedding._model.layout import Layout
from shedding.events import CardsMoved, Revealed


def known_cards(layout: Layout, seat: int | None, seen: Seen) -> tuple[Cards, ...]:
    """Return, for each slot that a seat cannot see, the cards it knows are there."""
    unread = []
    known: list[Cards] = [()] * len(layout.places)
    for earlier in seen.backwards():
        if earlier.known is not None:
            known = list(earlier.known)
            break
        unread.append(earlier)
    sees = layout.sees[seat]
    for later in reversed(unread):
        for event in later.events:
            if isinstance(event, CardsMoved):
                _track(layout, sees, known, event)
            elif isinstance(event, Revealed) and not sees[layout.slot(event.place)]:
                slot = layout.slot(event.place)
                shown = Counter(filter(None, event.cards)) | Counter(known[slot])
                known[slot] = tuple(shown.elements())
    seen.known = tuple(known)
    return seen.known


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
