"""Hands as integers, so that playing from one, or adding to it, is one subtraction.

Each card has a field of bits that counts its copies, and the size of the hand stands
above them all. Only the engine sees this form.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable

from shedding._model.cards import Card, Cards

_CHUNK_BITS = 8


class Hands:
    """The encoding of the hands that one deck can make."""

    def __init__(self, deck: Cards) -> None:
        self._fields: dict[Card, int] = {}
        #: Masks that cut a hand into small parts, each made of whole ranks.
        self.chunks: list[int] = []
        offset = 0
        for _, cards in itertools.groupby(deck, lambda card: card.rank):
            rank = 0
            for card, copies in Counter(cards).items():
                self._fields[card] = (1 << copies.bit_length()) - 1 << offset
                rank += self._fields[card]
                offset += copies.bit_length()
            if self.chunks and (self.chunks[-1] + rank).bit_count() <= _CHUNK_BITS:
                self.chunks[-1] += rank
            else:
                self.chunks.append(rank)
        #: A hand of n cards is at least n times this, and less than n + 1 times.
        self.unit = 1 << offset
        self._bits = {c: self.unit + _one(field) for c, field in self._fields.items()}
        self.cards_in = functools.lru_cache(4096)(self._cards_in)

    def pack(self, cards: Iterable[Card]) -> int:
        hand, bits = 0, self._bits
        for card in cards:
            hand += bits[card]
        return hand

    def unpack(self, hand: int) -> Cards:
        """List a hand's cards, sorted."""
        cards: Cards = ()
        for chunk in self.chunks:
            if held := hand & chunk:
                cards += self.cards_in(held)
        return cards

    def _cards_in(self, held: int) -> Cards:
        return tuple(
            card
            for card, field in self._fields.items()
            if held & field
            for _ in range((held & field) // _one(field))
        )


def _one(field: int) -> int:
    """Return the lowest bit of a field."""
    return field & -field


hands_of = functools.lru_cache(8)(Hands)
