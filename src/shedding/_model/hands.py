"""Hands as integers, so that playing from one, or adding to it, is one subtraction.

Each card has a field of bits that counts its copies, and the size of the hand stands
above them all. A hand is read a rank at a time or, with one deck, a byte at a time.
Only the engine sees this form.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

from shedding._model.cards import Card, Cards, Rank
from shedding._model.moves import Move

T = TypeVar("T")

#: Lists what a hand holds.
Reader: TypeAlias = Callable[[int], tuple[T, ...]]


class Hands:
    """The encoding of the hands that one deck can make."""

    def __init__(self, deck: Cards) -> None:
        self._fields: dict[Card, tuple[int, int]] = {}
        #: The bits of each rank.
        self.ranks: dict[Rank, int] = Counter()
        offset = 0
        for _, cards in itertools.groupby(deck, lambda card: card.rank):
            for card, copies in Counter(cards).items():
                field = (1 << copies.bit_length()) - 1 << offset
                self._fields[card] = field, offset
                self.ranks[card.rank] += field
                offset += copies.bit_length()
            offset += -offset % 4
        self._bytewise = all(bits.bit_count() <= 4 for bits in self.ranks.values())
        #: A hand of n cards is at least n times this, and less than n + 1 times.
        self.unit = 1 << max(offset, 56)
        self._bits = {c: self.unit + (1 << at) for c, (_, at) in self._fields.items()}
        #: The whole deck, as a hand.
        self.whole = self.pack(deck)
        self._cards_of = functools.lru_cache(4096)(self._cards_of_rank)
        self._sets_of = functools.lru_cache(4096)(self._sets_of_rank)
        self._singles_of = functools.lru_cache(4096)(self._singles_of_rank)
        self._table = functools.cache(self._tabulate)

    def pack(self, cards: Iterable[Card]) -> int:
        hand, bits = 0, self._bits
        for card in cards:
            hand += bits[card]
        return hand

    @functools.cached_property
    def unpack(self) -> Reader[Card]:
        """Lists a hand's cards, sorted."""
        return self._reader(self._cards_of, self.unit - 1, (), ())

    @functools.cached_property
    def plays(self) -> Reader[Move]:
        """Lists each distinct set of one rank that a hand holds."""
        return self._reader(self._sets_of, self.unit - 1, (), ())

    def lister(
        self,
        fitting: int,
        sets: bool,
        then: tuple[Move, ...],
        otherwise: tuple[Move, ...],
    ) -> Reader[Move]:
        """Make a function that lists the plays of some ranks, and then other moves."""
        read = self._sets_of if sets else self._singles_of
        return self._reader(read, fitting, then, otherwise)

    def _reader(
        self,
        read: Reader[T],
        wanted: int,
        then: tuple[T, ...],
        otherwise: tuple[T, ...],
    ) -> Reader[T]:
        ranks = [bits for bits in self.ranks.values() if bits & wanted]

        def by_rank(hand: int) -> tuple[T, ...]:
            found: tuple[T, ...] = ()
            for bits in ranks:
                if held := hand & bits:
                    found += read(held)
            return found + then if found else otherwise

        if not self._bytewise:
            return by_rank
        t0, t1, t2, t3, t4, t5, t6 = (
            self._table(read, at, wanted >> at & 255) for at in range(0, 56, 8)
        )

        def by_byte(hand: int) -> tuple[T, ...]:
            _, g, f, e, d, c, b, a = hand.to_bytes(8)
            found: tuple[T, ...] = t0[a] + t1[b] + t2[c] + t3[d] + t4[e] + t5[f] + t6[g]
            return found + then if found else otherwise

        return by_byte

    def _tabulate(self, read: Reader[Any], at: int, mask: int) -> list[Any]:
        low, high = ([read((n << s & mask) << at) for n in range(16)] for s in (0, 4))
        return [first + second for second in high for first in low]

    def _cards_of_rank(self, bits: int) -> Cards:
        fields = self._fields.items()
        return tuple(
            c for c, (field, at) in fields for _ in range((bits & field) >> at)
        )

    def _singles_of_rank(self, bits: int) -> tuple[Move, ...]:
        return tuple(move for move in self._sets_of(bits) if len(move.cards) == 1)

    def _sets_of_rank(self, bits: int) -> tuple[Move, ...]:
        held = Counter(self._cards_of(bits))
        picks = ([(card,) * n for n in range(most + 1)] for card, most in held.items())
        sets = (sum(picked, ()) for picked in itertools.product(*picks))
        return tuple(
            map(_play, sorted(sets, key=lambda cards: (len(cards), cards))[1:])
        )


@functools.lru_cache(4096)
def _play(cards: Cards) -> Move:
    return Move("play", cards)


hands_of = functools.lru_cache(8)(Hands)
