"""Matching the suit or the rank, or else drawing, as in Crazy Eights and Uno."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from shedding import (
    Card,
    Message,
    Move,
    MoveKind,
    Rank,
    Rule,
    Suit,
    Table,
    View,
    hookimpl,
)
from shedding.effects import (
    Announce,
    Ask,
    Effect,
    End,
    Remember,
    Shuffle,
    TakeStock,
    Transfer,
)
from shedding_variants import features
from shedding_variants.common.beating import Stock
from shedding_variants.common.tricks import PASSED

TURN_UP = Message("turn-up", "turned up {cards} to start the pile")


class Match(Rule):
    """Play one card of the top card's rank or suit, or of a suit that is named."""

    main = True
    provides = (features.PILE, features.MATCHING, features.TURNS)

    #: What the game calls a suit. The one that is named is remembered under this key.
    word: ClassVar[str] = "suit"

    @hookimpl
    def fits(
        self,
        rank: Rank,
        suit: Suit,
        top: Rank,
        top_suit: Suit,
        memory: Mapping[str, Any],
    ) -> bool:
        return rank == top or suit == memory.get(self.word, top_suit)

    @hookimpl
    def notes(self, memory: Mapping[str, Any]) -> Iterable[str]:
        if self.word in memory:
            yield Message(
                "named", "The next card must be {suit:suit}", suit=memory[self.word]
            )

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        if verb != "play" or move.cards[-1].rank in view.rules.wild_ranks:
            return None
        return min(_length(move.cards[-1].suit, view), 6) / 10


def _length(suit: str | None, view: View) -> int:
    """Count the plain cards of a suit in a seat's hand."""
    wild = view.rules.wild_ranks
    return len([c for c in view.hand if c.suit == suit and c.rank not in wild])


class NameSuit(Rule):
    """Some ranks go on anything, and their player names the suit to follow."""

    #: The verb, the phase and the key in memory.
    word: ClassVar[str]
    wild: ClassVar[Sequence[str]]
    #: Each suit, by the word that names it.
    suits: ClassVar[Mapping[str, str]]
    help: ClassVar[str]

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank in self.wild else None

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        return [MoveKind(self.word, self.help, choices=self.suits, phase=self.word)]

    @hookimpl
    def after_play(self, rank: Rank, transparent: bool) -> Iterable[Effect] | None:
        if rank in self.wild:
            return [Remember(self.word, None), Ask(self.word)]
        return None if transparent else [Remember(self.word, None)]

    @hookimpl
    def offer_moves(self, phase: str) -> Iterable[Move] | None:
        if phase != self.word:
            return None
        return [Move(self.word, choice=name) for name in self.suits]

    @hookimpl
    def perform(self, move: Move) -> Iterable[Effect] | None:
        if move.verb != self.word:
            return None
        suit = self.suits[str(move.choice)]
        named = Message("named-suit", "named {suit:suit}", suit=suit)
        return [Remember(self.word, suit), Announce(named)]

    @hookimpl
    def advise(self, verb: str, move: Move, view: View) -> float | None:
        if verb != self.word:
            return None
        return (1 + _length(self.suits[str(move.choice)], view)) / 20


_RESTOCK = Message("restock", "made a new stock of {count:cards}")
_FEW_CARDS, _MOST_REMAKES = 26, 20


class DrawOrPass(Rule):
    """A player may always draw one card, which ends the turn. An empty stock is remade
    from the pile below its top card. With nothing to draw or play, pass. A full round
    of passes ends the game, and the cheapest hand wins."""

    provides = (features.STOCK, features.DRAW)

    def conflicts_with(self, other: Rule) -> str | None:
        return "they differ on what a draw is." if isinstance(other, Stock) else None

    def cost(self, card: Card) -> int:
        """Say what a card costs the seat that is left with it."""
        if card.rank == Rank.EIGHT:
            return 50
        if card.rank == Rank.ACE:
            return 1
        return int(card.rank) if card.rank.isdigit() else 10

    def cost_of_hand(self, table: Table, seat: int) -> int:
        return sum(map(self.cost, table.cards("hand", seat)))

    @hookimpl
    def move_kinds(self) -> Iterable[MoveKind]:
        yield MoveKind("draw", "Draw one card, if there is any.")
        yield MoveKind("pass", "Pass, if you can neither draw nor play.")

    @hookimpl
    def offer_moves(self, has_stock: bool, can_play: bool, table: Table) -> list[Move]:
        if has_stock or table.size("pile", most=2) > 1:
            return [Move("draw")]
        return [] if can_play else [Move("pass")]

    @hookimpl
    def restock(
        self, top: Rank | None, memory: Mapping[str, Any], table: Table
    ) -> Iterable[Effect]:
        yield from _remade(top, table)
        # With few cards left, forced plays and draws can pass them round for ever.
        few = table.size("pile") <= _FEW_CARDS
        if few and len(table.cards_in_play()) <= _FEW_CARDS:
            yield Remember("remade", memory.get("remade", 0) + 1)
            if memory.get("remade", 0) + 1 >= _MOST_REMAKES:
                yield self._blocked(table)

    @hookimpl
    def after_play(self) -> Iterable[Effect]:
        return [Remember("passes", None)]

    @hookimpl
    def perform(
        self, verb: str, memory: Mapping[str, Any], table: Table
    ) -> Iterable[Effect] | None:
        if verb == "draw":
            return [TakeStock()]
        if verb != "pass":
            return None
        passes = memory.get("passes", 0) + 1
        if passes < len(table.active):
            return [PASSED, Remember("passes", passes)]
        return [PASSED, self._blocked(table)]

    def _blocked(self, table: Table) -> End:
        costs = {seat: self.cost_of_hand(table, seat) for seat in table.active}
        cheapest = [seat for seat in costs if costs[seat] == min(costs.values())]
        return End("blocked", cheapest[0] if len(cheapest) == 1 else None)

    @hookimpl
    def after_move(self, verb: str) -> Iterable[Effect] | None:
        # One of the passes may have been that of the seat that has left.
        return [Remember("passes", None)] if verb == "resign" else None

    def formerly(self) -> Rule:
        return _FormerDrawOrPass() if type(self) is DrawOrPass else self

    @hookimpl
    def advise(self, verb: str) -> float | None:
        return -0.1 if verb in ("draw", "pass") else None


def _remade(top: Rank | None, table: Table) -> list[Effect]:
    """Remake the stock. The card that is played on stays, whatever lies above it."""
    spare = list(reversed(table.cards("pile")))
    if spare:
        spare.remove(next((card for card in spare if card.rank == top), spare[0]))
    return [Transfer("pile", "stock", spare[::-1], purpose=_RESTOCK), Shuffle()]


class _FormerDrawOrPass(DrawOrPass):
    """It counted the pass of a seat that had left, kept a transparent top card, and
    remade the stock without end."""

    name = "draw-or-pass"

    @hookimpl
    def restock(
        self, top: Rank | None, memory: Mapping[str, Any], table: Table
    ) -> Iterable[Effect]:
        return _remade(None, table)

    @hookimpl
    def after_move(self, verb: str) -> None:
        return None
