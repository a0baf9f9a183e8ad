"""Big Two, after the facts given at pagat.com."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeAlias

import attrs

from shedding import (
    Card,
    LastPlay,
    Message,
    Play,
    Rank,
    Rule,
    Ruleset,
    Scoring,
    Table,
    Variant,
    hookimpl,
)
from shedding_variants import features
from shedding_variants.common.dealing import DealHands, Deck, Players
from shedding_variants.common.ending import FirstWins, seats_of_side
from shedding_variants.common.tricks import Climb, Tricks

ByRank: TypeAlias = Mapping[Rank, tuple[Card, ...]]
Order: TypeAlias = Mapping[Rank, int]

#: The suits and the groups of five, from lowest to highest.
_SUITS = "D", "C", "H", "S"
_GROUPS = "straight", "flush", "full-house", "four", "straight-flush"
#: The ranks of each straight, from A2345 up to 10JQKA.
_STRAIGHTS = [tuple(map(Rank, "A23456789TJQKA"[low : low + 5])) for low in range(10)]
_STRAIGHT_RANKS = set(map(frozenset, _STRAIGHTS))
#: A larger hand has hundreds of thousands of groups.
_LARGEST_HAND = 52


def _suit_height(card: Card) -> int:
    return _SUITS.index(card.suit) if card.suit else 0  # A joker has no suit.


def _height(card: Card, order: Order) -> tuple[int, int]:
    return order[card.rank], _suit_height(card)


class RanksAndSuits(Rule):
    """Play one card, a pair or a triple. The 2 ranks above the ace. Equal ranks compare
    by their highest suit. Diamonds are lowest, then come clubs, hearts and spades."""

    reads_suits = True
    stable_combinations = True
    provides = (features.SUIT_ORDER,)

    @hookimpl
    def card_order(self) -> str:
        return "3 4 5 6 7 8 9 10 J Q K A 2"

    @hookimpl
    def combinations(self, by_rank: ByRank, order: Order) -> Iterable[Play]:
        plays: list[Play] = []
        for rank, alike in by_rank.items():
            plays += _sets(alike, order[rank])
        return plays


@functools.lru_cache(1024)
def _sets(alike: tuple[Card, ...], height: int) -> list[Play]:
    return [
        Play("set", cards, (height, max(map(_suit_height, cards))))
        for size in (1, 2, 3)
        for cards in itertools.combinations(alike, size)
    ]


@attrs.frozen
class Groups(Rule):
    """Five cards make a group. From low to high: a straight, a flush, a full house,
    four with any fifth card, a straight flush. A straight has the ace at either end,
    and counts by its top card."""

    needs = (features.SUIT_ORDER,)
    provides = (features.RUNS, features.KICKERS)
    reads_suits = True
    stable_combinations = True

    flush: Literal["suit", "rank"] = attrs.field(
        default="suit",
        validator=attrs.validators.in_(("suit", "rank")),
        metadata={"optional": True, "help": "What flushes compare by first."},
    )

    def describe(self) -> str:
        if self.flush == "suit":
            template = "{rule} A flush counts by its suit, then by its highest card."
        else:
            template = "{rule} A flush counts by its highest card, then by its suit."
        return Message(self.name, template, rule=super().describe())

    def problem_in(self, ruleset: Ruleset) -> str | None:
        dealt = max(ruleset.deal(players)["hand"] for players in ruleset.player_counts)
        if dealt <= _LARGEST_HAND:
            return None
        template = (
            "A hand of {dealt} cards makes too many groups. Give the deal a hand of at "
            "most {most}."
        )
        return Message("too-many-groups", template, dealt=dealt, most=_LARGEST_HAND)

    @hookimpl
    def combinations(self, by_rank: ByRank, order: Order) -> Iterable[Play] | None:
        hand = [card for alike in by_rank.values() for card in alike]
        if len(hand) < 5:
            return None
        return [
            *_straights(by_rank),
            *self._flushes(hand, order),
            *_full_houses_and_fours(by_rank, order),
        ]

    def _flushes(self, hand: list[Card], order: Order) -> Iterator[Play]:
        for suit_height, suit in enumerate(_SUITS):
            suited = [card for card in hand if card.suit == suit]
            for cards in itertools.combinations(suited, 5):
                ranks = frozenset([card.rank for card in cards])
                if ranks in _STRAIGHT_RANKS:  # That is a straight flush.
                    continue
                highest = max([order[rank] for rank in ranks])
                if self.flush == "suit":
                    yield _group("flush", cards, suit_height, highest)
                else:
                    yield _group("flush", cards, highest, suit_height)

    @hookimpl
    def follows(self, kind: str, last_play: LastPlay) -> bool | None:
        return True if kind in _GROUPS and last_play.kind in _GROUPS else None


def _straights(by_rank: ByRank) -> Iterator[Play]:
    held = set(by_rank)
    for height, ranks in enumerate(_STRAIGHTS):
        if held.issuperset(ranks):
            for cards in itertools.product(*[by_rank[rank] for rank in ranks]):
                suits = {card.suit for card in cards}
                kind = "straight-flush" if len(suits) == 1 else "straight"
                yield _group(kind, cards, height, _suit_height(cards[-1]))


def _full_houses_and_fours(by_rank: ByRank, order: Order) -> Iterator[Play]:
    for rank, alike in by_rank.items():
        if len(alike) < 3:
            continue
        for other_rank, others in by_rank.items():
            if other_rank == rank:
                continue
            for triple in itertools.combinations(alike, 3):
                for pair in itertools.combinations(others, 2):
                    yield _group("full-house", triple + pair, order[rank])
            for four in itertools.combinations(alike, 4):
                for fifth in others:
                    yield _group("four", (*four, fifth), order[rank])


def _group(kind: str, cards: tuple[Card, ...], *strength: int) -> Play:
    return Play(kind, cards, (_GROUPS.index(kind), *strength))


class LowestLeads(Rule):
    """The holder of the lowest card leads, with a play that contains it."""

    name = "starter"
    provides = (features.FIXED_OPENING,)

    @hookimpl
    def starter(self, table: Table) -> int:
        def lowest_of(seat: int) -> tuple[int, int]:
            return _lowest(table.cards("hand", seat), table.order)

        return min(table.active, key=lowest_of)

    @hookimpl
    def veto_play(
        self, phase: str, cards: tuple[Card, ...], table: Table
    ) -> str | None:
        if phase != "opening":
            return None
        if _lowest(cards, table.order) == _lowest(table.cards("hand"), table.order):
            return None
        return Message(self.name, "The first play must contain your lowest card.")


@functools.lru_cache(64)  # The same hand is asked about for each of its plays.
def _lowest(cards: tuple[Card, ...], order: Order) -> tuple[int, int]:
    return min([_height(card, order) for card in cards])


def _cost(left: int) -> int:
    if left >= 13:
        return 3 * left
    return 2 * left if left >= 10 else left


class CardsCost(Rule):
    """Each card left costs 1, or 2 in a hand of 10 to 12, or 3 in a larger hand."""

    @hookimpl
    def score(self, seat: int, table: Table) -> int:
        return sum(_cost(table.size("hand", s)) for s in seats_of_side(seat, table))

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
