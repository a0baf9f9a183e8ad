"""What matters about a card. Cards with equal faces are interchangeable."""

import functools
from collections import Counter
from collections.abc import Iterable
from typing import Any

from shedding._model.cards import Card, Cards


class Faces:
    """The faces of one deck's cards: their whole text, or their ranks alone."""

    def __init__(self, deck: Iterable[Card], suits_matter: bool) -> None:
        cards = dict.fromkeys(deck)
        # A suit with one card in it, as in red:joker, is a part of that card's name.
        in_suit = Counter(card.suit for card in cards)
        self.by_card = {
            card: str(card if suits_matter or in_suit[card.suit] == 1 else card.rank)
            for card in cards
        }
        self.all_differ = suits_matter
        self.face = self.by_card.__getitem__
        #: Gives the faces of several cards, in their order.
        self.of = functools.lru_cache(4096)(self._of)

    def __reduce__(self) -> tuple[Any, ...]:
        return Faces, (tuple(self.by_card), self.all_differ)

    def _of(self, cards: Cards) -> tuple[str, ...]:
        return tuple(map(self.face, cards))
