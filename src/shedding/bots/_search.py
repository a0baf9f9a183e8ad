"""The bot that tries its moves out in games sampled from its view."""

import math
import random
import time
from collections.abc import Callable, Sequence

import attrs

from shedding import Move, Result, Ruleset, SheddingError, View
from shedding._model.checks import whole_number
from shedding._words import quote
from shedding.bots._base import SeededBot
from shedding.bots._greedy import cost, preferences

_MOST_CANDIDATES = 8
_PLAYOUT_MOVES = 300
_CARELESSNESS = 0.05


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
    dropped. In a playout, every seat picks at random now and then, and otherwise
    sheds its lowest cards.

    >>> game = position("mukava", "4C 10S", "KD", pile="3H")
    >>> bots.Search(seed=1, budget=50)(game.view(0))
    <Move play 10S>
    """

    #: About how many playouts it spends on a move.
    budget: int = attrs.field(default=300, converter=_budget, kw_only=True)
    #: The time that it spends on a move, in place of the budget. Its choices then
    #: depend on the machine, and not on the seed alone.
    seconds: float | None = attrs.field(default=None, converter=_seconds, kw_only=True)

    def __repr__(self) -> str:
        limit = f"seconds={self.seconds}" if self.seconds else f"budget={self.budget}"
        return f"Search(seed={self.seed}, {limit})"

    def _choose(self, view: View, moves: Sequence[Move]) -> Move:
        rng, policy = self._rng, _policy(view.rules, self._rng)
        wins = dict.fromkeys(_candidates(view, preferences(view, moves, rng)), 0.0)
        rounds = math.ceil(math.log2(len(wins)))
        while len(wins) > 1:
            end = time.monotonic() + (self.seconds or math.inf) / rounds
            for _ in range(
                10**9 if self.seconds else self.budget // (rounds * len(wins))
            ):
                if time.monotonic() > end:
                    break
                game = view.sample(rng.getrandbits(64))
                for move in wins:
                    trial = game.copy()
                    trial.play(move, view.seat)
                    result = trial.playout(choose=policy, max_moves=_PLAYOUT_MOVES)
                    wins[move] += _reward(result, view)
            better = sorted(wins, key=wins.__getitem__, reverse=True)
            wins = {move: wins[move] for move in better[: (len(wins) + 1) // 2]}
        return next(iter(wins))


def _candidates(view: View, moves: Sequence[Move]) -> list[Move]:
    """Keep the first few moves that differ in more than irrelevant suits."""
    distinct: dict[object, Move] = {}
    for move in moves:
        ranks = move.verb, move.choice, *[card.rank for card in move.cards]
        distinct.setdefault(move if view.rules.suits_matter else ranks, move)
    return list(distinct.values())[:_MOST_CANDIDATES]


def _policy(rules: Ruleset, rng: random.Random) -> Callable[[Sequence[Move]], Move]:
    costs: dict[object, float] = {}

    def known_cost(move: Move) -> float:
        key = move.cards if move.verb == "play" else move.verb
        if key not in costs:
            costs[key] = cost(rules, move)
        return costs[key]

    def choose(moves: Sequence[Move]) -> Move:
        if rng.random() < _CARELESSNESS:
            return rng.choice(moves)
        return min(moves, key=known_cost)

    return choose


def _reward(result: Result, view: View) -> float:
    """Rate an outcome for the view's seat, from 1 for first place to 0 for last."""
    if view.seat in result.order:
        return 1 - result.order.index(view.seat) / (view.players - 1)
    return 0 if result.winner is not None else 1 / view.players
