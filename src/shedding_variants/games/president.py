"""President, after the facts given at pagat.com."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from shedding import (
    Message,
    Move,
    MoveKind,
    Result,
    Rule,
    RulesError,
    Ruleset,
    Table,
    Variant,
    hookimpl,
)
from shedding.effects import Ask, Effect, GiveTurn, Remember, Transfer
from shedding_variants import features
from shedding_variants.common.beating import Order, Sets
from shedding_variants.common.dealing import DealAll, Deck, FirstSeatStarts, Players
from shedding_variants.common.ending import LastLoses
from shedding_variants.common.parameters import number
from shedding_variants.common.tricks import Climb, Tricks
from shedding_variants.house.combinations import SuitedRuns
from shedding_variants.house.teams import Teams


@attrs.frozen
class Exchange(Rule):
    """After a hand, its loser hands the President their highest card. The President
    returns any card, and leads."""

    last_order: tuple[int, ...] = attrs.field(
        default=(),
        metadata={"help": "The last hand's finishing order, outside a match."},
    )
    cards: int = number(1, 1, 3, "Cards between the first and the last.", optional=True)

    def describe(self) -> str:
        if self.cards == 1:
            return super().describe()
        return Message(
            self.name,
            "After a hand, its loser hands the President their highest {count:cards}, "
            "and each next pair trades one fewer. The better placed return as many, "
            "and the President leads.",
            count=self.cards,
        )

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if features.SIDES in features.provided(ruleset):
            return (
                "Sides win and lose together, so there is no President. Leave it out."
            )
        return None

    def _trades(self, order: Sequence[int]) -> dict[int, tuple[int, int]]:
        """Map each seat that gets cards to the seat that pays them, and how many."""
        trades = {}
        for place in range(min(self.cards, len(order) // 2)):
            winner, loser = order[place], order[-1 - place]
            trades[winner] = loser, self.cards - place
        return trades

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        text = "Return as many cards as you were handed."
        return [MoveKind("give", text, cards=True, phase="exchange")]

    @hookimpl
    def after_deal(self, previous: Result | None, table: Table) -> Iterable[Effect]:
        order = self.last_order
        if previous and len(previous.order) == table.players:
            order = previous.order
            yield Remember("last-order", order)
        if not order:
            return
        if sorted(order) != list(range(table.players)):
            seats = table.players
            raise RulesError(f"last_order must name each of the {seats} seats once.")
        trades = self._trades(order)
        for winner, (loser, count) in trades.items():
            hand = table.cards("hand", loser)
            best = sorted(hand, key=lambda card: -table.order[card.rank])[:count]
            yield Transfer(
                "hand", "hand", best, seat=loser, to=winner, purpose="exchange"
            )
        yield Ask("exchange", list(trades))
        yield GiveTurn(order[0])

    @hookimpl
    def offer_moves(
        self, phase: str, seat: int, memory: Mapping[str, Any], table: Table
    ) -> Iterable[Move] | None:
        trades = self._trades(memory.get("last-order", self.last_order))
        if phase != "exchange" or seat not in trades:
            return None
        _, count = trades[seat]
        return Move.combinations("give", table.cards("hand"), count)

    @hookimpl
    def perform(
        self, move: Move, seat: int, memory: Mapping[str, Any]
    ) -> Iterable[Effect] | None:
        if move.verb != "give":
            return None
        loser, _ = self._trades(memory.get("last-order", self.last_order))[seat]
        return [Transfer("hand", "hand", move.cards, to=loser, purpose="exchange")]

    @hookimpl
    def after_play(self, phase: str) -> Iterable[Effect] | None:
        return [Remember("last-order", None)] if phase == "opening" else None


class TeamsWithoutExchange(Teams):
    # Partners win and lose together, so no one player is the President or the loser.
    name = "teams"
    replaces = (*Teams.replaces, "exchange")


PRESIDENT = Variant(
    "president",
    [
        Players(4, 7),
        Deck(),
        Order(),
        DealAll(),
        FirstSeatStarts(),
        Climb(),
        Sets(),
        Tricks(),
        Exchange(),
        LastLoses(),
    ],
    summary="Climb with sets or pass. The finishing order ranks the players.",
    house_rules=[SuitedRuns(), TeamsWithoutExchange()],
)
