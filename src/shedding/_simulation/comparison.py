"""What a comparison of two rulesets found."""

from typing import Any

import attrs

from shedding._simulation.report import Report
from shedding._words import printable


@attrs.frozen
class Difference:
    """One figure under two rulesets, with a 95% confidence interval for B less A."""

    #: The figure under ruleset A.
    a: float
    #: The figure under ruleset B.
    b: float
    #: B's figure less A's.
    change: float
    #: The bottom of the interval.
    low: float
    #: The top of the interval.
    high: float


@attrs.frozen(repr=False)
class Comparison:
    """Two rulesets on the same deals, from :func:`compare`. It prints as text.

    A difference is ``None`` if fewer than two deals of either ruleset count towards it.
    """

    #: The whole report of ruleset A.
    a: Report
    #: The whole report of ruleset B.
    b: Report
    #: The mean number of moves in a finished game.
    length: Difference | None
    #: The starter's share of wins in finished games, less that of an average seat.
    starter_edge: Difference | None
    #: The share of games that reached the cap on moves.
    unfinished: Difference | None

    def to_dict(self) -> dict[str, Any]:
        """Return the comparison as data ready for JSON."""
        return attrs.asdict(self) | {"a": self.a.to_dict(), "b": self.b.to_dict()}

    def __str__(self) -> str:
        a = self.a
        lines = [
            f"A: {a.rules}",
            f"B: {self.b.rules}",
            f"{a.games:,} games at each, {a.players} players, seed {a.seed}",
            "",
            f"{'':<16}{'A':>8}{'B':>8}   B less A, with a 95% interval",
            _row("Moves a game", self.length, ".1f"),
            _row("Starter's edge", self.starter_edge, ".1%"),
            _row("Unfinished", self.unfinished, ".1%"),
        ]
        return "\n".join(map(printable, lines))

    def __repr__(self) -> str:
        return f"<Comparison of {self.a.rules} with {self.b.rules}>"


def _row(label: str, found: Difference | None, form: str) -> str:
    if found is None:
        return f"{label:<16}too few games to tell"
    return (
        f"{label:<16}{found.a:>8{form}}{found.b:>8{form}}   "
        f"{found.change:+{form}} ({found.low:+{form}} to {found.high:+{form}})"
    )
