"""Dou Dizhu, after the facts given at pagat.com, with the plays that RLCard has."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from shedding import (
    STANDARD_DECK,
    Card,
    Message,
    Move,
    Play,
    Rank,
    Rule,
    Scoring,
    Table,
    Variant,
    View,
    hookimpl,
    new_move,
)
from shedding.effects import (
    Announce,
    Ask,
    Effect,
    End,
    GiveTurn,
    Remember,
    Reveal,
    Transfer,
)
from shedding_variants import features
from shedding_variants.common.dealing import DealHands, Players
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.tricks import PASSED, Climb, Tricks, chains
from shedding_variants.house.ending import NextDealer

ByRank: TypeAlias = Mapping[Rank, tuple[Card, ...]]
Order: TypeAlias = Mapping[Rank, int]
Memory: TypeAlias = Mapping[str, Any]

_JOKERS = Card("black:joker"), Card("red:joker")
_JOKER = _JOKERS[0].rank
_BOMBS = "bomb", "rocket"
#: No play has more cards than the landlord's hand.
_LONGEST = 20
#: Each kind of chain, its cards of each rank, and its fewest ranks.
_CHAINS = ("chain", 1, 5), ("pair-chain", 2, 3), ("triple-chain", 3, 2)
#: How much each high card adds to what a bot bids.
_BID_VALUES = {Rank.ACE: 0.5, Rank.TWO: 1, _JOKER: 1.5}


class Cards(Rule):
    """The deck has a black and a red joker. They rank above the 2, and the red one is
    the higher."""

    name = "deck"
    stable_combinations = True
    provides = (features.JOKERS,)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return [*STANDARD_DECK, *_JOKERS]

    @hookimpl
    def card_order(self) -> str:
        return "3 4 5 6 7 8 9 10 J Q K A 2 joker"

    @hookimpl
    def combinations(self, by_rank: ByRank, order: Order) -> Iterator[Play]:
        for joker in by_rank.get(_JOKER, ()):
            yield Play("set", [joker], (order[_JOKER], _JOKERS.index(joker)))


class Chains(Rule):
    """Play a single, a pair or a triple, or a chain within 3 to A of five singles,
    three pairs or two triples, or more. Each triple may take a single or a pair along,
    and four of a rank two singles or two pairs."""

    stable_combinations = True
    provides = (features.SETS, features.RUNS, features.KICKERS)

    @hookimpl
    def allows_set(self, count: int) -> bool:
        return count <= 3

    @hookimpl
    def combinations(self, by_rank: ByRank, order: Order) -> Iterator[Play]:
        chainable = [rank for rank in by_rank if order[rank] <= order[Rank.ACE]]
        for kind, width, shortest in _CHAINS:
            ranks = [rank for rank in chainable if len(by_rank[rank]) >= width]
            if len(ranks) < shortest:
                continue
            for chain in chains(ranks, order, shortest):
                body = tuple([card for rank in chain for card in by_rank[rank][:width]])
                if len(body) <= _LONGEST:
                    yield _play(kind, body)
                if width == 3:
                    yield from _with_wings(kind, body, len(chain), by_rank, order)
        for alike in by_rank.values():
            if len(alike) >= 3:
                yield from _with_wings("triple", alike[:3], 1, by_rank, order)
            if len(alike) == 4:
                yield from _with_wings("four", alike, 2, by_rank, order)


# Most plays of a hand were plays of the hand before it, so they are kept.
_play = functools.lru_cache(4096)(Play)


def _with_wings(
    kind: str, body: tuple[Card, ...], wings: int, by_rank: ByRank, order: Order
) -> Iterator[Play]:
    """Give a play for each choice of pairs or singles that a body can take along."""
    inside = {card.rank for card in body}
    others = {rank: cards for rank, cards in by_rank.items() if rank not in inside}
    jokers = others.pop(_JOKER, ())

    if len(body) + 2 * wings <= _LONGEST:
        pairs = [cards[:2] for cards in others.values() if len(cards) >= 2]
        for chosen in itertools.combinations(pairs, wings):
            yield _play(f"{kind}-with-pairs", sum(chosen, body))

    if len(body) + wings <= _LONGEST:
        # Singles may repeat a rank, but not make a bomb, or a triple next to the chain.
        neighbours = order[body[0].rank] - 1, order[body[-1].rank] + 1
        groups: list[tuple[Card, ...]] = [(joker,) for joker in jokers]
        for rank, cards in others.items():
            lengthens = order[rank] in neighbours and order[rank] <= order[Rank.ACE]
            groups.append(cards[:2] if lengthens else cards[:3])
        for singles in _choices(groups, wings):
            if singles[:2] != _JOKERS:
                yield _play(f"{kind}-with-singles", body + singles)


def _choices(groups: list[tuple[Card, ...]], size: int) -> list[tuple[Card, ...]]:
    """List each way to take so many cards, counting those of one group as alike."""
    found = []
    for index, group in enumerate(groups):
        for taken in range(1, min(size, len(group)) + 1):
            if taken == size:
                found.append(group[:taken])
            else:
                rests = _choices(groups[index + 1 :], size - taken)
                found += [group[:taken] + rest for rest in rests]
    return found


class Bombs(Rule):
    """Four of a rank are a bomb, which beats all but a higher bomb and the rocket,
    which is both jokers."""

    stable_combinations = True
    provides = (features.BOMBS,)

    @hookimpl
    def combinations(self, by_rank: ByRank, order: Order) -> Iterator[Play]:
        for rank, cards in by_rank.items():
            if len(cards) == 4 or cards == _JOKERS:
                kind = "rocket" if rank == _JOKER else "bomb"
                # The first number puts it above every other kind of play.
                yield Play(kind, cards, (len(order), order[rank]))

    @hookimpl
    def follows(self, kind: str) -> bool | None:
        return True if kind in _BOMBS else None

    @hookimpl
    def advise(self, move: Move, view: View) -> float | None:
        if _bombs_in(view.hand).isdisjoint(move.cards):
            return None
        fewest = min(len(view.cards("hand", seat)) for seat in range(view.players))
        return -0.3 if fewest > 5 else -0.1  # Bombs are for the end.


@functools.lru_cache(16)
def _bombs_in(hand: tuple[Card, ...]) -> frozenset[Card]:
    held = Counter(card.rank for card in hand)
    return frozenset(c for c in hand if held[c.rank] == (2 if c in _JOKERS else 4))


class Auction(Rule):
    """Starting after the dealer, each player bids 1, 2 or 3, above the last bid, or
    passes. A 3, or two passes after a bid, makes the bidder the landlord, who shows and
    takes the three spare cards, and leads. If nobody bids, the hand ends."""

    provides = (features.AUCTION,)

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect]:
        return [Ask("auction", [table.next_seat(table.dealer)])]

    @new_move(
        "bid",
        "Bid to be the landlord.",
        choices=[1, 2, 3],
        phase="auction",
        when=lambda move, memory: move.choice > memory.get("bid", 0),
    )
    def bid(self, move: Move, seat: int, table: Table) -> Iterator[Effect]:
        yield Announce(Message("bid", "bid {bid}", bid=move.choice))
        yield Remember("bid", move.choice)
        if move.choice == 3:
            yield from _make_landlord(seat)
        else:
            yield from _ask_next(table, passes=0, bidder=seat)

    @new_move("pass", "Make no bid.", phase="auction")
    def make_no_bid(self, memory: Memory, table: Table) -> Iterator[Effect]:
        yield PASSED
        passes, bidder = memory.get("passes", 0) + 1, memory.get("bidder")
        if bidder is not None and passes == 2:
            yield from _make_landlord(bidder)
        elif passes == 3:
            yield End("no-bid")
        else:
            yield from _ask_next(table, passes, bidder)

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "bidder" in memory:
            template = "The bid is {bid}, by {seat:seat}"
            yield Message(
                "high-bid", template, bid=memory["bid"], seat=memory["bidder"]
            )

    @hookimpl
    def advise(self, move: Move, view: View) -> float | None:
        if view.phase != "auction":
            return None
        if move.verb == "pass":
            return 0.1
        # Bid as high as the hand's high cards justify.
        bid = int(move.choice or 0)
        value = sum(_BID_VALUES.get(card.rank, 0) for card in view.hand)
        return (1 + bid) / 10 if value >= 2 + bid else -0.5


def _ask_next(table: Table, passes: int, bidder: int | None) -> list[Effect]:
    return [
        Remember("passes", passes),
        Remember("bidder", bidder),
        Ask("auction", [table.next_seat(table.mover)]),
    ]


def _make_landlord(seat: int) -> list[Effect]:
    return [
        Remember("passes", None),
        Remember("bidder", None),
        Remember("landlord", seat),
        Reveal("stock", seat=seat),
        Transfer("stock", "hand", seat=seat),
        GiveTurn(seat),
    ]


class Landlord(Rule):
    """The other two are partners, and the first out wins for their side. Each partner
    pays the landlord the bid, or is paid it, doubled for each bomb or rocket, and once
    more if the partners played nothing, or won against a single play. A partner who has
    resigned is not paid."""

    provides = (features.SIDES,)

    @hookimpl
    def side(self, seat: int, memory: Memory) -> str:
        return "landlord" if seat == memory.get("landlord", 0) else "partners"

    @hookimpl
    def after_play(self, kind: str, seat: int, memory: Memory) -> Iterable[Effect]:
        # The score needs to know only whether a side played never, once, or more.
        plays = f"{self.side(seat, memory)}-plays"
        yield Remember(plays, min(memory.get(plays, 0) + 1, 2))
        if kind in _BOMBS:
            yield Remember("bombs", memory.get("bombs", 0) + 1)

    @hookimpl
    def after_move(
        self, verb: str, phase: str, seat: int, memory: Memory, table: Table
    ) -> Iterable[Effect]:
        if verb == "resign" and phase == "auction":
            yield End("no-bid")
        elif verb == "resign" and seat == memory.get("landlord", 0):
            yield End("resignation", table.next_seat(seat))

    @hookimpl
    def score(self, seat: int, winners: tuple[int, ...], memory: Memory) -> int | None:
        if not winners:
            return None
        landlord = memory.get("landlord", 0)
        if landlord in winners:
            doubled = "partners-plays" not in memory
            stake = _stake(memory) * (2 if doubled else 1)
            return 2 * stake if seat == landlord else -stake

        # The landlord pays the winners. A partner who has resigned is not one of them.
        doubled = memory.get("landlord-plays") == 1
        stake = _stake(memory) * (2 if doubled else 1)
        if seat == landlord:
            return -stake * len(winners)
        return stake if seat in winners else 0

    @hookimpl
    def scoring(self) -> Scoring:
        return Scoring()

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "landlord" in memory:
            landlord, stake = memory["landlord"], _stake(memory)
            template = "Landlord: {seat:seat}, for {stake}"
            yield Message("landlord", template, seat=landlord, stake=stake)


def _stake(memory: Memory) -> int:
    """Return the bid, doubled for each bomb or rocket so far."""
    return int(memory.get("bid", 1) * 2 ** memory.get("bombs", 0))


DOU_DIZHU = Variant(
    "dou-dizhu",
    [
        Players(3, 3),
        Cards(),
        DealHands(hand=17),
        Climb(),
        Chains(),
        Bombs(),
        Tricks(),
        Auction(),
        FirstWins(),
        Landlord(),
    ],
    summary="Two partners climb against the landlord, with chains and bombs.",
    # Two players still hold cards at the end, so a hand has no one loser to deal.
    house_rules=[NextDealer(who="winner")],
)
