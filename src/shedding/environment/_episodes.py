"""What both environments share: the spaces, one game's steps, and its rewards."""

import statistics
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import attrs
import numpy as np
from gymnasium import spaces

from shedding import Game, Move, PositionError, Ruleset, SheddingError, View
from shedding._words import quote, unknown
from shedding.bots._play import Scheduler
from shedding.environment._actions import Actions, MoveBuilder
from shedding.environment._observations import Observations

Policy: TypeAlias = Callable[[dict[str, Any]], Any]

# PettingZoo's own test resets with the key "options", and expects no complaint.
_OPTIONS = "position", "options"


class Encoding:
    """The actions and the observations of a ruleset with a number of players."""

    def __init__(self, rules: Ruleset, players: int, compact: bool) -> None:
        self.rules, self.players = rules, players
        self.actions = Actions(rules, players)
        self.observations = Observations(rules, players, self.actions.labels, compact)

    def action_space(self) -> "spaces.Space[Any]":
        return spaces.Discrete(len(self.actions.labels))

    def observation_space(self) -> "spaces.Space[Any]":
        observations = self.observations
        return spaces.Dict(
            observation=spaces.Box(0, observations.highest, [len(observations.labels)]),
            action_mask=spaces.Box(0, 1, [len(self.actions.labels)], np.int8),
        )

    def observe(self, view: View, builder: MoveBuilder | None) -> dict[str, Any]:
        """Return what a seat sees, and the actions open to it if it is to move."""
        mask = bytearray(len(self.actions.labels))
        for action in builder.options if builder else ():
            mask[action] = 1
        picked = builder.picked if builder else ()
        return {
            "observation": self.observations.encode(view, picked),
            "action_mask": np.frombuffer(mask, np.int8),
        }


@attrs.frozen
class PolicyBot:
    """A bot that asks a policy for actions until they make a move."""

    _encoding: Encoding
    _policy: Policy

    def __attrs_post_init__(self) -> None:
        if not callable(self._policy):
            raise SheddingError(
                f"A policy is a function of an observation, not {quote(self._policy)}."
            )

    def __call__(self, view: View) -> Move | None:
        encoding = self._encoding
        if not isinstance(view, View):
            raise SheddingError(f"A bot takes game.view(seat), not {quote(view)}.")
        if (view.rules, view.players) != (encoding.rules, encoding.players):
            raise SheddingError(
                f"This policy plays {encoding.rules} with {encoding.players} players, "
                f"not {view.rules} with {view.players}."
            )
        builder = MoveBuilder(encoding.actions, view)
        if not builder.options:
            raise SheddingError(f"There is no move to choose in {view!r}.")
        while not builder.done:
            builder.take(self._policy(encoding.observe(view, builder)))
        return builder.move


class Episode:
    """One game of an environment, and the seat whose step it is."""

    seat: int
    _builder: MoveBuilder | None

    def __init__(self, encoding: Encoding, game: Game) -> None:
        self.game, self._encoding, self._scheduler = game, encoding, Scheduler(game)
        self._select_seat()

    @property
    def builder(self) -> MoveBuilder:
        """The move that the seat is making. It is not begun for a bot's seat."""
        if self._builder is None:
            view = self.game.view(self.seat)
            self._builder = MoveBuilder(self._encoding.actions, view)
        return self._builder

    def observe(self, seat: int) -> dict[str, Any]:
        if seat != self.seat:
            return self._encoding.observe(self.game.view(seat), None)
        return self._encoding.observe(self.builder.view, self.builder)

    def step(self, action: Any) -> Move | None:
        """Take the seat's action, and return the move that it made, if any."""
        builder = self.builder
        builder.take(action)
        if builder.done:
            self.play(builder.move)
        return builder.move

    def play(self, move: Move | str | None) -> None:
        """Make a whole move for the seat, or decline to move out of turn."""
        self._scheduler.play(move)
        self._select_seat()

    def resign(self) -> None:
        """Take the seat out of the game."""
        self.game.resign(self.seat)
        self._select_seat()

    def _select_seat(self) -> None:
        seat = self._scheduler.next_seat()
        self.seat = self.game.turn if seat is None else seat
        self._builder = None


def new_game(
    encoding: Encoding, seed: int, max_moves: int | None, options: object
) -> Game:
    """Deal a game, or set up the position that the options of a reset give."""
    rules, players = encoding.rules, encoding.players
    options = {} if options is None else options
    if not isinstance(options, Mapping):
        raise SheddingError(f"options must be a dict, not {quote(options)}.")
    for name in options:
        if name not in _OPTIONS:
            raise SheddingError(unknown("option", name, ["position"]))
    if "position" not in options:
        return Game(rules, players, seed, max_moves)

    given = options["position"]
    game = Game.from_position(rules, given)
    if game.players != players:
        raise PositionError(f"The position has {game.players} seats, not {players}.")

    # The environment's seed and limit apply, unless the position has its own.
    position = game.position()
    if isinstance(given, Mapping) and "seed" not in given:
        position["seed"] = str(seed)
    if max_moves and not position.get("max_moves") and not game.over:
        position["max_moves"] = game.move_number + max_moves
    return Game.from_position(rules, position)


def rewards(game: Game) -> list[float]:
    """Return what each seat is paid for a game. The rewards add up to 0."""
    result, players = game.result, game.players
    if result is None or not result.finished:
        return [0.0] * players

    # With scores, a seat gets the points by which it did better than the mean.
    if result.scores:
        mean = statistics.fmean(result.scores)
        if game.rules.scoring.low_wins:
            return [mean - score for score in result.scores]
        return [score - mean for score in result.scores]

    # With sides, each winner gets 1, and the others share the cost.
    winners = len(result.winners)
    if winners == players:
        return [0.0] * players
    if winners > 1:
        loss = -winners / (players - winners)
        return [1.0 if seat in result.winners else loss for seat in range(players)]

    # Otherwise places pay from 1 down to -1, and seats with no place share the rest.
    prizes = [1 - 2 * place / (players - 1) for place in range(players)]
    placed = dict(zip(result.order, prizes, strict=False))
    rest = prizes[len(placed) :]
    share = statistics.mean(rest) if placed and rest else 0.0
    return [placed.get(seat, share) for seat in range(players)]
