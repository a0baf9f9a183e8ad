"""When a game is over."""

from shedding import Rule, Ruleset, Table, hookimpl
from shedding_variants import features


class FirstWins(Rule):
    """The first player with no cards left wins, and the game ends."""

    @hookimpl
    def is_over(self) -> bool:
        return True


class LastLoses(Rule):
    """Play goes on until only one player holds cards, and that player loses."""

    replaces = ("first-wins",)
    provides = (features.PLACES,)

    def problem_in(self, ruleset: Ruleset) -> str | None:
        if features.SIDES in features.provided(ruleset):
            return (
                "Sides win and lose together here, so no one player can be the loser."
            )
        return None

    @hookimpl
    def is_over(self, table: Table) -> bool:
        return len(table.active) <= 1
