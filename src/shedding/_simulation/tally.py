"""Counting the outcomes of games, and working out confidence intervals from them.

All counts are exact, so they add up to the same totals in whatever batches the games
were played. There are no more of them after a million games than after a thousand.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

import attrs

from shedding import Result
from shedding._simulation.reports import Difference, WinRate
from shedding.events import Event, Started

#: The quantile of the normal distribution for a 95% interval.
_Z = 1.959964


class PlayedGame(NamedTuple):
    """What is counted of one game."""

    #: The label of the bot at each seat.
    labels: Sequence[str]
    result: Result
    events: Sequence[Event]


@attrs.define
class Tally:
    """The counts of some games. Those that did not finish count only in ``games``."""

    games: int = 0
    #: How many deals had each number of finished games.
    deals: Counter[int] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    events: Counter[str] = attrs.Factory(Counter)
    #: The wins of the starter, of the seat after it, and so on.
    wins_from_starter: Counter[int] = attrs.Factory(Counter)
    #: How often a seat of each bot won on a side of each size.
    wins_by_side: Counter[tuple[str, int]] = attrs.Factory(Counter)

    # These count both for a seat, by its number, and for its bot, by its label.
    wins: Counter[int | str] = attrs.Factory(Counter)
    losses: Counter[int | str] = attrs.Factory(Counter)
    points: Counter[int | str] = attrs.Factory(Counter)
    scored: Counter[int | str] = attrs.Factory(Counter)

    @property
    def finished(self) -> int:
        return self.lengths.total()

    @property
    def moves(self) -> int:
        return sum(length * games for length, games in self.lengths.items())

    def add(self, other: Self) -> None:
        """Add the counts of other games."""
        self.games += other.games
        for name, counts in attrs.asdict(other, recurse=False).items():
            if isinstance(counts, Counter):
                getattr(self, name).update(counts)

    def add_deal(self, games: Sequence[PlayedGame]) -> None:
        """Count the games that were played on one deal."""
        finished = [game for game in games if game.result.finished]
        self.games += len(games)
        self.deals[len(finished)] += 1
        for game in finished:
            self._add_game(*game)

    def _add_game(
        self, labels: Sequence[str], result: Result, events: Sequence[Event]
    ) -> None:
        self.lengths[result.moves] += 1
        self.events.update(event.type for event in events)

        starter = next((e.seat for e in events if isinstance(e, Started)), None) or 0
        for seat in result.winners:
            self.wins.update([seat, labels[seat]])
            self.wins_by_side[labels[seat], len(result.winners)] += 1
            self.wins_from_starter[(seat - starter) % len(labels)] += 1
        if result.loser is not None:
            self.losses.update([result.loser, labels[result.loser]])
        for seat, score in enumerate(result.scores or ()):
            self.points.update({seat: score, labels[seat]: score})
            self.scored.update([seat, labels[seat]])

    def mean_score(self, scorer: int | str) -> float:
        return self.points[scorer] / self.scored[scorer]

    def rate(self, count: int, seats: int = 1) -> WinRate:
        """Turn a count for some seats into a rate for one seat in a finished game."""
        return self._win_rate(count, Fraction(count, seats))

    def share_of_wins(self, label: str) -> WinRate:
        """Return a bot's share of the wins, where a side's seats share one win."""
        share = Fraction(0)
        for (winner, side), wins in self.wins_by_side.items():
            if winner == label:
                share += Fraction(wins, side)
        return self._win_rate(self.wins[label], share)

    def _win_rate(self, wins: int, amount: Fraction) -> WinRate:
        if not self.finished:
            return WinRate(0, 0.0, 0.0, 1.0)
        rate = float(amount / self.finished)

        # The games on one deal may all end alike, so the trials are the deals. Deals
        # with fewer finished games weigh less: this is Kish's effective sample size.
        squares = sum(games**2 * deals for games, deals in self.deals.items())
        return WinRate(wins, rate, *_wilson(rate, self.finished**2 / squares))


class Ratio(NamedTuple):
    """What one deal adds to a mean: an amount, out of so many."""

    amount: int
    out_of: int


@attrs.define
class PairedMeans:
    """One figure under two rulesets, measured on the same deals.

    Each deal gives four whole numbers: A's ratio, and then B's. The difference and its
    interval follow from their sums, and from the sums of their products.
    """

    sums: Counter[int] = attrs.Factory(Counter)
    products: Counter[tuple[int, int]] = attrs.Factory(Counter)
    #: How many deals counted under ruleset "a" and under ruleset "b".
    deals: Counter[str] = attrs.Factory(Counter)

    def add(self, other: Self) -> None:
        self.sums.update(other.sums)
        self.products.update(other.products)
        self.deals.update(other.deals)

    def add_deal(self, a: Ratio, b: Ratio) -> None:
        numbers = (*a, *b)
        for i, number in enumerate(numbers):
            self.sums[i] += number
            for j, other in enumerate(numbers):
                self.products[i, j] += number * other
        self.deals["a"] += a.out_of > 0
        self.deals["b"] += b.out_of > 0

    def difference(self, *, share: bool) -> Difference | None:
        """Estimate B's mean less A's. ``share`` says that they are shares of games."""
        deals = min(self.deals["a"], self.deals["b"])
        if deals < 2:
            return None
        amount_a, count_a, amount_b, count_b = (self.sums[i] for i in range(4))
        a, b = amount_a / count_a, amount_b / count_b

        # The delta method: the slopes say how far each number moves the difference.
        slopes = -1 / count_a, a / count_a, 1 / count_b, -b / count_b
        spread = sum(slopes[i] * slopes[j] * n for (i, j), n in self.products.items())
        variance = max(spread, 0) * deals / (deals - 1)
        margin = _student(deals - 1) * math.sqrt(variance)

        # What never happened may only be rare, so add Wilson's margin for no cases.
        if share:
            margin = math.hypot(margin, _Z**2 / (deals + _Z**2))
        return Difference(a, b, b - a, b - a - margin, b - a + margin)


@attrs.define
class PairedTally:
    """The counts of two rulesets that were played on the same deals."""

    a: Tally = attrs.Factory(Tally)
    b: Tally = attrs.Factory(Tally)
    length: PairedMeans = attrs.Factory(PairedMeans)
    starter_edge: PairedMeans = attrs.Factory(PairedMeans)
    unfinished: PairedMeans = attrs.Factory(PairedMeans)

    def add(self, other: Self) -> None:
        for name, counts in attrs.asdict(other, recurse=False).items():
            getattr(self, name).add(counts)

    def add_deal(self, a: Tally, b: Tally, seats: int) -> None:
        self.a.add(a)
        self.b.add(b)
        self.length.add_deal(Ratio(a.moves, a.finished), Ratio(b.moves, b.finished))
        self.starter_edge.add_deal(_starter_edge(a, seats), _starter_edge(b, seats))
        self.unfinished.add_deal(
            Ratio(a.games - a.finished, a.games), Ratio(b.games - b.finished, b.games)
        )


def _starter_edge(tally: Tally, seats: int) -> Ratio:
    """Return the starter's wins less an average seat's, scaled to whole numbers."""
    wins = tally.wins_from_starter
    return Ratio(seats * wins[0] - wins.total(), seats * tally.finished)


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
