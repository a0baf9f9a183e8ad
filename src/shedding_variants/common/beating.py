"""Beating the pile or taking it, as in Mukava and its relatives."""

from collections.abc import Iterable, Mapping

import attrs

from shedding import (
    Message,
    Move,
    MoveKind,
    Rank,
    Refusal,
    Rule,
    Ruleset,
    hookimpl,
    new_move,
)
from shedding.effects import Draw, Effect, Flip, TakePile
from shedding_variants import features
from shedding_variants.common.ending import lacks_other_moves

COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE)
SMALL = (Rank.THREE, Rank.FOUR, Rank.FIVE, Rank.SIX)

_FLIP, _DRAW = Move("flip"), Move("draw")


@attrs.frozen
class Order(Rule):
    """The ranks from lowest to highest."""

    ranks: tuple[Rank, ...] = tuple(map(Rank, "3456789TJQKA2"))

    def describe(self) -> str:
        return Message(self.name, "From low to high: {ranks}.", ranks=self.ranks)

    @hookimpl
    def card_order(self) -> tuple[Rank, ...]:
        return self.ranks


class Beat(Rule):
    """Play the top card's rank or a higher one, unless the pile is empty."""

    main = True
    provides = (features.PILE, features.BEATING, features.TURNS)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        return lacks_other_moves(ruleset)

    @hookimpl
    def fits(self, rank: Rank, top: Rank, order: Mapping[Rank, int]) -> bool:
        return order[rank] >= order[top]


class Sets(Rule):
    """Several hand cards of one rank may be played together."""

    needs = ((features.PILE, features.BOUTS),)
    provides = (features.SETS,)

    @hookimpl
    def allows_set(self, zone: str) -> bool | None:
        return True if zone == "hand" else None


class CourtBar(Rule):
    """J, Q, K and A may not go on a 3, 4, 5 or 6."""

    needs = (features.PILE,)

    @hookimpl
    def veto_play(self, rank: Rank, top: Rank | None, wild: bool) -> str | None:
        if rank in COURTS and top in SMALL and not wild:
            return self.describe()
        return None


class Pickup(Rule):
    """A player may take the pile instead of playing, and the turn passes."""

    provides = (features.PICKUP,)

    @new_move("pickup", "Take the pile to hand.", label="Pick up")
    def pick_up(self) -> Iterable[Effect]:
        return [TakePile()]

    @hookimpl
    def veto_move(self, verb: str, has_pile: bool) -> Refusal | None:
        if verb == "pickup" and not has_pile:
            return Refusal("empty-pile", "There is no pile to take.")
        return None

    @hookimpl
    def advise(self, verb: str) -> float | None:
        return -0.5 if verb == "pickup" else None


@attrs.frozen
class Two(Rule):
    """A two goes on anything, and anything goes on it. With ``again``, its player
    takes another turn."""

    needs = (features.PILE,)

    again: bool = True

    def describe(self) -> str:
        if self.again:
            return (
                "A two goes on anything. Then the same player takes a new turn, "
                "and any card goes on the two."
            )
        return (
            "A two goes on anything. Then the turn passes, "
            "and any card goes on the two."
        )

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank == Rank.TWO else None

    @hookimpl
    def fits(self, top: Rank) -> bool | None:
        return True if top == Rank.TWO else None

    @hookimpl
    def goes_again(self, rank: Rank) -> bool | None:
        return True if self.again and rank == Rank.TWO else None


class Ten(Rule):
    """A ten goes on anything and burns the pile, itself included. Its player starts
    the new pile."""

    needs = (features.PILE,)
    provides = (features.BURNS,)

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank == Rank.TEN else None

    @hookimpl
    def burns(self, rank: Rank) -> bool | None:
        return True if rank == Rank.TEN else None


class FourBurns(Rule):
    """Four cards of one rank in a row burn the pile, whoever played them. The player
    who completes them starts the new pile."""

    needs = (features.PILE, (features.BEATING, features.MATCHING, features.SETS))
    provides = (features.BURNS, features.FOUR_BURNS)

    @hookimpl
    def burns(self, run: int) -> bool | None:
        return True if run >= 4 else None


@attrs.frozen
class Stock(Rule):
    """A player may try the top card of the stock. With ``when_stuck`` that is allowed
    only if no hand card fits. With ``draw`` the card may be taken to hand first."""

    when_stuck: bool = True
    draw: bool = True

    @property
    def provides(self) -> tuple[str, ...]:
        return (features.DRAW,) if self.draw else ()

    def describe(self) -> str:
        who = Message("any-time", "Any player")
        if self.when_stuck:
            who = Message("when-stuck", "A player with no card that fits")
        how = Message("flip", "turning it onto the pile")
        if self.draw:
            how = Message("either", "taking it to hand or turning it onto the pile")
        template = (
            "{who} may try the top card of the stock, by {how}. If it does not fit, "
            "the player keeps it and takes the pile."
        )
        return Message(self.name, template, who=who, how=how)

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind("flip", "Turn the top card of the stock onto the pile.")
        if self.draw:
            yield MoveKind("draw", "Take the top stock card, then play it or pick up.")

    @hookimpl
    def offer_moves(self, phase: str, drawn: bool, blind: int) -> Iterable[Move] | None:
        if drawn or blind or phase != "play":
            return None
        return [_FLIP, _DRAW] if self.draw else [_FLIP]

    @hookimpl
    def veto_move(
        self, verb: str, blind: int, has_stock: bool, can_play: bool
    ) -> Refusal | None:
        if verb not in ("flip", "draw") or blind:
            return None
        if not has_stock:
            return Refusal("empty-stock", "The stock is gone.")
        if self.when_stuck and can_play:
            return Refusal("card-fits", "You may try the stock only if no card fits.")
        return None

    @hookimpl
    def perform(self, move: Move) -> Iterable[Effect] | None:
        if move == _FLIP:
            return [Flip(otherwise=[TakePile()])]
        return [Draw()] if move == _DRAW else None

    @hookimpl
    def advise(self, verb: str) -> float | None:
        return 0.1 if verb in ("flip", "draw") else None
