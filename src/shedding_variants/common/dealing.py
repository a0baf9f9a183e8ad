"""The players, the deck, the deal, and who starts."""

from collections.abc import Iterable, Mapping, Sequence

import attrs

from shedding import STANDARD_DECK, Card, Message, Rank, Rule, Ruleset, Table, hookimpl
from shedding_variants import features
from shedding_variants.common.parameters import number

_DECK_RANKS = tuple(map(Rank, "23456789TJQKA"))


@attrs.frozen
class Players(Rule):
    """From {fewest} to {most} may play, as far as the cards go round."""

    fewest: int = number(2, 2, 32, "The fewest players.")
    most: int = number(11, 2, 32, "The most players.")

    @hookimpl
    def player_counts(self) -> Sequence[int]:
        return range(self.fewest, self.most + 1)


@attrs.frozen
class Deck(Rule):
    """Ordinary decks, from the rank ``lowest`` up to the ace. With ``decks=None``, five
    or more players use two."""

    decks: int | None = number(
        1, 1, 8, "How many decks; else as the players need.", or_none=True
    )
    lowest: Rank = attrs.field(
        default=Rank.TWO,
        converter=Rank,
        metadata={"optional": True, "help": "The lowest rank in the deck."},
    )

    @lowest.validator
    def _check_lowest(self, _: object, lowest: Rank) -> None:
        if lowest not in _DECK_RANKS:
            raise ValueError("lowest must be a rank from 2 to A.")

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks that the deck has, from ``lowest`` up to the ace."""
        return _DECK_RANKS[_DECK_RANKS.index(self.lowest) :]

    def describe(self) -> str:
        cards = Message("whole-deck", "52 cards")
        if self.lowest != Rank.TWO:
            cards = Message(
                "short-deck",
                "{count} cards, from the {lowest:rank} up to the ace",
                count=4 * len(self.ranks),
                lowest=self.lowest,
            )
        if self.decks is None:
            template = "Up to four players use one deck of {cards}. More use two."
        elif self.decks == 1:
            template = "The game uses one deck of {cards}."
        else:
            template = "The game uses {decks:number} decks of {cards}."
        return Message(self.name, template, decks=self.decks, cards=cards)

    @hookimpl
    def deck_cards(self) -> Iterable[Card]:
        return [card for card in STANDARD_DECK if card.rank in self.ranks]

    @hookimpl
    def deck_count(self, players: int) -> int:
        if self.decks is not None:
            return self.decks
        return 1 if players <= 4 else 2


@attrs.frozen
class Deal(Rule):
    """Each player gets {down} cards face down, {up} face up on them, and {hand} in
    hand. The rest are the stock."""

    hand: int = number(3, 1, 200, "Cards in hand.")
    up: int = number(3, 0, 200, "Cards face up.")
    down: int = number(3, 0, 200, "Cards face down.")

    def problem_in(self, ruleset: Ruleset) -> str | None:
        zones = [zone.name for zone in ruleset.zones]
        for zone, cards in ("up", self.up), ("down", self.down):
            if cards and zone not in zones:
                return Message(
                    "missing-zone",
                    "It deals cards to the zone {zone}, which this table lacks. "
                    "Deal none there, or keep the rule that adds the zone.",
                    zone=zone,
                )
        return None

    @hookimpl
    def deal_size(self, zone: str) -> int | None:
        return {"hand": self.hand, "up": self.up, "down": self.down}.get(zone)


@attrs.frozen
class DealHands(Rule):
    """Each player gets {hand} cards in hand. The rest are the stock."""

    name = "deal"

    hand: int = number(5, 1, 200, "Cards in hand.")

    @hookimpl
    def deal_size(self, zone: str) -> int | None:
        return self.hand if zone == "hand" else None


class DealAll(Rule):
    """All the cards are dealt."""

    name = "deal"

    @hookimpl
    def deal_size(
        self, zone: str, seat: int, players: int, deck_size: int
    ) -> int | None:
        if zone != "hand":
            return None
        # The cards that do not divide evenly go to the first seats.
        share, left_over = divmod(deck_size, players)
        return share + 1 if seat < left_over else share


class Refill(Rule):
    """While there is a stock, players draw from it at once to keep their hands as large
    as they were dealt."""

    provides = (features.STOCK,)

    @hookimpl
    def refill_size(self, dealt: Mapping[str, int]) -> int:
        return dealt["hand"]


def lowest(table: Table, zone: str, seat: int, order: Mapping[Rank, int]) -> int:
    """Return the height of the lowest card in a zone; an empty one is above all."""
    return min((order[c.rank] for c in table.cards(zone, seat)), default=len(order))


class LowestStarts(Rule):
    """The player with the lowest card in hand starts, after any swap. A tie goes to the
    first player after the dealer."""

    name = "starter"

    @hookimpl
    def starter(self, order: Mapping[Rank, int], table: Table) -> int:
        seats = table.seats_after(table.dealer)
        return min(seats, key=lambda seat: lowest(table, "hand", seat, order))


class FirstSeatStarts(Rule):
    """The player after the dealer starts."""

    name = "starter"

    @hookimpl
    def starter(self, table: Table) -> int:
        return (table.dealer + 1) % table.players


class OpenOne(Rule):
    """The first play is exactly one card."""

    @hookimpl
    def veto_play(self, phase: str, count: int) -> str | None:
        return self.describe() if phase == "opening" and count > 1 else None
