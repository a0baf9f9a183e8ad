"""The bot that plays as a sensible beginner does."""

import random
from collections.abc import Sequence

import attrs

from shedding import Move, View
from shedding.bots._asking import verbs_of
from shedding.bots._base import SeededBot
from shedding.bots._rating import IDLE, Rater


def is_forced(view: View, moves: Sequence[Move]) -> bool:
    return len(moves) == 1 and view.seat in view.waiting


def cheapest(
    view: View, moves: Sequence[Move], rater: Rater, rng: random.Random
) -> Move | None:
    """Pick the best move at first sight, or let a chance out of turn go by."""
    if is_forced(view, moves):
        return moves[0]
    rated = rater.costs(view, moves)
    least = min([cost for cost, _ in rated])
    tied = [move for cost, move in rated if cost == least]
    move = tied[0] if len(tied) == 1 else rng.choice(tied)
    if least >= IDLE and view.seat not in view.waiting:
        any_time = verbs_of(view.rules, view.players).any_time
        return None if move.verb in any_time else move
    # Bots that always do the same can pass a few cards round for ever.
    if least >= -1 and view.move_number > 50 * view.players and rng.random() < 0.1:
        return rng.choice([move for _, move in rated if move.verb == "play"] or tied)
    return move


@attrs.frozen
class Greedy(SeededBot):
    """Plays as a sensible beginner does, and follows the rules' advice.

    It takes a win that it can see. Otherwise it sheds its lowest cards, keeps wild ones
    for last, keeps combinations together, and does not beat a partner. A move that is
    no play, and on which no rule gives :meth:`~shedding.View.advice`, it tries out.

    >>> game = position("mukava", "2C 6D 6H KS", "5S", pile="4H")
    >>> bots.Greedy()(game.view(0))
    <Move play 6D 6H>
    """

    _rater: Rater = attrs.field(
        init=False,
        eq=False,
        repr=False,
        default=attrs.Factory(lambda bot: Rater(bot._rng), takes_self=True),
    )

    def _choose(self, view: View, moves: Sequence[Move]) -> Move | None:
        return cheapest(view, moves, self._rater, self._rng)
