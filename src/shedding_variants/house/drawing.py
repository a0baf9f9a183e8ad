"""House rules on drawing from the stock."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from shedding import Message, Move, MoveKind, Rank, Rule, Table, hookimpl
from shedding.effects import Draw, Effect, Remember, Skip, TakeStock
from shedding_variants.common.parameters import OfRank, Ranks, as_ranks, ranks_help
from shedding_variants.common.tricks import PASSED


@attrs.frozen
class DrawTwo(OfRank):
    """Each {rank} makes the next seat draw two cards and miss its turn."""

    rank: Ranks = attrs.field(
        default=Rank.TWO,
        converter=as_ranks,
        metadata=ranks_help("The ranks that do it."),
    )
    stack: bool = attrs.field(
        default=True, metadata={"help": "Whether the sum can be passed on."}
    )

    def describe(self) -> str:
        if not self.stack:
            return super().describe()
        template = "{rule} That seat may instead add another, and pass the sum on."
        return Message(self.name, template, rule=super().describe())

    @hookimpl
    def after_play(
        self,
        ranks: tuple[Rank, ...],
        last: bool,
        seat: int,
        memory: Mapping[str, Any],
        table: Table,
    ) -> Iterable[Effect] | None:
        if not self.among(ranks):
            return None
        owed = memory.get("owed", 0) + 2 * self.among(ranks)
        if self.stack and not last:
            return [Remember("owed", owed)]
        return [
            TakeStock(owed, seat=table.next_seat(seat)),
            Skip(),
            Remember("owed", None),
        ]

    @hookimpl
    def veto_play(self, rank: Rank, memory: Mapping[str, Any]) -> str | None:
        if "owed" not in memory or rank in self.ranks:
            return None
        template = "You must draw {count:cards}, or pass them on."
        return Message("cards-owed", template, count=memory["owed"])

    @hookimpl
    def perform(self, verb: str, memory: Mapping[str, Any]) -> Iterable[Effect] | None:
        if "owed" in memory and verb in ("draw", "pass", "pickup"):
            return [TakeStock(memory["owed"]), Remember("owed", None)]
        return None

    @hookimpl
    def after_move(
        self, has_pile: bool, seat: int, memory: Mapping[str, Any], table: Table
    ) -> Iterable[Effect] | None:
        if has_pile or "owed" not in memory:
            return None
        # The pile has gone, and with it the chance to pass the sum on or to pick up.
        drawn = TakeStock(memory["owed"], seat=table.next_seat(seat))
        return [drawn, Skip(), Remember("owed", None)]

    @hookimpl
    def notes(self, memory: Mapping[str, Any]) -> Iterable[str]:
        if "owed" in memory:
            yield Message("owed", "{count:cards} to draw", count=memory["owed"])


class DrawUntilFit(Rule):
    """A draw goes on until a card fits."""

    @hookimpl
    def after_move(self, verb: str) -> Iterable[Effect] | None:
        return [TakeStock(until="fits")] if verb == "draw" else None


class PlayDrawn(Rule):
    """After drawing a card, a player may play it if it fits, or else passes."""

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [
            MoveKind("pass", "Pass after a draw, or if you can neither draw nor play.")
        ]

    @hookimpl
    def offer_moves(self, drawn: bool) -> Iterable[Move] | None:
        return [Move("pass")] if drawn else None

    @hookimpl
    def veto_move(self, verb: str, drawn: bool) -> str | None:
        return self.describe() if drawn and verb == "draw" else None

    @hookimpl
    def perform(
        self, move: Move, drawn: bool, memory: Mapping[str, Any]
    ) -> Iterable[Effect] | None:
        if move == Move("draw") and "owed" not in memory:
            return [Draw()]
        return [PASSED] if drawn and move.verb == "pass" else None
