"""Exchanging hand cards for up cards before play."""

import math
from collections.abc import Iterable

from shedding import Message, Move, MoveKind, Rule, RulesError, Table, View, hookimpl
from shedding.effects import Announce, Ask, Effect, Transfer

_MOST_SWAPS = 20_000
_KEEP = Move("keep")


class Swap(Rule):
    """Before play, each seat may exchange any hand cards with its own up cards."""

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [
            MoveKind("keep", "Keep the cards as they were dealt.", phase="swap"),
            MoveKind(
                "up",
                "Name all the cards to lie face up, from your hand and up cards, "
                "changing at least one.",
                cards=True,
                phase="swap",
            ),
        ]

    @hookimpl
    def after_deal(self, table: Table) -> Iterable[Effect]:
        seats = []
        for seat in table.seats_after(table.dealer):
            hand, up = table.size("hand", seat), table.size("up", seat)
            if up:
                seats.append(seat)
            if math.comb(hand + up, up) > _MOST_SWAPS:
                raise RulesError(
                    f"{hand} hand and {up} up cards make over {_MOST_SWAPS:,} swaps. "
                    "Deal fewer, or leave out the swap."
                )
        return [Ask("swap", seats)]

    @hookimpl
    def offer_moves(self, phase: str, table: Table) -> Iterable[Move] | None:
        if phase != "swap":
            return None
        up = table.cards("up")
        swaps = Move.combinations("up", up + table.cards("hand"), len(up))
        return [_KEEP, *[move for move in swaps if move.cards != up]]

    @hookimpl
    def perform(self, move: Move, table: Table) -> Iterable[Effect] | None:
        if move.verb == "keep":
            return [Announce(Message("kept", "kept the cards as dealt"))]
        if move.verb != "up":
            return None
        raised, lowered = list(table.cards("up")), []
        for card in move.cards:
            if card in raised:
                raised.remove(card)
            else:
                lowered.append(card)
        return [
            Transfer("up", "hand", raised, purpose="swap"),
            Transfer("hand", "up", lowered, purpose="swap"),
        ]

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        if verb not in ("keep", "up"):
            return None
        # The up cards are played last, when there is least choice: lay the best there.
        order, wild = view.rules.order, view.rules.wild_ranks
        up = move.cards or view.known("up")
        return sum([0.3 if c.rank in wild else (1 + order[c.rank]) / 100 for c in up])
