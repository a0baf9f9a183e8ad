"""Crazy Eights, after the facts given at pagat.com."""

from collections.abc import Iterable

import attrs

from shedding import (
    Card,
    Move,
    Rank,
    Rule,
    Scoring,
    Suit,
    Table,
    Variant,
    hookimpl,
    new_move,
)
from shedding.effects import Ask, Effect, Transfer
from shedding_variants import features
from shedding_variants.common.dealing import Deck, FirstSeatStarts, Players
from shedding_variants.common.ending import FirstWins, seats_of_side
from shedding_variants.common.matching import (
    TURN_UP,
    CardCosts,
    DrawOrPass,
    Match,
    NameSuit,
    RemakeLimit,
)
from shedding_variants.common.parameters import Ranks, as_ranks, number, ranks_help
from shedding_variants.house.combinations import OrderedSets
from shedding_variants.house.drawing import MustPlayNotDraw
from shedding_variants.house.fitting import LowerThanMatching


@attrs.frozen
class Deal(Rule):
    """The hands are dealt, and one card of the stock is turned up to start the pile."""

    provides = (features.TURNED_UP,)

    hand: int | None = number(
        None, 1, 200, "Cards in hand; else five, or seven for two."
    )

    @hookimpl
    def deal_size(self, zone: str, players: int) -> int | None:
        if zone != "hand":
            return None
        if self.hand is not None:
            return self.hand
        return 7 if players == 2 else 5

    @hookimpl
    def after_deal(self) -> Iterable[Effect]:
        return [Transfer("stock", "pile", 1, purpose=TURN_UP)]


@attrs.frozen
class Eights(NameSuit):
    """{rank:A_rank} goes on anything, and its player names the suit to follow. If such
    a card is turned up to start the pile, the dealer names the suit."""

    needs = (features.MATCHING,)
    word = "suit"
    suits = {suit.name.lower(): suit for suit in Suit}  # noqa: RUF012

    rank: Ranks = attrs.field(
        default=Rank.EIGHT,
        converter=as_ranks,
        metadata={"optional": True, **ranks_help("The ranks that name a suit.")},
    )

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return self.rank if isinstance(self.rank, tuple) else (self.rank,)

    @new_move("suit", "Name the suit.", choices=suits, phase="suit")
    def suit(self, move: Move) -> Iterable[Effect]:
        return self.name_suit(move)

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect] | None:
        # The deal has not turned its card up yet, so that is still on the stock.
        stock = table.cards("stock")
        return [Ask("suit")] if stock and stock[0].rank in self.ranks else None


@attrs.frozen
class Penalties(CardCosts):
    """Cards left in hand count against their holder. {dearest:A_rank} costs {cost}.
    Otherwise a number costs its value, an ace 1, and any other card 10. If the game
    ends in passes, the cheapest hand wins."""

    dearest: Rank = attrs.field(
        default=Rank.EIGHT,
        converter=Rank,
        metadata={"optional": True, "help": "The rank that has a cost of its own."},
    )
    cost: int = number(50, 0, 1000, "What a card of that rank costs.", optional=True)

    def cost_of(self, card: Card) -> int:
        if card.rank == self.dearest:
            return self.cost
        if card.rank == Rank.ACE:
            return 1
        return int(card.rank) if card.rank.isdigit() else 10

    @hookimpl
    def score(self, seat: int, table: Table) -> int:
        return sum(self.cost_of_hand(s, table) for s in seats_of_side(seat, table))

    @hookimpl
    def scoring(self) -> Scoring:
        return Scoring(low_wins=True)


CRAZY_EIGHTS = Variant(
    "crazy-eights",
    [
        Players(2, 7),
        Deck(),
        Deal(),
        FirstSeatStarts(),
        Match(),
        Eights(),
        DrawOrPass(),
        RemakeLimit(),
        FirstWins(),
        Penalties(),
    ],
    summary="Match the suit or the rank, or name a new suit. First out wins.",
    house_rules=[OrderedSets(), MustPlayNotDraw(), LowerThanMatching()],
)
