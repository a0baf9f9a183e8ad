"""Big Two, after the facts given at pagat.com."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from shedding import Card, LastPlay, Play, Rank, Rule, Scoring, Table, Variant, hookimpl
from shedding_variants import features
from shedding_variants.common.dealing import DealHands, Deck, Players
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.tricks import Climb, Tricks

ByRank: TypeAlias = Mapping[Rank, tuple[Card, ...]]
Heights: TypeAlias = Mapping[Rank, int]

_SUITS = "D", "C", "H", "S"
_GROUPS = "straight", "flush", "full-house", "four", "straight-flush"
_MOSTLY_ALIKE = ("full-house", 3), ("four", 4)
_NATURAL = tuple(map(Rank, "A23456789TJQKA"))


def _level(card: Card) -> int:
    return _SUITS.index(card.suit) if card.suit else 0


def _height(card: Card, order: Heights) -> tuple[int, int]:
    return order[card.rank], _level(card)


def _group(kind: str, cards: Iterable[Card], *strength: int) -> Play:
    return Play(kind, cards, (_GROUPS.index(kind), *strength))


@functools.lru_cache(1024)
def _sets(alike: tuple[Card, ...], height: int) -> list[Play]:
    return [
        Play("set", cards, (height, max(map(_level, cards))))
        for size in (1, 2, 3)
        for cards in itertools.combinations(alike, size)
    ]


class RanksAndSuits(Rule):
    """From low to high: 3 to K, A, 2. Of equal ranks, diamonds are lowest, then clubs,
    hearts and spades. Play one card, a pair or a triple; the highest suit counts."""

    reads_suits = True
    provides = (features.SETS,)

    @hookimpl
    def card_order(self) -> str:
        return "3 4 5 6 7 8 9 10 J Q K A 2"

    @hookimpl
    def combinations(self, by_rank: ByRank, order: Heights) -> Iterator[Play]:
        for rank, alike in by_rank.items():
            yield from _sets(alike, order[rank])


class Groups(Rule):
    """Five cards make a group. From low to high: a straight, a flush, a full house,
    four with any fifth card, a straight flush. A straight has the ace at either end,
    and counts by its top card. A flush counts by its suit, then by its highest card."""

    reads_suits = True

    @hookimpl
    def combinations(self, by_rank: ByRank, order: Heights) -> Iterator[Play]:
        hand = [card for alike in by_rank.values() for card in alike]
        if len(hand) < 5:
            return
        straights = list(self._straights(by_rank))
        yield from straights
        in_a_row = {frozenset(play.cards) for play in straights}
        for level, suit in enumerate(_SUITS):
            for cards in itertools.combinations([c for c in hand if c.suit == suit], 5):
                if frozenset(cards) not in in_a_row:
                    yield _group(
                        "flush", cards, level, max(order[c.rank] for c in cards)
                    )
        triples = [rank for rank in by_rank if len(by_rank[rank]) >= 3]
        for rank, other in itertools.product(triples, by_rank):
            for kind, size in _MOSTLY_ALIKE if rank != other else ():
                for most in itertools.combinations(by_rank[rank], size):
                    for rest in itertools.combinations(by_rank[other], 5 - size):
                        yield _group(kind, most + rest, order[rank])

    def _straights(self, by_rank: ByRank) -> Iterator[Play]:
        for start in range(len(_NATURAL) - 4):
            choices = [by_rank.get(rank, ()) for rank in _NATURAL[start : start + 5]]
            for cards in itertools.product(*choices):
                flush = len({card.suit for card in cards}) == 1
                kind = "straight-flush" if flush else "straight"
                yield _group(kind, cards, start, _level(cards[-1]))

    @hookimpl
    def follows(self, kind: str, last_play: LastPlay) -> bool | None:
        return True if kind in _GROUPS and last_play.kind in _GROUPS else None


class LowestLeads(Rule):
    """The holder of the lowest card leads, with a play that contains it."""

    name = "starter"
    provides = (features.FIXED_OPENING,)

    def _lowest(self, table: Table, seat: int) -> tuple[int, int]:
        return min(_height(card, table.order) for card in table.cards("hand", seat))

    @hookimpl
    def starter(self, table: Table) -> int:
        return min(table.active, key=lambda seat: self._lowest(table, seat))

    @hookimpl
    def veto_play(
        self, phase: str, cards: tuple[Card, ...], table: Table
    ) -> str | None:
        if phase != "opening":
            return None
        played = [_height(card, table.order) for card in cards]
        return None if self._lowest(table, table.mover) in played else self.describe()


class CardsCost(Rule):
    """Each card left costs 1, or 2 in a hand of 10 to 12, or 3 in a hand of 13."""

    @hookimpl
    def score(self, seat: int, table: Table) -> int:
        left = table.size("hand", seat)
        return left * (3 if left >= 13 else 2 if left >= 10 else 1)

    @hookimpl
    def scoring(self) -> Scoring:
        return Scoring(low_wins=True)


BIG_TWO = Variant(
    "big-two",
    [
        Players(2, 4),
        Deck(),
        DealHands(hand=13),
        LowestLeads(),
        Climb(),
        RanksAndSuits(),
        Groups(),
        Tricks(),
        FirstWins(),
        CardsCost(),
    ],
    summary="Climb with singles, pairs, triples and poker hands. First out wins.",
)
