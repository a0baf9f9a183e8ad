"""The bot that tries its moves out in games sampled from its view."""

import math
import random
from collections.abc import Callable, Sequence

import attrs

from shedding import Move, Result, Ruleset, View
from shedding._model.checks import whole_number
from shedding.bots._base import SeededBot
from shedding.bots._greedy import cost, preferences

_MOST_CANDIDATES = 8
_PLAYOUT_MOVES = 300
_CARELESSNESS = 0.05


def _budget(budget: int) -> int:
    return whole_number(budget, "The budget", 1, 10**9)


@attrs.frozen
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

    def _choose(self, view: View, moves: Sequence[Move]) -> Move:
        rng, policy = self._rng, _policy(view.rules, self._rng)
        wins = dict.fromkeys(_candidates(view, preferences(view, moves, rng)), 0.0)
        rounds = math.ceil(math.log2(len(wins)))
        while len(wins) > 1:
            for _ in range(self.budget // (rounds * len(wins))):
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
