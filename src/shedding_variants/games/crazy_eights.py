"""Crazy Eights, after the facts given at pagat.com."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from shedding import Move, MoveKind, Rank, Rule, Suit, Table, Variant, hookimpl
from shedding.effects import Announce, Ask, Effect, End, Remember, Shuffle, Transfer
from shedding_variants.common.dealing import Deck, Players, between
from shedding_variants.common.ending import FirstWins
from shedding_variants.common.starting import FirstSeatStarts
from shedding_variants.common.stock import Stock


@attrs.frozen
class Deal(Rule):
    """The hands are dealt, and one card of the stock is turned up to start the pile."""

    hand: int | None = attrs.field(
        default=None, validator=between(1, 200, or_none=True)
    )

    @hookimpl
    def deal_size(self, zone: str, players: int) -> int | None:
        return (self.hand or (7 if players == 2 else 5)) if zone == "hand" else None

    @hookimpl
    def after_deal(self) -> Iterable[Effect]:
        return [Transfer("stock", "pile", 1)]


class Match(Rule):
    """Play one card of the top card's rank or suit, or of a suit that is named."""

    @hookimpl
    def fits(
        self,
        rank: Rank,
        suit: Suit,
        top: Rank,
        top_suit: Suit,
        memory: Mapping[str, Any],
    ) -> bool:
        return rank == top or suit == memory.get("suit", top_suit)


class Eights(Rule):
    """An 8 goes on anything, and its player names the suit to follow. If the first
    card turned up is an 8, the dealer names it."""

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return rank == Rank.EIGHT or None

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [MoveKind("suit", "Name the suit.", choices=Suit, phase="suit")]

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect]:
        # The deal's own effect has yet to turn this card up.
        return [Ask("suit") for c in table.cards("stock")[:1] if c.rank == Rank.EIGHT]

    @hookimpl
    def after_play(self, rank: Rank) -> Iterable[Effect]:
        return [Remember("suit", None), *[Ask("suit")] * (rank == Rank.EIGHT)]

    @hookimpl
    def offer_moves(self) -> Iterable[Move]:
        return [Move("suit", choice=suit) for suit in Suit]

    @hookimpl
    def perform(self, move: Move) -> Iterable[Effect] | None:
        if move.verb != "suit":
            return None
        suit = Suit(str(move.choice))
        return [Remember("suit", suit), Announce(f"named {move.choice}")]


class DrawOrPass(Rule):
    """A player may always draw one card, which ends the turn. An empty stock is remade
    from the pile below its top card. With nothing to draw or play, pass. A full round
    of passes ends the game, and the cheapest hand wins."""

    def conflicts_with(self, other: Rule) -> str | None:
        return "they differ on what a draw is." if isinstance(other, Stock) else None

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind("draw", "Draw one card, if there is any.")
        yield MoveKind("pass", "Pass, if you can neither draw nor play.")

    @hookimpl
    def offer_moves(self, has_stock: bool, can_play: bool, table: Table) -> list[Move]:
        if has_stock or len(table.cards("pile")) > 1:
            return [Move("draw")]
        return [] if can_play else [Move("pass")]

    @hookimpl
    def after_play(self) -> Iterable[Effect]:
        return [Remember("passes", None)]

    @hookimpl
    def perform(
        self, verb: str, has_stock: bool, memory: Mapping[str, Any], table: Table
    ) -> Iterable[Effect] | None:
        if verb == "draw":
            below = () if has_stock else table.cards("pile")[:-1]
            remake = [Transfer("pile", "stock", below), Shuffle()] if below else []
            return [*remake, Transfer("stock", "hand", 1)]
        if verb != "pass":
            return None
        passes = memory.get("passes", 0) + 1
        if passes < len(table.active):
            return [Announce("passed"), Remember("passes", passes)]
        (best, seat), (second, _), *_ = sorted(
            (_cost(table, s), s) for s in table.active
        )
        return [Announce("passed"), End("blocked", seat if best < second else None)]


def _cost(table: Table, seat: int) -> int:
    ranks = [card.rank for card in table.cards("hand", seat)]
    special = {Rank.EIGHT: 50, Rank.ACE: 1}
    return sum(special.get(r) or (int(r) if r.isdigit() else 10) for r in ranks)


class Penalties(Rule):
    """Cards left in hand cost: an 8 50, a picture 10, an ace 1, others their pips."""

    @hookimpl
    def score(self, seat: int, table: Table) -> int:
        return _cost(table, seat)


CRAZY_EIGHTS = Variant(
    "crazy-eights",
    [
        *(Players(2, 7), Deck(), Deal(), FirstSeatStarts()),
        *(Match(), Eights(), DrawOrPass(), FirstWins(), Penalties()),
    ],
    summary="Match the suit or the rank; eights are wild. First out wins.",
)
