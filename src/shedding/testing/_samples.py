"""The check that a view remembers rightly, and that its samples forget nothing."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from shedding import Card, Place, View
from shedding.events import CardsMoved, Revealed
from shedding.testing._properties import BrokenError, Step, places


def samples(step: Step) -> None:
    """What a view knows is true, and a sample contradicts nothing that its seat saw."""
    game = step.after
    seat = step.rng.choice([step.seat, *range(game.players), None])
    view = game.view(seat)
    for place, cards in places(game.rules, game.position()):
        known = Counter(map(str, view.known(place.zone, place.seat)))
        for name in known - Counter(cards):
            raise BrokenError(f"Seat {seat} wrongly knows {place} to hold {name}.")
    sample = view.sample(step.rng.getrandbits(64))
    if sample.view(seat).to_dict() != view.to_dict():
        raise BrokenError(f"A sample looks different to seat {seat}.")
    found = {
        place: Counter(map(Card, cards))
        for place, cards in places(game.rules, sample.position())
    }
    deck = Counter(game.rules.deck(game.players))
    if sum(found.values(), Counter()) - deck:
        raise BrokenError(f"A sample for seat {seat} has a card too many times.")
    limits = _Limits(view, deck)
    for place, held in found.items():
        for card in held - limits.most[place]:
            raise BrokenError(
                f"A sample for seat {seat} has {card} in {place}, "
                "where it cannot have gone."
            )
        for card in limits.least[place] - held:
            raise BrokenError(
                f"A sample for seat {seat} lacks {card} in {place}, where it was seen."
            )
    for batch in _batches(view, deck):
        for place, held in found.items():
            if sum(held[card] for card in batch.cards) > batch.most[place]:
                raise BrokenError(
                    f"A sample for seat {seat} has more cards in {place} that were "
                    f"seen in {batch.origin} than can have gone there."
                )


class _Batch(NamedTuple):
    """Cards that were seen to go somewhere together, and how many a place can hold."""

    cards: set[Card]
    origin: Place
    most: Counter[Place | None]


def _batches(view: View, deck: Counter[Card]) -> list[_Batch]:
    """Follow the cards that have no twin from where they were last seen."""
    batches: list[_Batch] = []
    for event in view.events:
        if not isinstance(event, CardsMoved) or event.source == event.target:
            continue
        seen = {card for card in event.cards if card and deck[card] == 1}
        for cards, _, most in batches:
            if None in event.cards:
                most[event.target] += min(len(event.cards), most[event.source])
            most[event.source] -= len(cards & seen)
            cards.difference_update(seen)
        batches = [batch for batch in batches if batch.cards]
        if len(seen) > 1:
            batches.append(
                _Batch(seen, event.target, Counter({event.target: len(seen)}))
            )
    return batches


class _Limits:
    """The fewest and the most copies of each card that each place can hold.

    It reads a seat's events in the plainest way, and shares no code with the views.
    """

    def __init__(self, view: View, deck: Counter[Card]) -> None:
        every = [None, *(place for place, _ in places(view.rules, view.to_dict()))]
        self.least = {place: Counter[Card]() for place in every}
        self.most = {place: Counter[Card]() for place in every}
        self._sizes = Counter[Place | None]({None: deck.total()})
        self.most[None], self._deck = deck.copy(), deck
        for event in view.events:
            if isinstance(event, CardsMoved) and event.source != event.target:
                self._move(event)
            elif isinstance(event, Revealed):
                shown = Counter(filter(None, event.cards))
                self.least[event.place] |= shown
                self._pin(event.place, shown)

    def _move(self, event: CardsMoved) -> None:
        source, target, least, most = event.source, event.target, self.least, self.most
        self._sizes[source] -= len(event.cards)
        self._sizes[target] += len(event.cards)
        if seen := Counter(filter(None, event.cards)):
            least[source] -= seen
            most[source] -= seen
            least[target] += seen
            most[target] += seen
            self._pin(target, seen)
        else:
            most[target] = (most[target] + most[source]) & self._deck
            if not self._sizes[source]:
                least[target] += least[source]
            least[source] = Counter()
        if not self._sizes[source]:
            most[source] = Counter()

    def _pin(self, place: Place, cards: Iterable[Card]) -> None:
        """Rule a card out elsewhere, if all its copies are in one place."""
        for card in cards:
            if self.least[place][card] == self._deck[card]:
                for other, most in self.most.items():
                    if other != place:
                        most.pop(card, None)
