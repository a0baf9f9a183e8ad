"""Hands as integers, so that playing from one, or adding to it, is one subtraction.

Each card has a field of bits that counts its copies, and the size of the hand stands
above them all. To read a hand, it is cut into five parts of a few ranks each, and each
part is looked up in a table. Only the engine sees this form.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from shedding._values.cards import Card, Cards, Rank
from shedding._values.moves import Move

T = TypeVar("T")

_PARTS = [list(Rank)[start : start + 3] for start in range(0, 15, 3)]
_TABLE_BITS = 12


class _LazyTable(dict[int, tuple[T, ...]], Generic[T]):
    """The table for a part that has too many values to list, as with two decks."""

    def __init__(
        self, shift: int, ranks: list[int], read: Callable[[int], Any]
    ) -> None:
        self._shift, self._ranks, self._read = shift, ranks, read

    def __missing__(self, part: int) -> tuple[T, ...]:
        found: tuple[T, ...] = ()
        for rank in self._ranks:
            found += self._read(part << self._shift & rank)
        if len(self) >> _TABLE_BITS:
            self.clear()
        self[part] = found
        return found


class Hands:
    """The encoding of the hands that one deck can make."""

    def __init__(self, deck: Cards) -> None:
        self._fields: dict[Card, tuple[int, int]] = {}
        #: The bits of each rank.
        self.ranks: dict[Rank, int] = Counter()
        offset = 0
        for card, copies in Counter(deck).items():
            field = (1 << copies.bit_length()) - 1 << offset
            self._fields[card] = field, offset
            self.ranks[card.rank] += field
            offset += copies.bit_length()
        #: A hand of n cards is at least n times this, and less than n + 1 times.
        self.unit = 1 << offset
        self._bits = {c: self.unit + (1 << at) for c, (_, at) in self._fields.items()}

    def pack(self, cards: Iterable[Card]) -> int:
        hand, bits = 0, self._bits
        for card in cards:
            hand += bits[card]
        return hand

    def unpack(self, hand: int) -> Cards:
        cards: Cards = ()
        for table, shift, mask in self._cards:
            cards += table[hand >> shift & mask]
        return cards

    def plays(self, hand: int) -> tuple[Move, ...]:
        """List each distinct set of one rank that a hand holds."""
        plays: tuple[Move, ...] = ()
        for table, shift, mask in self.sets:
            plays += table[hand >> shift & mask]
        return plays

    @functools.cached_property
    def sets(self) -> list[tuple[Any, int, int]]:
        """For each part, its table of plays, and the shift and mask that cut it out."""
        return self._tables(self._sets_of_rank)

    @functools.cached_property
    def _cards(self) -> list[tuple[Any, int, int]]:
        return self._tables(self._cards_of_rank)

    def _tables(self, read: Callable[[int], Any]) -> list[tuple[Any, int, int]]:
        read = functools.lru_cache(2048)(read)
        tables, shift = [], 0
        for part in _PARTS:
            ranks = [self.ranks[rank] for rank in part]
            width = sum(ranks).bit_count()
            table: Any = _LazyTable(shift, ranks, read)
            if width <= _TABLE_BITS:
                table = [()]
                for rank in filter(None, ranks):
                    values = range(0, rank + 1, rank & -rank)
                    table = [low + high for high in map(read, values) for low in table]
            tables.append((table, shift, (1 << width) - 1))
            shift += width
        return tables

    def _cards_of_rank(self, bits: int) -> Cards:
        fields = self._fields.items()
        return tuple(
            c for c, (field, at) in fields for _ in range((bits & field) >> at)
        )

    def _sets_of_rank(self, bits: int) -> tuple[Move, ...]:
        held = Counter(self._cards_of_rank(bits))
        picks = ([(card,) * n for n in range(most + 1)] for card, most in held.items())
        sets = (sum(picked, ()) for picked in itertools.product(*picks))
        return tuple(
            map(_play, sorted(sets, key=lambda cards: (len(cards), cards))[1:])
        )


@functools.lru_cache(4096)
def _play(cards: Cards) -> Move:
    return Move("play", cards)


hands_of = functools.lru_cache(8)(Hands)
