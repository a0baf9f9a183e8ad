"""What may be played on what, and taking the pile instead."""

from collections.abc import Iterable, Mapping

import attrs

from shedding import Message, Move, MoveKind, Rank, Refusal, Rule, hookimpl
from shedding.effects import Effect, TakePile

COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE)
SMALL = (Rank.THREE, Rank.FOUR, Rank.FIVE, Rank.SIX)

_PICKUP = Move("pickup")


@attrs.frozen
class Order(Rule):
    """The ranks from lowest to highest. Suits never matter."""

    ranks: tuple[Rank, ...] = tuple(map(Rank, "3456789TJQKA2"))

    def describe(self) -> str:
        return Message(
            self.name,
            "From low to high: {ranks}. Suits never matter.",
            ranks=self.ranks,
        )

    @hookimpl
    def card_order(self) -> tuple[Rank, ...]:
        return self.ranks


class Beat(Rule):
    """Play the top card's rank or a higher one. Any card goes on an empty pile."""

    @hookimpl
    def fits(self, rank: Rank, top: Rank, order: Mapping[Rank, int]) -> bool:
        return order[rank] >= order[top]


class Sets(Rule):
    """Several hand cards of one rank may be played together."""

    @hookimpl
    def allows_set(self, zone: str) -> bool | None:
        return True if zone == "hand" else None


class CourtBar(Rule):
    """J, Q, K and A may not go on a 3, 4, 5 or 6."""

    @hookimpl
    def veto_play(self, rank: Rank, top: Rank | None, wild: bool) -> str | None:
        return self.describe() if rank in COURTS and top in SMALL and not wild else None


class Pickup(Rule):
    """A player may take the pile instead of playing, and the turn passes."""

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [MoveKind("pickup", "Take the pile to hand.")]

    @hookimpl
    def offer_moves(self) -> Iterable[Move]:
        return [_PICKUP]

    @hookimpl
    def veto_move(self, verb: str, has_pile: bool) -> Refusal | None:
        if verb == "pickup" and not has_pile:
            return Refusal("empty-pile", "There is no pile to take.")
        return None

    @hookimpl
    def perform(self, move: Move) -> Iterable[Effect] | None:
        return [TakePile()] if move == _PICKUP else None

    @hookimpl
    def advise(self, verb: str) -> float | None:
        return -0.5 if verb == "pickup" else None
