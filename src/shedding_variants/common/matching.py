"""Matching the suit or the rank, as in Crazy Eights and Uno."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from shedding import (
    Message,
    Move,
    MoveKind,
    Rank,
    Rule,
    Suit,
    View,
    hookimpl,
)
from shedding.effects import (
    Announce,
    Ask,
    Effect,
    Remember,
)

TURN_UP = Message("turn-up", "turned up {cards} to start the pile")


class Match(Rule):
    """Play one card of the top card's rank or suit, or of a suit that is named."""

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
