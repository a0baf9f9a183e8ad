"""The two, the ten, and four of a kind."""

import attrs

from shedding import Rank, Rule, hookimpl


@attrs.frozen
class Two(Rule):
    """A two goes on anything, and anything goes on it. With ``again``, its player
    takes another turn."""

    again: bool = True

    def describe(self) -> str:
        if self.again:
            return (
                "A two goes on anything. Then the same player takes a new turn, "
                "and any card goes on the two."
            )
        return (
            "A two goes on anything. Then the turn passes, "
            "and any card goes on the two."
        )

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank == Rank.TWO else None

    @hookimpl
    def fits(self, top: Rank) -> bool | None:
        return True if top == Rank.TWO else None

    @hookimpl
    def goes_again(self, rank: Rank) -> bool | None:
        return True if self.again and rank == Rank.TWO else None


class Ten(Rule):
    """A ten goes on anything and burns the pile, itself included. Its player starts
    the new pile."""

    @hookimpl
    def is_wild(self, rank: Rank) -> bool | None:
        return True if rank == Rank.TEN else None

    @hookimpl
    def burns(self, rank: Rank) -> bool | None:
        return True if rank == Rank.TEN else None


class FourBurns(Rule):
    """Four cards of one rank in a row burn the pile, whoever played them. The player
    who completes them starts the new pile."""

    @hookimpl
    def burns(self, run: int) -> bool | None:
        return True if run >= 4 else None
