"""House rules on what a seat may do instead of playing."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any, TypeAlias

import attrs

from shedding import Move, MoveKind, Rule, hookimpl
from shedding.effects import Draw, Effect, TakeStock
from shedding_variants import features
from shedding_variants.common.beating import Stock
from shedding_variants.common.tricks import PASSED

Effects: TypeAlias = Iterable[Effect] | None

_DRAW, _PASS = Move("draw"), Move("pass")


class MustPlay(Rule):
    """Nobody may take the pile while a card that they can see fits."""

    needs = (features.PICKUP,)

    @hookimpl
    def veto_move(self, verb: str, can_play: bool) -> str | None:
        return self.describe() if verb == "pickup" and can_play else None


class MustPlayNotDraw(Rule):
    """Nobody may draw while a card of theirs fits."""

    name = "must-play"
    needs = (features.DRAW,)

    @hookimpl
    def veto_move(self, verb: str, can_play: bool) -> str | None:
        return self.describe() if verb == "draw" and can_play else None


@attrs.frozen
class TryStock(Stock):
    """The stock may be tried even when a hand card fits."""

    replaces = ("stock",)
    needs = (features.STOCK, features.PICKUP)

    when_stuck: bool = attrs.field(default=False, init=False, repr=False)
    draw: bool = attrs.field(default=True, init=False, repr=False)


class DrawUntilFit(Rule):
    """A player who draws goes on drawing until a card fits."""

    needs = (features.DRAW,)

    @hookimpl(wrapper=True)
    def perform(
        self, verb: str, memory: Mapping[str, Any]
    ) -> Generator[None, Effects, Effects]:
        effects = yield
        # A draw that pays a penalty takes only what is owed.
        if verb != "draw" or "owed" in memory:
            return effects
        return [*(effects or ()), TakeStock(until="fits")]


class PlayDrawn(Rule):
    """After drawing a card, a player may play it if it fits, or else passes."""

    needs = (features.DRAW,)

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        text = "Pass after a draw, or if you can neither draw nor play."
        return [MoveKind("pass", text)]

    @hookimpl
    def offer_moves(self, drawn: bool) -> Iterable[Move] | None:
        return [_PASS] if drawn else None

    @hookimpl
    def veto_move(self, verb: str, drawn: bool) -> str | None:
        return self.describe() if drawn and verb == "draw" else None

    @hookimpl
    def perform(self, move: Move, drawn: bool) -> Effects:
        if move == _DRAW:
            return [Draw()]
        return [PASSED] if drawn and move == _PASS else None
