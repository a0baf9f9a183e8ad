"""The bot that tries its moves out in games sampled from its view."""

import math
import statistics
import time
from collections.abc import Sequence

import attrs

from shedding import Move, SheddingError, View
from shedding._model.checks import whole_number
from shedding._words import quote
from shedding.bots._base import SeededBot
from shedding.bots._greedy import cheapest, is_forced
from shedding.bots._playouts import QuickPlayouts, playouts_for
from shedding.bots._rating import Rater

#: A move that costs this much more than the best at first sight is not tried.
_HOPELESS = 60
#: By how many standard errors a move must beat the one that looked best.
_DOUBT = 0.7


def _budget(budget: int) -> int:
    return whole_number(budget, "The budget", 1, 10**9)


def _seconds(seconds: float | None) -> float | None:
    if seconds is None or (type(seconds) in (int, float) and 0 < seconds <= 3600):
        return seconds
    raise SheddingError(f"seconds must be above 0, up to 3600, not {quote(seconds)}.")


@attrs.frozen(repr=False)
class Search(SeededBot):
    """Information-set Monte Carlo: makes the move that wins most in sampled games.

    Its most promising moves are played out in the same games from
    :meth:`View.sample <shedding.View.sample>`, and after each round the worse half are
    dropped. It plays for its side and for the score, and leaves the move that
    :class:`Greedy` would make only for one that has done clearly better.

    >>> game = position("mukava", "4C 10S", "KD", pile="3H")
    >>> bots.Search(seed=1, budget=50)(game.view(0))
    <Move play 10S>
    """

    #: About how many playouts it spends on a move. A long one counts as several.
    #: Where there is more to weigh than ranks, it plays them out with care, and every
    #: four moves count as one.
    budget: int = attrs.field(default=300, converter=_budget, kw_only=True)
    #: The time that it spends on a move, in place of the budget. Its choices then
    #: depend on the machine, and not on the seed alone.
    seconds: float | None = attrs.field(default=None, converter=_seconds, kw_only=True)

    def __repr__(self) -> str:
        limit = f"seconds={self.seconds}" if self.seconds else f"budget={self.budget}"
        return f"Search(seed={self.seed}, {limit})"

    def _choose(self, view: View, moves: Sequence[Move]) -> Move | None:
        if is_forced(view, moves):
            return moves[0]
        rng, started = self._rng, time.monotonic()
        rater, playouts = Rater(rng), playouts_for(view, rng)
        if view.seat not in view.waiting and not cheapest(view, moves, rater, rng):
            return None
        rated = sorted(rater.costs(view, moves), key=lambda pair: pair[0])
        most = 8 if isinstance(playouts, QuickPlayouts) else 4
        least, favourite = rated[0]
        rivals = [move for cost, move in rated[1:most] if cost < least + _HOPELESS]
        # For each rival, how much better than the favourite it did in each sample.
        leads: dict[Move, list[float]] = {move: [] for move in rivals}
        rounds, work = len(rivals).bit_length(), 0.0

        def spent() -> float:
            if self.seconds:
                return (time.monotonic() - started) / self.seconds
            return work / self.budget

        for done in range(1, rounds + 1):
            while rivals and spent() < done / rounds:
                sample = view.sample(rng.getrandbits(64))
                base, *others = playouts.outcomes(sample, [favourite, *rivals])
                work += base.work + sum(outcome.work for outcome in others)
                for move, outcome in zip(rivals, others, strict=True):
                    leads[move].append(outcome.reward - base.reward)
                rivals = [move for move in rivals if not _is_beaten(leads[move])]
            rivals.sort(key=lambda move: -_sure_lead(leads[move]))
            del rivals[max(len(rivals) // 2, 1) :]
        return rivals[0] if rivals and _sure_lead(leads[rivals[0]]) > 0 else favourite


def _sure_lead(leads: list[float], doubt: float = _DOUBT) -> float:
    """Return the mean of some leads, less the part that may well be luck."""
    if len(leads) < 3:
        return -math.inf
    mean = statistics.fmean(leads)
    variance = sum((lead - mean) ** 2 for lead in leads) / (len(leads) - 1)
    return mean - doubt * math.sqrt(variance / len(leads))


def _is_beaten(leads: list[float]) -> bool:
    """Tell, at every tenth sample, whether a move is past catching up."""
    return len(leads) % 10 == 0 and _sure_lead(leads, doubt=-1.3) <= 0
