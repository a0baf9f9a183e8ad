"""When a game is over."""

from shedding import Rule, Table, hookimpl


class FirstWins(Rule):
    """The first player with no cards left wins, and the game ends."""

    @hookimpl
    def is_over(self) -> bool:
        return True


class LastLoses(Rule):
    """Play goes on until only one player holds cards, and that player loses."""

    replaces = ("first-wins",)

    @hookimpl
    def is_over(self, table: Table) -> bool:
        return len(table.active) <= 1
