"""The bot that tries its moves out in games sampled from its view."""

import math
import time
from collections.abc import Sequence

import attrs

from shedding import Move, SheddingError, View
from shedding._model.checks import whole_number
from shedding._words import quote
from shedding.bots._base import SeededBot
from shedding.bots._evidence import Evidence
from shedding.bots._greedy import cheapest, is_forced
from shedding.bots._playouts import playouts_for
from shedding.bots._rating import Rater

#: A move that costs this much more than the best at first sight is not tried.
_HOPELESS = 60
#: So many standard errors are enough to drop a move, or to settle on it.
_SURE = 1.0
#: A difference in the chance of winning that is not worth finding.
_TRIFLE = 0.02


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
    :meth:`View.sample <shedding.View.sample>`, and those that fall behind are dropped.
    It plays for its side and for the score, and leaves the move that :class:`Greedy`
    would make only for one that has done better than luck would explain.

    >>> game = position("mukava", "4C 10S", "KD", pile="3H")
    >>> bots.Search(seed=1, budget=50)(game.view(0))
    <Move play 10S>
    """

    #: About the most playouts that it spends on a move. A long one counts as several.
    #: Where there is more to weigh than ranks, it plays them out with care, and every
    #: five moves count as one.
    budget: int = attrs.field(default=300, converter=_budget, kw_only=True)
    #: The most time that it spends on a move, in place of the budget. Its choices then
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
        least, favourite = rated[0]
        rivals = {
            move: Evidence(expected=-0.02 - (cost - least) / 500)
            for cost, move in rated[1 : playouts.most_moves]
            if cost < least + _HOPELESS
        }
        at_first, work = len(rivals), 0.0
        while not _is_settled(rivals):
            sample = view.sample(rng.getrandbits(64))
            base, *others = playouts.outcomes(sample, [favourite, *rivals])
            for evidence, outcome in zip(rivals.values(), others, strict=True):
                evidence.add(outcome.reward - base.reward)
            work += base.work + sum(outcome.work for outcome in others)
            if self.seconds:
                spent = (time.monotonic() - started) / self.seconds
            else:
                spent = work / self.budget
            rivals = _contenders(rivals, math.ceil(at_first * (1 - 1.2 * spent)))
            if spent >= 1:
                break
        return next((move for move in rivals if rivals[move].lead > 0), favourite)


def _contenders(rivals: dict[Move, Evidence], most: int) -> dict[Move, Evidence]:
    """Keep the best few moves that could still come first, best first."""
    ranked = sorted(rivals.items(), key=lambda pair: -pair[1].lead)[: max(most, 1)]
    bar = max(ranked[0][1].lead, 0)
    return {move: e for move, e in ranked if e.lead + _SURE * e.doubt > bar}


def _is_settled(rivals: dict[Move, Evidence]) -> bool:
    """Tell whether more playouts would be unlikely to change much."""
    if len(rivals) == 1 and all(e.lead > _SURE * e.doubt for e in rivals.values()):
        return True
    return all(evidence.doubt < _TRIFLE for evidence in rivals.values())
