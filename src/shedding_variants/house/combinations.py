"""House rules that let more cards be played together."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from shedding import Card, Play, Rank, Rule, Suit, hookimpl
from shedding_variants.common.tricks import chains
from shedding_variants.house.fitting import Jokers

ByRank: TypeAlias = Mapping[Rank, tuple[Card, ...]]


class Runs(Rule):
    """Three or more hand cards of consecutive ranks may be played together, but no ten
    or two. The lowest must fit, and the highest lies on top."""

    @hookimpl
    def combinations(
        self, by_rank: ByRank, zone: str, order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        ranks = by_rank.keys() - {Rank.TWO, Rank.TEN, Rank.JOKER}
        for chain in chains(ranks, order, 3) if zone == "hand" else ():
            yield Play("run", [by_rank[rank][0] for rank in chain])


class SuitedRuns(Rule):
    """Three or more cards of one suit and consecutive ranks may be played together.
    Only a higher run that is as long beats them."""

    name = "runs"
    reads_suits = True

    @hookimpl
    def combinations(
        self, by_rank: ByRank, order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        for suit in Suit:
            held = {
                c.rank: c for cards in by_rank.values() for c in cards if c.suit == suit
            }
            for chain in chains(held, order, 3):
                yield Play("run", [held[rank] for rank in chain])


class OrderedSets(Rule):
    """Several cards of one rank may be played together. The first that is named must
    fit, and the last lies on top."""

    name = "sets"
    reads_suits = True

    @hookimpl
    def combinations(self, by_rank: ByRank) -> Iterator[Play]:
        for alike in by_rank.values():
            for size in range(2, len(alike) + 1):
                for cards in dict.fromkeys(itertools.permutations(alike, size)):
                    yield Play("set", cards, ordered=True)


class WildJokers(Rule):
    """Each deck has two jokers. Alone a joker is the highest card, and in a set it
    stands for the set's rank."""

    def conflicts_with(self, other: Rule) -> str | None:
        return "they differ on what a joker is." if isinstance(other, Jokers) else None

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return [Card("JK"), Card("JK")]

    @hookimpl
    def combinations(self, by_rank: ByRank, zone: str) -> Iterator[Play]:
        jokers = by_rank.get(Rank.JOKER, ()) if zone == "hand" else ()
        for rank, cards in by_rank.items():
            for wild in range(1, len(jokers) + 1) if rank != Rank.JOKER else ():
                for plain in range(1, len(cards) + 1):
                    yield Play("set", jokers[:wild] + cards[:plain], counts_as=rank)
