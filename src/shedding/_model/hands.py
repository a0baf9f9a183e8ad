"""Hands as integers, so that playing from one, or adding to it, is one subtraction.

Each card has a field of bits that counts its copies, and the size of the hand stands
above them all. Only the engine sees this form.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable

from shedding._model.cards import Card, Cards


class Hands:
    """The encoding of the hands that one deck can make."""

    def __init__(self, deck: Cards) -> None:
        self._fields: dict[Card, int] = {}
        #: Whether each rank lies within one byte, as it does with up to three decks.
        self.bytewise = True
        offset, starts = 0, [0]
        for _, cards in itertools.groupby(deck, lambda card: card.rank):
            widths = {c: copies.bit_length() for c, copies in Counter(cards).items()}
            self.bytewise &= sum(widths.values()) <= 8
            if offset > starts[-1] and offset + sum(widths.values()) > starts[-1] + 8:
                offset += -offset % 8
                starts.append(offset)
            for card, width in widths.items():
                self._fields[card] = (1 << width) - 1 << offset
                offset += width
        offset += -offset % 8
        #: How many bytes the cards take.
        self.length = offset // 8
        #: A hand of n cards is at least n times this, and less than n + 1 times.
        self.unit = 1 << offset
        self._bits = {c: self.unit + _one(field) for c, field in self._fields.items()}
        self._parts = [
            (start, (1 << stop - start) - 1)
            for start, stop in itertools.pairwise([*starts, offset])
        ]
        self.cards_in = functools.lru_cache(4096)(self._cards_in)
        self.unpack = functools.lru_cache(256)(self._unpack)

    def pack(self, cards: Iterable[Card]) -> int:
        hand, bits = 0, self._bits
        for card in cards:
            hand += bits[card]
        return hand

    def mask(self, cards: Iterable[Card]) -> int:
        """Return the bits that count some cards."""
        return sum(self._fields[card] for card in set(cards))

    def _unpack(self, hand: int) -> Cards:
        """List a hand's cards, sorted."""
        cards: Cards = ()
        for start, mask in self._parts:
            if part := hand >> start & mask:
                cards += self.cards_in(start, part)
        return cards

    def _cards_in(self, start: int, part: int) -> Cards:
        """List the cards in a part of a hand, which was taken from so many bits up."""
        held = part << start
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
