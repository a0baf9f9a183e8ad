"""The rules of a recipe, ready to be asked about a table of any size."""

from shedding._model.checks import MAX_PLAYERS, as_int
from shedding._model.errors import RulesError
from shedding._plugins.basics import Basics
from shedding._plugins.rule import Rule
from shedding._plugins.setup import Setup
from shedding._words import quote, span


class Rulebook:
    """Some rules, and the setup of each table that they can be dealt at."""

    def __init__(self, name: str, rules: tuple[Rule, ...], *, cached: bool) -> None:
        self.name, self.rules = name, rules
        self.basics = Basics(rules, cached=cached)
        every = tuple(range(2, MAX_PLAYERS + 1))
        counts = sorted(set(self.basics.hooks.player_counts.latest(None, every)))
        self.setups = {players: Setup(self.basics, players) for players in counts}
        self.player_counts = tuple(n for n in counts if not self.setups[n].obstacle)
        if not self.player_counts:
            reason = self.setups[counts[0]].obstacle if counts else "nobody may play"
            raise RulesError(f"{name} cannot be dealt: {reason}.")
        self.default_players = min(self.player_counts, key=lambda n: abs(n - 4))

    def setup(self, players: int | None) -> Setup:
        """Return the setup for so many players, or raise RulesError."""
        players = self.default_players if players is None else players
        setup = self.setups.get(as_int(players) or 0)
        if setup is None or setup.obstacle:
            reason = f": {setup.obstacle}" if setup else ""
            raise RulesError(
                f"{self.name} takes {span(self.player_counts)} players, "
                f"not {quote(players)}{reason}."
            )
        return setup
