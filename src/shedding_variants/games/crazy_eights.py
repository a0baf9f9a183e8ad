"""Crazy Eights, after the facts given at pagat.com."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from shedding import Rank, Rule, Scoring, Suit, Table, Variant, hookimpl
from shedding.effects import Ask, Effect, Transfer
from shedding_variants import features
from shedding_variants.common.dealing import Deck, FirstSeatStarts, Players
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.matching import TURN_UP, DrawOrPass, Match, NameSuit
from shedding_variants.common.parameters import number
from shedding_variants.house.combinations import OrderedSets


@attrs.frozen
class Deal(Rule):
    """The hands are dealt, and one card of the stock is turned up to start the pile."""

    provides = (features.TURNED_UP,)

    hand: int | None = number(
        None, 1, 200, "Cards in hand; else five, or seven for two."
    )

    @hookimpl
    def deal_size(self, zone: str, players: int) -> int | None:
        usual = 7 if players == 2 else 5
        return (self.hand or usual) if zone == "hand" else None

    @hookimpl
    def after_deal(self) -> Iterable[Effect]:
        return [Transfer("stock", "pile", 1, purpose=TURN_UP)]


class Eights(NameSuit):
    """An 8 goes on anything, and its player names the suit to follow. If the first
    card turned up is an 8, the dealer names it."""

    word = "suit"
    wild = (Rank.EIGHT,)
    suits = {suit.name.lower(): suit for suit in Suit}  # noqa: RUF012
    help = "Name the suit."

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect] | None:
        stock = table.cards("stock")  # The deal has yet to turn its first card up.
        return [Ask("suit")] if stock and stock[0].rank == Rank.EIGHT else None

    def formerly(self) -> Rule:
        return _FormerEights()


class _FormerEights(Eights):
    """A transparent card made the table forget the suit that was named."""

    name = "eights"

    @hookimpl
    def after_play(self, rank: Rank, transparent: bool) -> Iterable[Effect] | None:
        return super().after_play(rank, False)


class MatchEights(Match):
    name = "match"

    def formerly(self) -> Rule:
        return _FormerMatch()


class _FormerMatch(Rule):
    """By taking ``order`` it gives way, as it did, to a rule that compares ranks."""

    name = "match"

    @hookimpl
    def fits(
        self,
        rank: Rank,
        suit: Suit,
        top: Rank,
        top_suit: Suit,
        memory: Mapping[str, Any],
        order: Mapping[Rank, int],
    ) -> bool:
        return Match().fits(rank, suit, top, top_suit, memory)


class Penalties(Rule):
    """Cards left in hand cost: an 8 50, a picture 10, an ace 1, others their pips."""

    @hookimpl
    def score(self, seat: int, table: Table) -> int:
        return DrawOrPass().cost_of_hand(table, seat)

    @hookimpl
    def scoring(self) -> Scoring:
        return Scoring(low_wins=True, rewarded=False)


CRAZY_EIGHTS = Variant(
    "crazy-eights",
    [
        Players(2, 7),
        Deck(),
        Deal(),
        FirstSeatStarts(),
        MatchEights(),
        Eights(),
        DrawOrPass(),
        FirstWins(),
        Penalties(),
    ],
    summary="Match the suit or the rank; eights are wild. First out wins.",
    house_rules=[OrderedSets()],
)
