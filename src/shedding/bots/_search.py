"""The search bot, which plays its moves out in games sampled from its view."""

import math
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from shedding import Game, Move, Result, RulesError, SheddingError, View
from shedding._model.checks import whole_number
from shedding._words import quote
from shedding.bots._base import SeededBot, any_time_verbs, race_phases
from shedding.bots._greedy import (
    NO_GAIN,
    Rater,
    answers_in_kind,
    cards_left,
    is_forced,
    rank_costs,
)

#: A move that costs so much more than greedy's choice is not played out.
_HOPELESS = 60
#: A difference in the chance of winning that is too small to look for.
_NEGLIGIBLE = 0.02
#: The standard error of a move's gain before any playout.
_PRIOR_ERROR = 0.1
#: The variance assumed of a gain, so that a few playouts that agree prove little.
_PRIOR_VARIANCE = 0.25


def _checked_budget(budget: int) -> int:
    return whole_number(budget, "The budget", 1, 10**9)


def _checked_seconds(seconds: float | None) -> float | None:
    if seconds is None or (type(seconds) in (int, float) and 0 < seconds <= 3600):
        return seconds
    raise SheddingError(f"seconds must be above 0, up to 3600, not {quote(seconds)}.")


@attrs.frozen(repr=False)
class Search(SeededBot):
    """Information-set Monte Carlo: makes the move that wins most in sampled games.

    Its most promising moves are played out in the same games from
    :meth:`View.sample <shedding.View.sample>`, and those that fall behind are dropped.
    It plays for its side and for the score. It makes the move that :class:`Greedy`
    would make, unless another has done better than luck would explain.

    >>> game = position("mukava", "4C 10S", "KD", pile="3H")
    >>> bots.Search(seed=1, budget=50)(game.view(0))
    <Move play 10S>
    """

    #: Roughly how many playouts it may spend on a move. A long one counts as several.
    #: In a game where more than ranks matter, playouts are slower, and every five of
    #: their moves count as one playout.
    budget: int = attrs.field(default=300, converter=_checked_budget, kw_only=True)
    #: The most time that it spends on a move, in place of the budget. Its choices then
    #: depend on the machine, and not on the seed alone.
    seconds: float | None = attrs.field(
        default=None, converter=_checked_seconds, kw_only=True
    )

    def __repr__(self) -> str:
        limit = f"seconds={self.seconds}" if self.seconds else f"budget={self.budget}"
        return f"Search(seed={self.seed}, {limit})"

    def _choose(self, view: View, moves: Sequence[Move]) -> Move | None:
        if is_forced(view, moves):
            return moves[0]
        started = time.monotonic()
        rater, playouts = Rater(self._rng), _playouts_for(view, self._rng)
        if view.seat not in view.waiting and rater.cheapest(view, moves) is None:
            return None

        # Greedy's choice is the favourite, and its next few choices are the rivals.
        rated = sorted(rater.costs(view, moves), key=lambda pair: pair[0])
        least, favourite = rated[0]
        rivals = {
            move: Estimate(prior=-0.02 - (cost - least) / 500)
            for cost, move in rated[1 : playouts.MOST_MOVES]
            if cost < least + _HOPELESS
        }

        # Play them all out in each sample. Fewer are kept as the budget is spent.
        rivals_at_first, work, spent = len(rivals), 0.0, 0.0
        while spent < 1 and not _is_settled(rivals):
            sample = view.sample(self._rng.getrandbits(64))
            base, *others = playouts.outcomes(sample, [favourite, *rivals])
            for estimate, outcome in zip(rivals.values(), others, strict=True):
                estimate.add(outcome.reward - base.reward)
            work += base.work + sum(outcome.work for outcome in others)
            if self.seconds:
                spent = (time.monotonic() - started) / self.seconds
            else:
                spent = work / self.budget
            rivals = _best(rivals, math.ceil(rivals_at_first * (1 - 1.2 * spent)))

        for move, estimate in rivals.items():
            if estimate.gain > 0:
                return move
        return favourite


@attrs.define
class Estimate:
    """How much better than the favourite a move is, judging by the playouts so far."""

    #: The gain that was expected before any playout.
    _prior: float
    _samples: int = 0
    _total: float = 0
    _squares: float = 0
    #: The best guess at the true gain, and its standard error.
    gain: float = attrs.field(init=False, default=-math.inf)
    error: float = attrs.field(init=False, default=_PRIOR_ERROR)

    def add(self, gain: float) -> None:
        """Take in the gain in one more sample."""
        self._samples += 1
        self._total += gain
        self._squares += gain * gain
        spread = self._squares - self._total**2 / self._samples
        variance = (spread + 2 * _PRIOR_VARIANCE) / (self._samples + 1)

        # Average the prior and the samples, each weighted by its precision.
        precision = 1 / _PRIOR_ERROR**2 + self._samples / variance
        self.gain = (self._prior / _PRIOR_ERROR**2 + self._total / variance) / precision
        self.error = precision**-0.5


def _best(rivals: dict[Move, Estimate], most: int) -> dict[Move, Estimate]:
    """Keep the best few moves that could still come first, best first."""
    ranked = sorted(rivals.items(), key=lambda pair: -pair[1].gain)[: max(most, 1)]
    to_beat = max(ranked[0][1].gain, 0)
    return {move: e for move, e in ranked if e.gain + e.error > to_beat}


def _is_settled(rivals: dict[Move, Estimate]) -> bool:
    """Tell whether more playouts would be unlikely to change the choice."""
    estimates = list(rivals.values())
    if len(estimates) == 1 and estimates[0].gain > estimates[0].error:
        return True
    return all(estimate.error < _NEGLIGIBLE for estimate in estimates)


class Outcome(NamedTuple):
    """What a playout came to for the seat, and how much of the budget it took."""

    reward: float
    work: float


class QuickPlayouts:
    """Playouts in which every seat sheds its lowest cards, with a few random moves."""

    #: How many moves there is time to compare.
    MOST_MOVES = 8
    _LONGEST = 200
    #: A playout of more moves than this counts as more than one.
    _USUAL_LENGTH = 30
    #: Among more legal moves than this, one is picked at random.
    _MOST_RATED = 200

    def __init__(self, view: View, rng: random.Random) -> None:
        self._view, self._rng = view, rng
        self._costs: dict[object, float] = {}

    def outcomes(self, sample: Game, moves: Sequence[Move]) -> list[Outcome]:
        """Play each move out in a sample."""
        outcomes = []
        for move in moves:
            game = sample.copy()
            game.play(move, self._view.seat)
            result = game.playout(choose=self._choose, max_moves=self._LONGEST)
            work = max((result.moves - sample.move_number) / self._USUAL_LENGTH, 1)
            outcomes.append(Outcome(_reward(result, self._view), work))
        return outcomes

    def _choose(self, moves: Sequence[Move]) -> Move:
        if len(moves) > self._MOST_RATED or self._rng.random() < 0.03:
            return self._rng.choice(moves)
        return min(moves, key=self._cached_cost)

    def _cached_cost(self, move: Move) -> float:
        key = move.cards if move.verb == "play" else move.verb
        if key not in self._costs:
            self._costs[key] = self._cost(move)
        return self._costs[key]

    def _cost(self, move: Move) -> float:
        if move.verb == "play":
            return rank_costs(self._view.rules, [move])[0]
        # A playout makes no views, so the rules advise from the searcher's view.
        try:
            return NO_GAIN - self._view.advice(move)
        except RulesError:  # The rule expects a view in which the move is legal.
            return NO_GAIN


class GreedyPlayouts:
    """Playouts in which every seat plays as the greedy bot does, from its own view."""

    MOST_MOVES = 4
    _LONGEST = 120
    #: So many of these moves take about as long as a whole quick playout.
    _MOVES_PER_PLAYOUT = 5

    def __init__(self, view: View, rng: random.Random) -> None:
        self._view, self._rng = view, rng
        # The searcher's hand is the same in every sample, so its plan is kept.
        self._own_rater = Rater(rng)

    def outcomes(self, sample: Game, moves: Sequence[Move]) -> list[Outcome]:
        """Play each move out in a sample."""
        view, outcomes = self._view, []
        raters = [Rater(self._rng) for _ in range(view.players)]
        raters[view.seat or 0] = self._own_rater
        for move in moves:
            game = sample.copy()
            game.play(move, view.seat)
            self._play_on(game, raters)
            work = (game.move_number - view.move_number + 3) / self._MOVES_PER_PLAYOUT
            outcomes.append(Outcome(_prospects(game.view(view.seat)), work))
        return outcomes

    def _play_on(self, game: Game, raters: list[Rater]) -> None:
        """Play until the game ends, the searcher is out, or the playout is too long."""
        for _ in range(self._LONGEST):
            if game.over:
                return
            moves = game.distinct_moves()
            move = moves[0] if len(moves) == 1 else None
            if len(moves) > 1:
                view = game.view(game.turn)
                if self._view.seat in view.out:
                    return
                move = raters[game.turn].cheapest(view, moves)
            game.play(move or game.default_move())


def _playouts_for(view: View, rng: random.Random) -> QuickPlayouts | GreedyPlayouts:
    """Choose quick playouts if the ranks of a play are all that there is to weigh."""
    rules, players = view.rules, view.players
    if (
        rules.suits_matter
        or rules.has_combinations
        or race_phases(rules, players)
        or any_time_verbs(rules, players)
        or view.offers
        or answers_in_kind(view)
    ):
        return GreedyPlayouts(view, rng)
    return QuickPlayouts(view, rng)


def _prospects(view: View) -> float:
    """Rate a game for the view's seat, whether it is over or not."""
    # The cards that are left tell a narrow win or loss from a clear one.
    seat, left = view.seat or 0, cards_left(view)
    side = seat, *view.partners
    opposing = [count for other, count in enumerate(left) if other not in side] or [0]
    lead = sum(opposing) / len(opposing) - min(left[member] for member in side)
    margin = lead / (abs(lead) + 6)

    if view.result and view.result.finished:
        return _reward(view.result, view) + margin / 2
    if seat in view.out:
        return _place_reward(view.out.index(seat), view.players) + margin / 2
    return 1 / view.players + margin


def _reward(result: Result, view: View) -> float:
    """Rate a result for the view's seat, by its side, its place and its score."""
    seat, reward = view.seat or 0, 0.0
    if seat in result.winners:
        reward = 1
    elif seat in result.order:
        reward = _place_reward(result.order.index(seat), view.players)
    elif not result.winners:
        reward = 1 / view.players

    if result.scores:
        lead = result.scores[seat] - sum(result.scores) / view.players
        if view.rules.scoring.low_wins:
            lead = -lead
        reward += lead / (abs(lead) + 10) / 4
    return reward


def _place_reward(place: int, players: int) -> float:
    return 1 if place == 0 else 0.4 * (1 - place / (players - 1))
