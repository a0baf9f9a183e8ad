"""The players, the deck and the deal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from shedding import STANDARD_DECK, Card, Rule, RulesError, hookimpl


def between(lowest: int, highest: int, *, or_none: bool = False) -> Any:
    """Make a validator for a whole number in a range."""

    def validate(rule: Rule, field: "attrs.Attribute[int]", value: object) -> None:
        if value not in range(lowest, highest + 1) and not (or_none and value is None):
            raise RulesError(f"{field.name} must be from {lowest} to {highest}.")

    return validate


@attrs.frozen
class Players(Rule):
    """From {fewest} to {most} may play, as far as the cards go round."""

    fewest: int = attrs.field(default=2, validator=between(2, 32))
    most: int = attrs.field(default=11, validator=between(2, 32))

    @hookimpl
    def player_counts(self) -> Sequence[int]:
        return range(self.fewest, self.most + 1)


@attrs.frozen
class Deck(Rule):
    """Ordinary decks of 52 cards. With ``decks=None``, five or more players use two."""

    decks: int | None = attrs.field(default=1, validator=between(1, 8, or_none=True))

    def describe(self) -> str:
        if self.decks is None:
            return "One deck of 52 cards serves up to four players; more use two."
        amount = "one deck" if self.decks == 1 else f"{self.decks} decks"
        return f"The game uses {amount} of 52 cards."

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return STANDARD_DECK

    @hookimpl
    def deck_count(self, players: int) -> int:
        return self.decks or (1 if players <= 4 else 2)


@attrs.frozen
class Deal(Rule):
    """Each seat gets {down} cards face down, {up} face up on them, and {hand} in hand.
    The rest are the stock."""

    hand: int = attrs.field(default=3, validator=between(1, 200))
    up: int = attrs.field(default=3, validator=between(0, 200))
    down: int = attrs.field(default=3, validator=between(0, 200))

    @hookimpl
    def deal_size(self, zone: str) -> int | None:
        return {"hand": self.hand, "up": self.up, "down": self.down}.get(zone)


@attrs.frozen
class DealHands(Rule):
    """Each seat gets {hand} cards in hand. The rest are the stock."""

    name = "deal"

    hand: int = attrs.field(default=5, validator=between(1, 200))

    @hookimpl
    def deal_size(self, zone: str) -> int | None:
        return self.hand if zone == "hand" else None


class Refill(Rule):
    """While there is a stock, a player at once makes the hand up to its dealt size."""

    @hookimpl
    def refill_size(self, dealt: Mapping[str, int]) -> int:
        return dealt["hand"]
