"""Counts that add up exactly, in whatever batches the games were played."""

import math
from collections import Counter
from collections.abc import Hashable

import attrs

from shedding._simulation.report import WinRate

Z = 1.959964  # The normal quantile for a 95% interval.


@attrs.frozen
class Place:
    """Counts the wins of the seat that is so far after the starter."""

    after_starter: int


@attrs.frozen
class Loss:
    """Counts the losses of a bot or a seat, as its name or number counts its wins."""

    loser: str | int


@attrs.define
class Tally:
    """Whole numbers only, and no more of them for more games."""

    games: int = 0
    lengths: Counter[int] = attrs.Factory(Counter)
    events: Counter[str] = attrs.Factory(Counter)
    #: How many deals had so many finished games.
    deals: Counter[int] = attrs.Factory(Counter)
    #: How many deals gave a winner (a bot, a seat) so many wins in so many games.
    wins: Counter[tuple[Hashable, int, int]] = attrs.Factory(Counter)
    #: The sum of the scores of each bot and seat, and how many scores each had.
    points: Counter[Hashable] = attrs.Factory(Counter)
    scored: Counter[Hashable] = attrs.Factory(Counter)
    #: The starter's wins times the number of seats, less the wins of all the seats.
    starter_lead: int = 0

    @property
    def finished(self) -> int:
        return self.lengths.total()

    @property
    def moves(self) -> int:
        return sum(length * games for length, games in self.lengths.items())

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.starter_lead += other.starter_lead
        self.lengths.update(other.lengths)
        self.events.update(other.events)
        self.deals.update(other.deals)
        self.wins.update(other.wins)
        self.points.update(other.points)
        self.scored.update(other.scored)

    def mean_score(self, scorer: Hashable) -> float:
        return self.points[scorer] / max(self.scored[scorer], 1)

    def add_deal(self, finished: int, wins: Counter[Hashable]) -> None:
        self.deals[finished] += 1
        self.wins.update((winner, won, finished) for winner, won in wins.items())

    def win_rate(self, winner: Hashable) -> WinRate:
        games = self.finished
        if not games:
            return WinRate(0, 0.0, 0.0, 1.0)
        rows = [(w, n, deals) for (k, w, n), deals in self.wins.items() if k == winner]
        wins = sum(w * deals for w, _, deals in rows)
        rate = wins / games
        # Games on one deal are not independent, so measure the spread between deals.
        spread = (
            sum(w * w * deals for w, _, deals in rows)
            - 2 * rate * sum(w * n * deals for w, n, deals in rows)
            + rate**2 * sum(n * n * deals for n, deals in self.deals.items())
        )
        independent = games * rate * (1 - rate)
        effective = games * independent / spread if spread > independent > 0 else games
        return WinRate(wins, rate, *_wilson(rate, effective))


def _wilson(rate: float, games: float) -> tuple[float, float]:
    pull = Z**2 / games
    middle = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull)
    return min(rate, max(middle - reach, 0.0)), max(rate, min(middle + reach, 1.0))
