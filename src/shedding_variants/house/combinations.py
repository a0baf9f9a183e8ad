"""House rules that let more cards be played together."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from shedding import Card, Message, Move, Play, Rank, Rule, Ruleset, Suit, hookimpl
from shedding_variants import features
from shedding_variants.common.tricks import chains
from shedding_variants.house.fitting import TWO_JOKERS, Jokers, has_own_jokers

ByRank: TypeAlias = Mapping[Rank, tuple[Card, ...]]

_SHORTEST_RUN = 3


class _FaceUpCombination(Rule):
    """The base of a rule whose plays the other seats must be able to see."""

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if features.CLAIMS not in features.provided(ruleset):
            return None
        return Message(
            "face-down", "Cards are played face down, and it would give them away."
        )


class Runs(_FaceUpCombination):
    """Three or more hand cards of consecutive ranks may be played together, but no ten
    or two. The lowest must fit, and the highest lies on top."""

    needs = (features.PILE,)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        provided = features.provided(ruleset)
        if features.RUNS in provided:
            return Message("own-runs", "The game has runs of its own.")
        if features.ACTION_CARDS in provided:
            return Message("actions-in-run", "A run cannot hold the action cards.")
        return super().problem_in(ruleset)

    @hookimpl
    def combinations(
        self, by_rank: ByRank, zone: str, order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        if zone != "hand":
            return
        ranks = by_rank.keys() - {Rank.TWO, Rank.TEN, Rank.JOKER}
        for chain in chains(ranks, order, _SHORTEST_RUN):
            yield Play("run", [by_rank[rank][0] for rank in chain])


class SuitedRuns(_FaceUpCombination):
    """Three or more cards of one suit and consecutive ranks may be played together.
    Only a higher run that is as long beats them."""

    name = "runs"
    needs = (features.CLIMBING,)
    reads_suits = True

    @hookimpl
    def combinations(
        self, by_rank: ByRank, order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        hand = [card for cards in by_rank.values() for card in cards]
        for suit in Suit:
            of_suit = {card.rank: card for card in hand if card.suit == suit}
            for chain in chains(of_suit, order, _SHORTEST_RUN):
                yield Play("run", [of_suit[rank] for rank in chain])


class OrderedSets(_FaceUpCombination):
    """Several cards of one rank may be played together. The first that is named must
    fit, and the last lies on top."""

    name = "sets"
    needs = (features.PILE,)
    provides = (features.SETS,)
    reads_suits = True

    @hookimpl
    def combinations(self, by_rank: ByRank) -> Iterator[Play]:
        for alike in by_rank.values():
            sets = sorted(_sets_by_their_ends(alike))
            for cards in sorted(sets, key=len):
                yield Play("set", cards, ordered=True)


def _sets_by_their_ends(alike: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
    """Yield every set of two or more cards, once for each first and last card."""
    for ends in set(itertools.permutations(alike, 2)):
        spare = Counter(alike) - Counter(ends)
        # With several decks there may be copies of a card: take none, some or all.
        shares = [
            [(card,) * taken for taken in range(copies + 1)]
            for card, copies in spare.items()
        ]
        for middle in itertools.product(*shares):
            yield ends[0], *itertools.chain(*middle), ends[1]


class UpSets(Rule):
    """Up cards of one rank may be played together."""

    replaces = ("up-singly",)
    needs = (features.UP_CARDS,)

    @hookimpl
    def allows_set(self, zone: str) -> bool | None:
        return True if zone == "up" else None


class WildJokers(_FaceUpCombination):
    """Each deck has two jokers. Alone a joker is the highest card, and in a set it
    stands for the set's rank."""

    needs = ((features.BEATING, features.CLIMBING),)

    def conflicts_with(self, other: Rule) -> str | None:
        return "they differ on what a joker is." if isinstance(other, Jokers) else None

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if features.SUIT_ORDER in features.provided(ruleset):
            return "Sets compare by their suits, and a joker has none."
        return has_own_jokers(ruleset) or super().problem_in(ruleset)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return TWO_JOKERS

    @hookimpl
    def combinations(self, by_rank: ByRank, zone: str) -> Iterator[Play]:
        if zone != "hand":
            return
        jokers = by_rank.get(Rank.JOKER, ())
        for rank, cards in by_rank.items():
            if rank == Rank.JOKER:
                continue
            for wild in range(1, len(jokers) + 1):
                for plain in range(1, len(cards) + 1):
                    yield Play("set", jokers[:wild] + cards[:plain], counts_as=rank)

    @hookimpl
    def advise(self, verb: str, move: Move) -> float | None:
        # A joker can win a trick alone, which is better than joining a low set.
        jokers = sum(card.rank == Rank.JOKER for card in move.cards)
        joins_a_set = verb == "play" and 0 < jokers < len(move.cards)
        return -0.25 * jokers if joins_a_set else None
