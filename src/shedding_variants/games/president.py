"""President, after the facts given at pagat.com."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from shedding import Move, MoveKind, Rank, Rule, RulesError, Table, Variant, hookimpl
from shedding.effects import Announce, Ask, Effect, GiveTurn, Remember, Transfer
from shedding_variants.common.dealing import Deck, Players
from shedding_variants.common.ending import LastLoses
from shedding_variants.common.playing import Order, Sets
from shedding_variants.common.starting import FirstSeatStarts


class DealAll(Rule):
    """All the cards are dealt."""

    name = "deal"

    @hookimpl
    def deal_size(
        self, zone: str, seat: int, players: int, deck_size: int
    ) -> int | None:
        return len(range(seat, deck_size, players)) if zone == "hand" else None


class Climb(Rule):
    """Lead any set of one rank. Follow with as many, of a strictly higher rank."""

    name = "beat"

    @hookimpl
    def fits(
        self,
        rank: Rank,
        count: int,
        top: Rank,
        top_count: int,
        order: Mapping[Rank, int],
    ) -> bool:
        return count == top_count and order[rank] > order[top]


class Tricks(Rule):
    """A player may pass instead of following, and may still play later. When all the
    others have passed, the last to play leads, or the next seat if they are out."""

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [MoveKind("pass", "Pass, unless it is your lead.")]

    @hookimpl
    def offer_moves(self, has_pile: bool) -> Iterable[Move] | None:
        return [Move("pass")] if has_pile else None

    @hookimpl
    def after_play(self, seat: int) -> Iterable[Effect]:
        return [Remember("winning", seat), Remember("passed", None)]

    @hookimpl
    def perform(
        self, verb: str, seat: int, memory: Mapping[str, Any]
    ) -> Iterable[Effect] | None:
        if verb != "pass":
            return None
        return [
            Announce("passed"),
            Remember("passed", (*memory.get("passed", ()), seat)),
        ]

    @hookimpl
    def after_move(self, memory: Mapping[str, Any], table: Table) -> Iterable[Effect]:
        if passed := memory.get("passed"):
            # A position need not say who played last: the seat before the passes did.
            before = (s for s in table.active if table.next_seat(s) == passed[0])
            winning = memory.get("winning", next(before, passed[0]))
            if set(table.active) <= {winning, *passed}:
                yield from (Transfer("pile", "discard"), GiveTurn(winning))
                yield from (Remember("winning", None), Remember("passed", None))


@attrs.frozen
class Exchange(Rule):
    """Given the last hand's finishing order, its loser hands the President their
    highest card. The President returns any card, and leads."""

    #: The ``order`` of the last hand's result; empty for a first hand.
    last_order: tuple[int, ...] = ()

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        text = "As President, return one card to the loser."
        return [MoveKind("give", text, cards=True, phase="exchange")]

    @hookimpl
    def after_deal(
        self, players: int, order: Mapping[Rank, int], table: Table
    ) -> Iterable[Effect]:
        if not self.last_order:
            return []
        if sorted(self.last_order) != list(range(players)):
            raise RulesError(f"last_order must name each of the {players} seats once.")
        president, loser = self.last_order[0], self.last_order[-1]
        best = max(table.cards("hand", loser), key=lambda card: order[card.rank])
        tribute = Transfer("hand", "hand", [best], seat=loser, to=president)
        return [tribute, Ask("exchange", [president]), GiveTurn(president)]

    @hookimpl
    def offer_moves(self, phase: str, table: Table) -> Iterable[Move] | None:
        if phase != "exchange" or not self.last_order:
            return None
        return [Move("give", [card]) for card in table.cards("hand")]

    @hookimpl
    def perform(self, move: Move) -> Iterable[Effect] | None:
        if move.verb != "give":
            return None
        return [Transfer("hand", "hand", move.cards, to=self.last_order[-1])]


PRESIDENT = Variant(
    "president",
    [
        *(Players(4, 7), Deck(), Order(), DealAll(), FirstSeatStarts()),
        *(Climb(), Sets(), Tricks(), Exchange(), LastLoses()),
    ],
    summary="Climb with sets or pass. The finishing order ranks the players.",
)
