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
    MoveKind,
    Play,
    Rank,
    Rule,
    Scoring,
    Table,
    Variant,
    View,
    hookimpl,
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

ByRank: TypeAlias = Mapping[Rank, tuple[Card, ...]]
Memory: TypeAlias = Mapping[str, Any]

_JOKERS = Card("black:joker"), Card("red:joker")
_JOKER = _JOKERS[0].rank
_BOMBS = "bomb", "rocket"
#: What the cards that win tricks add to a bid.
_MIGHT = {Rank.ACE: 0.5, Rank.TWO: 1, _JOKER: 1.5}
_LONGEST = 20  # The landlord's hand.
#: For each number of cards of a rank: what a chain of them is, and its least length.
_CHAINS = {1: ("chain", 5), 2: ("pair-chain", 3), 3: ("triple-chain", 2)}


class Cards(Rule):
    """The deck has 52 cards and two jokers. From low to high: 3 to A, 2, the black
    joker, the red joker. Suits never matter."""

    name = "deck"

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return [*STANDARD_DECK, *_JOKERS]

    @hookimpl
    def card_order(self) -> str:
        return "3 4 5 6 7 8 9 10 J Q K A 2 joker"

    @hookimpl
    def combinations(
        self, by_rank: ByRank, order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        for joker in by_rank.get(_JOKER, ()):
            yield Play("set", [joker], (order[_JOKER], _JOKERS.index(joker)))


class Chains(Rule):
    """Play a single, a pair or a triple, or a chain within 3 to A of five singles,
    three pairs or two triples, or more. Each triple may take a single or a pair along,
    and four of a rank two singles or two pairs."""

    provides = (features.SETS,)

    @hookimpl
    def allows_set(self, count: int) -> bool:
        return count <= 3

    @hookimpl
    def combinations(
        self, by_rank: ByRank, order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        for width, (kind, shortest) in _CHAINS.items():
            ranks = [
                r for r in by_rank if len(by_rank[r]) >= width and _chains(r, order)
            ]
            for chain in chains(ranks, order, shortest):
                cards = [card for rank in chain for card in by_rank[rank][:width]]
                if len(cards) <= _LONGEST:
                    yield Play(kind, cards)
                if width == 3:
                    yield from _winged(kind, cards, len(chain), by_rank, order)
        for alike in by_rank.values():
            if len(alike) >= 3:
                yield from _winged("triple", alike[:3], 1, by_rank, order)
            if len(alike) == 4:
                yield from _winged("four", alike, 2, by_rank, order)


def _chains(rank: Rank, order: Mapping[Rank, int]) -> bool:
    return order[rank] <= order[Rank.ACE]


def _winged(
    kind: str,
    body: Iterable[Card],
    wings: int,
    by_rank: ByRank,
    order: Mapping[Rank, int],
) -> Iterator[Play]:
    """Give a body with each choice of so many singles, and of so many pairs."""
    body = tuple(body)
    inside = {card.rank for card in body}
    others = {rank: cards for rank, cards in by_rank.items() if rank not in inside}
    if len(body) + 2 * wings <= _LONGEST:
        pairs = [
            cards[:2] for r, cards in others.items() if len(cards) > 1 and r != _JOKER
        ]
        for chosen in itertools.combinations(pairs, wings):
            yield Play(f"{kind}-with-pairs", itertools.chain(body, *chosen))
    if len(body) + wings <= _LONGEST:
        ends = order[body[0].rank] - 1, order[body[-1].rank] + 1
        lots = [[joker] for joker in others.pop(_JOKER, ())]
        for rank, cards in others.items():
            lengthens = order[rank] in ends and _chains(rank, order)
            lots.append(list(cards[: 2 if lengthens else 3]))
        for singles in _choices(lots, wings):
            if singles[:2] != _JOKERS:
                yield Play(f"{kind}-with-singles", body + singles)


def _choices(lots: list[list[Card]], size: int) -> Iterator[tuple[Card, ...]]:
    """Give each way to take so many cards, counting those of one lot as alike."""
    if size == 0:
        yield ()
        return
    for index, lot in enumerate(lots):
        for taken in range(1, min(size, len(lot)) + 1):
            for rest in _choices(lots[index + 1 :], size - taken):
                yield *lot[:taken], *rest


class Bombs(Rule):
    """Four of a rank are a bomb, which beats all but a higher bomb and the rocket,
    which is both jokers."""

    @hookimpl
    def combinations(
        self, by_rank: ByRank, order: Mapping[Rank, int]
    ) -> Iterator[Play]:
        for rank, cards in by_rank.items():
            if len(cards) == 4 or cards == _JOKERS:
                kind = "rocket" if rank == _JOKER else "bomb"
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
    """From the dealer's left, each seat bids 1, 2 or 3, above the last bid, or passes.
    A 3, or two passes after a bid, makes the bidder the landlord, who shows and takes
    the three spare cards, and leads. Three opening passes end the hand."""

    provides = (features.AUCTION,)

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind(
            "bid", "Bid to be the landlord.", choices=[1, 2, 3], phase="auction"
        )
        yield MoveKind("pass", "Make no bid.", phase="auction")

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect]:
        return [Ask("auction", [table.next_seat(table.dealer)])]

    @hookimpl
    def offer_moves(self, phase: str, memory: Memory) -> Iterable[Move]:
        if phase == "auction":
            yield from (
                Move("bid", choice=n) for n in range(memory.get("bid", 0) + 1, 4)
            )
            yield Move("pass")

    @hookimpl
    def perform(
        self, move: Move, phase: str, seat: int, memory: Memory, table: Table
    ) -> Iterable[Effect] | None:
        if phase != "auction":
            return None
        said: list[Effect] = [PASSED]
        passes, bid, bidder = (
            memory.get("passes", 0) + 1,
            memory.get("bid"),
            memory.get("bidder"),
        )
        if move.verb == "bid":
            passes, bid, bidder = 0, move.choice, seat
            said = [
                Announce(Message("bid", "bid {bid}", bid=bid)),
                Remember("bid", bid),
            ]
        if bid == 3 or (bid and passes == 2):
            said += [Remember("passes", None), Remember("bidder", None)]
            said += [Remember("landlord", bidder), Reveal("stock", seat=bidder)]
            return [*said, Transfer("stock", "hand", seat=bidder), GiveTurn(bidder)]
        if passes == 3:
            return [*said, End("no-bid")]
        said += [Remember("passes", passes), Remember("bidder", bidder)]
        return [*said, Ask("auction", [table.next_seat(seat)])]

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
        might = sum(_MIGHT.get(card.rank, 0) for card in view.hand)
        bid = int(move.choice or 0)
        return (1 + bid) / 10 if not bid or might >= 2 + bid else -0.5


class Landlord(Rule):
    """The other two are partners, and the first out wins for their side. Each partner
    pays the landlord the bid, or is paid it, doubled for each bomb or rocket, and once
    more if the partners played nothing, or won against a single play."""

    provides = (features.SIDES,)

    @hookimpl
    def side(self, seat: int, memory: Memory) -> str:
        return "landlord" if seat == memory.get("landlord", 0) else "partners"

    @hookimpl
    def after_play(self, kind: str, seat: int, memory: Memory) -> Iterable[Effect]:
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
            swept = "partners-plays" not in memory
        else:
            swept = memory.get("landlord-plays") == 1
        stake: int = memory.get("bid", 1) * 2 ** (memory.get("bombs", 0) + swept)
        return stake * (2 if seat == landlord else 1) * (1 if seat in winners else -1)

    @hookimpl
    def scoring(self) -> Scoring:
        return Scoring()

    @hookimpl
    def notes(self, memory: Memory) -> Iterable[str]:
        if "landlord" in memory:
            stake = memory.get("bid", 1) * 2 ** memory.get("bombs", 0)
            template = "Landlord: {seat:seat}, for {stake}"
            yield Message("landlord", template, seat=memory["landlord"], stake=stake)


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
)
