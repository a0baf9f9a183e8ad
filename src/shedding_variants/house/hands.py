"""House rules by which whole hands change owners."""

from collections.abc import Iterable

import attrs

from shedding import Message, Move, MoveKind, Rank, Table, View, hookimpl
from shedding.effects import Announce, Ask, Effect, MoveHands
from shedding_variants import features
from shedding_variants.common.parameters import OfRank, Ranks, ranks_field
from shedding_variants.house.turns import other_seats

# In other games a hand is refilled, or is not all that a seat holds.
_NEEDS = ((features.MATCHING, features.CLIMBING),)


@attrs.frozen
class TradeHands(OfRank):
    """Whoever plays {rank:a_rank} trades hands with a player of their choice, unless
    it was their last card."""

    needs = _NEEDS

    rank: Ranks = ranks_field(Rank.SEVEN, "The ranks that do it.")

    @hookimpl
    def move_kinds(self, players: int) -> Iterable[MoveKind]:
        text = "Trade hands with this seat."
        return [MoveKind("trade", text, choices=range(players), phase="trade")]

    @hookimpl
    def after_play(self, ranks: tuple[Rank, ...], last: bool) -> Iterable[Effect]:
        if self.among(ranks) and not last:
            yield Ask("trade")

    @hookimpl
    def offer_moves(self, phase: str, seat: int, table: Table) -> Iterable[Move] | None:
        if phase != "trade":
            return None
        return [Move("trade", choice=other) for other in table.active if other != seat]

    @hookimpl
    def perform(self, move: Move, seat: int) -> Iterable[Effect] | None:
        if move.verb != "trade" or not isinstance(move.choice, int):
            return None
        other = move.choice
        traded = Message("traded", "traded hands with {seat:seat}", seat=other)
        return [Announce(traded), MoveHands({seat: other, other: seat})]

    @hookimpl
    def advise(self, move: Move, view: View) -> float | None:
        if move.verb == "trade" and isinstance(move.choice, int):
            return 1 / (1 + len(view.cards("hand", move.choice)))
        if move.verb != "play" or not self.among(card.rank for card in move.cards):
            return None
        smallest = min(len(view.cards("hand", seat)) for seat in other_seats(view))
        return _worth_of_getting(smallest, move, view)


@attrs.frozen
class PassHands(OfRank):
    """When {rank:a_rank} is played, all players pass their hands on to the next
    player, unless it was a last card."""

    needs = _NEEDS

    rank: Ranks = ranks_field("0", "The ranks that do it.")

    @hookimpl
    def after_play(
        self, ranks: tuple[Rank, ...], last: bool, table: Table
    ) -> Iterable[Effect]:
        if self.among(ranks) and not last:
            yield MoveHands({seat: table.next_seat(seat) for seat in table.active})

    @hookimpl
    def advise(self, move: Move, view: View) -> float | None:
        if move.verb != "play" or not self.among(card.rank for card in move.cards):
            return None
        giver = other_seats(view)[-1]
        return _worth_of_getting(len(view.cards("hand", giver)), move, view)


def _worth_of_getting(size: int, move: Move, view: View) -> float | None:
    """Rate a play after which its player gets a hand of some size."""
    left = len(view.hand) - len(move.cards)
    if left == 0:
        return None
    return max(-0.5, min(0.5, (left - size) / 5))
