"""The difference between two rulesets, measured deal by deal."""

import itertools
import math
from collections import Counter
from typing import NamedTuple

import attrs

from shedding._simulation.comparison import Difference
from shedding._simulation.tally import Z


class Ratio(NamedTuple):
    """What one deal adds to a mean: an amount, out of so many."""

    amount: int
    out_of: int


@attrs.define
class Pairs:
    """Sums over the deals, from which one figure's difference and interval follow.

    A deal gives four whole numbers: A's ratio, then B's. Their sums and the sums of
    their products add up exactly, in whatever batches the games were played.
    """

    sums: Counter[int] = attrs.Factory(Counter)
    products: Counter[tuple[int, int]] = attrs.Factory(Counter)
    #: How many deals counted under ruleset "a" and under ruleset "b".
    deals: Counter[str] = attrs.Factory(Counter)

    def add_deal(self, a: Ratio, b: Ratio) -> None:
        numbers = dict(enumerate((*a, *b)))
        self.sums.update(numbers)
        for i, j in itertools.product(numbers, repeat=2):
            self.products[i, j] += numbers[i] * numbers[j]
        self.deals.update(a=int(a.out_of > 0), b=int(b.out_of > 0))

    def add(self, other: "Pairs") -> None:
        self.sums.update(other.sums)
        self.products.update(other.products)
        self.deals.update(other.deals)

    def difference(self, *, share: bool) -> Difference | None:
        """Estimate B's mean less A's. ``share`` says that they are shares of games."""
        deals = min(self.deals["a"], self.deals["b"])
        if deals < 2:
            return None
        amount_a, count_a, amount_b, count_b = (self.sums[i] for i in range(4))
        a, b = amount_a / count_a, amount_b / count_b
        # The delta method: how far each of a deal's numbers moves the difference.
        pull = -1 / count_a, a / count_a, 1 / count_b, -b / count_b
        spread = sum(pull[i] * pull[j] * n for (i, j), n in self.products.items())
        reach = _student(deals - 1) * math.sqrt(max(spread, 0) * deals / (deals - 1))
        if share:
            # What never happened may still be rare, by as much as Wilson allows.
            reach = math.hypot(reach, Z**2 / (deals + Z**2))
        return Difference(a, b, b - a, b - a - reach, b - a + reach)


def _student(freedom: int) -> float:
    """Return the quantile of Student's t for a 95% interval, to within 1%."""
    few = {1: 12.706, 2: 4.303, 3: 3.182}
    return few.get(freedom) or Z + 2.372 / freedom + 2.823 / freedom**2
