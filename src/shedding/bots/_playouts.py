"""Playing a sampled game on, to see what a move in it comes to."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from shedding import Game, Move, Result, RulesError, View
from shedding.bots._asking import verbs_of
from shedding.bots._greedy import cheapest
from shedding.bots._rating import IDLE, Rater, glance
from shedding.bots._trying import holdings

_QUICK_MOVES = 200
#: A longer quick playout counts as more than one.
_USUAL_MOVES = 30
_CAREFUL_MOVES = 120
#: So many careful moves take about as long as a whole quick playout.
_MOVES_A_PLAYOUT = 5
_CARELESSNESS = 0.03
_MOST_WEIGHED = 200


class Outcome(NamedTuple):
    """What a playout came to for the seat, and what it took of the budget."""

    reward: float
    work: float


class QuickPlayouts:
    """Every seat sheds its lowest cards, and now and then picks at random."""

    #: How many moves there is time to compare.
    most_moves = 8

    def __init__(self, view: View, rng: random.Random) -> None:
        self._view, self._rng = view, rng
        self._costs: dict[object, float] = {}

    def outcomes(self, sample: Game, moves: Sequence[Move]) -> list[Outcome]:
        found = []
        for move in moves:
            trial = sample.copy()
            trial.play(move, self._view.seat)
            result = trial.playout(choose=self._choose, max_moves=_QUICK_MOVES)
            work = max((result.moves - sample.move_number) / _USUAL_MOVES, 1)
            found.append(Outcome(_reward(result, self._view), work))
        return found

    def _choose(self, moves: Sequence[Move]) -> Move:
        if len(moves) > _MOST_WEIGHED or self._rng.random() < _CARELESSNESS:
            return self._rng.choice(moves)
        return min(moves, key=self._cost)

    def _cost(self, move: Move) -> float:
        key = move.cards if move.verb == "play" else move.verb
        if key not in self._costs:
            rules = self._view.rules
            self._costs[key] = (
                glance(rules, move) if move.verb == "play" else self._idle(move)
            )
        return self._costs[key]

    def _idle(self, move: Move) -> float:
        # A playout has no views, so advice from the searcher's must serve for all.
        try:
            return IDLE - self._view.advice(move)
        except RulesError:  # The rule expects a view in which the move is legal.
            return IDLE


class CarefulPlayouts:
    """Every seat plays as the greedy bot does, from its own view."""

    most_moves = 4

    def __init__(self, view: View, rng: random.Random) -> None:
        self._view, self._rng = view, rng
        self._own = Rater(rng)

    def outcomes(self, sample: Game, moves: Sequence[Move]) -> list[Outcome]:
        view, found = self._view, []
        raters = [Rater(self._rng) for _ in range(view.players)]
        raters[view.seat or 0] = self._own
        for move in moves:
            trial = sample.copy()
            trial.play(move, view.seat)
            reward = self._played_on(trial, raters)
            made = trial.move_number - view.move_number
            found.append(Outcome(reward, (made + 3) / _MOVES_A_PLAYOUT))
        return found

    def _played_on(self, game: Game, raters: list[Rater]) -> float:
        seat = self._view.seat
        for _ in range(_CAREFUL_MOVES):
            if game.over:
                break
            moves = game.distinct_moves()
            move = moves[0] if len(moves) == 1 else None
            if len(moves) > 1:
                view = game.view(game.turn)
                if seat in view.out:
                    break
                move = cheapest(view, moves, raters[game.turn], self._rng)
            game.play(move or game.default_move())
        return _prospects(game.view(seat))


def playouts_for(view: View, rng: random.Random) -> QuickPlayouts | CarefulPlayouts:
    """Choose quick playouts where the ranks in a move are all there is to weigh."""
    rules = view.rules
    verbs = verbs_of(rules, view.players)
    subtle = rules.suits_matter or verbs.closing or verbs.any_time or view.offers
    if subtle or view.last_play:
        return CarefulPlayouts(view, rng)
    return QuickPlayouts(view, rng)


def _prospects(view: View) -> float:
    """Rate a game, over or not. The cards left tell a near miss from a rout."""
    seat, held = view.seat or 0, holdings(view)
    friends = seat, *view.partners
    rivals = [n for other, n in enumerate(held) if other not in friends] or [0]
    lead = sum(rivals) / len(rivals) - min(held[friend] for friend in friends)
    margin = lead / (abs(lead) + 6)
    if view.result and view.result.finished:
        return _reward(view.result, view) + margin / 2
    if seat in view.out:
        return _for_place(view.out.index(seat), view.players) + margin / 2
    return 1 / view.players + margin


def _reward(result: Result, view: View) -> float:
    """Rate an end for the view's seat, by its side, its place and its score."""
    seat, reward = view.seat or 0, 0.0
    if seat in result.winners:
        reward = 1
    elif seat in result.order:
        reward = _for_place(result.order.index(seat), view.players)
    elif not result.winners:
        reward = 1 / view.players
    if result.scores:
        lead = result.scores[seat] - sum(result.scores) / view.players
        lead *= -1 if view.rules.scoring.low_wins else 1
        reward += lead / (abs(lead) + 10) / 4
    return reward


def _for_place(place: int, players: int) -> float:
    return 1 if place == 0 else 0.4 * (1 - place / (players - 1))
