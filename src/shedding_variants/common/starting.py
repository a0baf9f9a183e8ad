"""Who starts, and with what."""

from collections.abc import Mapping

from shedding import Rank, Rule, Table, hookimpl


def lowest(table: Table, zone: str, seat: int, order: Mapping[Rank, int]) -> int:
    """Return the height of the lowest card in a zone; an empty one is above all."""
    return min((order[c.rank] for c in table.cards(zone, seat)), default=len(order))


class LowestStarts(Rule):
    """The seat with the lowest card in hand starts, after any swap. A tie goes to the
    first seat after the dealer."""

    name = "starter"

    @hookimpl
    def starter(self, order: Mapping[Rank, int], table: Table) -> int:
        seats = table.seats_after(table.dealer)
        return min(seats, key=lambda seat: lowest(table, "hand", seat, order))


class FirstSeatStarts(Rule):
    """The seat after the dealer starts."""

    name = "starter"

    @hookimpl
    def starter(self, table: Table) -> int:
        return (table.dealer + 1) % table.players


class OpenOne(Rule):
    """The opening is exactly one card."""

    @hookimpl
    def veto_play(self, phase: str, count: int) -> str | None:
        return self.describe() if phase == "opening" and count > 1 else None
