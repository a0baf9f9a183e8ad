"""Trying one's luck with the top card of the stock."""

from collections.abc import Iterable

import attrs

from shedding import Message, Move, MoveKind, Refusal, Rule, hookimpl
from shedding.effects import Draw, Effect, Flip, TakePile

_FLIP, _DRAW = Move("flip"), Move("draw")


@attrs.frozen
class Stock(Rule):
    """A player may try the top card of the stock: only ``when_stuck``, or at any time;
    and with ``draw``, by way of the hand."""

    when_stuck: bool = True
    draw: bool = True

    def describe(self) -> str:
        when = Message("any-time", "whatever the hand")
        if self.when_stuck:
            when = Message("when-stuck", "with no fitting hand card")
        how = Message("flip", "straight onto the pile")
        if self.draw:
            how = Message("either", "by way of the hand or straight onto the pile")
        template = (
            "A player may try the top card of the stock, {when}, {how}. If it does not "
            "fit, the player keeps it and takes the pile."
        )
        return Message(self.name, template, when=when, how=how)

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
