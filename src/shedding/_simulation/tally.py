"""Counting the outcomes of games, and working out confidence intervals from them.

The counts take no more memory after a million games than after a thousand.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from shedding import Result
from shedding._simulation.reports import Difference, WinRate

#: The quantile of the normal distribution for a 95% interval.
_Z = 1.959964


class Outcome(NamedTuple):
    """What is counted of one game."""

    #: The label of the bot at each seat.
    labels: Sequence[str]
    starter: int
    result: Result
    events: Counter[str]


#: The games that were played on one deal with one ruleset.
Deal = Sequence[Outcome]


class Tally:
    """The counts of one ruleset's games. Unfinished ones count only in ``games``."""

    def __init__(self) -> None:
        self.games = self.finished = 0
        self.lengths, self.events = Counter[int](), Counter[str]()
        #: The wins of the starter, of the seat after it, and so on.
        self.wins_from_starter = Counter[int]()
        #: Each bot's wins, where the seats of a side share one.
        self.shares = defaultdict[str, Fraction](Fraction)
        # These count both for a seat, by its number, and for its bot, by its label.
        self.wins, self.losses = Counter[int | str](), Counter[int | str]()
        self.points, self.scored = Counter[int | str](), Counter[int | str]()
        #: The sum of the squares of each deal's number of finished games.
        self._squares = 0

    def add(self, deal: Deal) -> None:
        finished = _finished(deal)
        self.games += len(deal)
        self.finished += len(finished)
        self._squares += len(finished) ** 2
        for labels, starter, result, events in finished:
            self.lengths[result.moves] += 1
            self.events.update(events)
            for seat in result.winners:
                self.wins.update([seat, labels[seat]])
                self.shares[labels[seat]] += Fraction(1, len(result.winners))
                self.wins_from_starter[(seat - starter) % len(labels)] += 1
            if result.loser is not None:
                self.losses.update([result.loser, labels[result.loser]])
            for seat, score in enumerate(result.scores or ()):
                self.points.update({seat: score, labels[seat]: score})
                self.scored.update([seat, labels[seat]])

    def mean_score(self, scorer: int | str) -> float:
        return self.points[scorer] / self.scored[scorer]

    def rate(self, wins: int, worth: Fraction | None = None) -> WinRate:
        """Turn wins into a rate. Wins that are shared have a lower ``worth``."""
        if not self.finished:
            return WinRate(0, 0.0, 0.0, 1.0)
        rate = float((wins if worth is None else worth) / self.finished)
        # The games on one deal may all end alike, so the trials are the deals. Deals
        # with fewer finished games weigh less: this is Kish's effective sample size.
        return WinRate(wins, rate, *_wilson(rate, self.finished**2 / self._squares))


class PairedMeans:
    """One figure under two rulesets, measured on the same deals.

    :param measure: Gives what a deal adds to the mean: an amount, out of so many games.
    """

    def __init__(self, measure: Callable[[Deal], tuple[float, int]]) -> None:
        self._measure = measure
        # Each deal gives four numbers, two for A and two for B. The difference and its
        # interval follow from their sums, and from the sums of their products.
        self._sums = [0.0] * 4
        self._products = defaultdict[tuple[int, int], float](float)
        self._deals_a = self._deals_b = 0

    def add(self, a: Deal, b: Deal) -> None:
        numbers = *self._measure(a), *self._measure(b)
        for i, number in enumerate(numbers):
            self._sums[i] += number
            for j, other in enumerate(numbers):
                self._products[i, j] += number * other
        self._deals_a += numbers[1] > 0
        self._deals_b += numbers[3] > 0

    def difference(self, *, share: bool) -> Difference | None:
        """Estimate B's mean less A's. ``share`` says that they are shares of games."""
        deals = min(self._deals_a, self._deals_b)
        if deals < 2:
            return None
        amount_a, games_a, amount_b, games_b = self._sums
        a, b = amount_a / games_a, amount_b / games_b

        # The delta method: the slopes say how far each number moves the difference.
        slopes = -1 / games_a, a / games_a, 1 / games_b, -b / games_b
        spread = sum(slopes[i] * slopes[j] * n for (i, j), n in self._products.items())
        variance = max(spread, 0) * deals / (deals - 1)
        margin = _student(deals - 1) * math.sqrt(variance)

        # What never happened may only be rare, so add Wilson's margin for no cases.
        if share:
            margin = math.hypot(margin, _Z**2 / (deals + _Z**2))
        return Difference(a, b, b - a, b - a - margin, b - a + margin)


def length(deal: Deal) -> tuple[float, int]:
    moves = [game.result.moves for game in _finished(deal)]
    return sum(moves), len(moves)


def starter_edge(deal: Deal) -> tuple[float, int]:
    edges = [
        (starter in result.winners) - len(result.winners) / len(labels)
        for labels, starter, result, _ in _finished(deal)
    ]
    return sum(edges), len(edges)


def unfinished(deal: Deal) -> tuple[float, int]:
    return len(deal) - len(_finished(deal)), len(deal)


def _finished(deal: Deal) -> Deal:
    return [game for game in deal if game.result.finished]


def _wilson(rate: float, trials: float) -> tuple[float, float]:
    """Return Wilson's 95% interval for a rate."""
    weight = _Z**2 / trials
    middle = (rate + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight)
    low, high = max(middle - margin, 0.0), min(middle + margin, 1.0)
    # Rounding could leave a rate of 0 or 1 just outside.
    return min(low, rate), max(high, rate)


def _student(freedom: int) -> float:
    """Return the quantile of Student's t for a 95% interval, to within 1%."""
    few = {1: 12.706, 2: 4.303, 3: 3.182}
    return few.get(freedom) or _Z + 2.372 / freedom + 2.823 / freedom**2
