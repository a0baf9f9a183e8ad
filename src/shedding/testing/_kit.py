"""Playing seeded games of a ruleset, and running every check on them."""

import json
import random
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

import shedding
from shedding import Game, IllegalMoveError, Move, Ruleset, SheddingError, Variant
from shedding._model.checks import MAX_GAMES, checked_seed, whole_number
from shedding._words import printable, unknown
from shedding.testing import _properties as properties
from shedding.testing._endings import endings, resignations
from shedding.testing._properties import BrokenError, Step
from shedding.testing._samples import samples
from shedding.testing._secrets import secrets
from shedding.testing._suits import suits

_ON_EVERY_MOVE = properties.cards, properties.moves, properties.cache
_NOW_AND_THEN = (
    properties.agreement,
    properties.text,
    properties.positions,
    properties.undo,
    properties.distinct,
    secrets,
    samples,
    suits,
)
_AT_THE_END = properties.seeds, properties.events, properties.saves, endings
#: At how many points of each game a seat resigns, in a copy of the game.
_RESIGNATIONS = 4

#: The name of each check, and what it makes sure of.
CHECKS: Mapping[str, str] = MappingProxyType(
    {
        prove.__name__: prove.__doc__ or ""
        for prove in (*_ON_EVERY_MOVE, *_NOW_AND_THEN, *_AT_THE_END, resignations)
    }
)


class ConformanceError(AssertionError):
    """A check failed. The message has the seed and the position that show it."""

    def __init__(
        self, message: str, check: str, seed: int, position: dict[str, Any] | None
    ) -> None:
        super().__init__(message)
        #: The name of the check, or ``"play"`` if a plugin failed outright.
        self.check: str = check
        #: The seed of the game.
        self.seed: int = seed
        #: The position before the move at fault; ``None`` if the deal failed.
        self.position: dict[str, Any] | None = position

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.check, self.seed, self.position)


def check(
    rules: Ruleset | Variant | str,
    *,
    games: int = 3,
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    max_moves: int = 400,
    skip: str | Iterable[str] = (),
) -> int:
    """Play seeded games of a ruleset, and make sure of all the :data:`CHECKS`.

    :param games: How many games for each number of players.
    :param players: The numbers of players to try; by default all that are allowed.
    :param seed: The seed of the first game. The next has one more, and so on.
    :param max_moves: How far a game is followed.
    :param skip: The names of checks to leave out.
    :returns: How many moves were checked.
    :raises ConformanceError: at the first failure.
    :raises SheddingError: if an argument is wrong.

    >>> shedding.testing.check(rules("mukava", "reverse"), games=1, players=3) > 0
    True
    """
    __tracebackhide__ = True
    ruleset, seed = shedding.rules(rules), checked_seed(seed)
    games = whole_number(games, "The number of games", 1, MAX_GAMES)
    max_moves = whole_number(max_moves, "max_moves", 1, MAX_GAMES)
    several = isinstance(skip, Iterable) and not isinstance(skip, str)
    skipped = set(map(str, skip if several else [skip]))
    for name in skipped - CHECKS.keys():
        raise SheddingError(unknown("check", name, CHECKS))
    if players is None:
        players = ruleset.player_counts
    counts = list(players) if isinstance(players, Iterable) else [players]
    for count in counts:
        ruleset.deal(count)  # Refuses a number that cannot play.
    uncached = ruleset.uncached()
    return sum(
        _Audit(ruleset, count, seed + number, skipped).run(uncached, max_moves)
        for count in counts
        for number in range(games)
    )


class _Audit:
    """One game under the checks."""

    def __init__(self, rules: Ruleset, players: int, seed: int, skip: set[str]) -> None:
        self._rules, self._players, self._seed, self._skip = rules, players, seed, skip
        self._rng = random.Random(f"{players}:{seed}")
        self._doing = "play"
        self._before: Game | None = None
        self._move: tuple[int, Move] | None = None

    def run(self, uncached: Ruleset, max_moves: int) -> int:
        try:
            game = Game(self._rules, self._players, self._seed, max_moves)
            shadow = Game(uncached, self._players, self._seed, max_moves)
            steps = []
            while not game.over:
                step = self._step(game, shadow)
                steps.append(step)
                self._prove(_ON_EVERY_MOVE, step)
                # Plain plays are many and alike, so the slow checks take only some.
                plain = {event.type for event in step.events} <= properties.PLAIN_EVENTS
                if self._rng.random() < (0.1 if plain else 0.6) or game.move_number < 3:
                    self._prove(_NOW_AND_THEN, step)
            if steps:
                self._prove(_AT_THE_END, steps[-1])
            # These come last, so that a fault of ordinary play is reported as such.
            for step in self._rng.sample(steps, min(len(steps), _RESIGNATIONS)):
                self._before, self._move = step.before, None
                self._prove([resignations], step)
        except (BrokenError, SheddingError) as error:
            raise self._failure(error) from error.__cause__
        return game.move_number

    def _step(self, game: Game, shadow: Game) -> Step:
        rng, self._doing, self._move = self._rng, "play", None
        self._before = before = game.copy()
        seat = rng.choice(game.movers)
        for waited_for in game.movers:
            if not game.legal_moves(waited_for):
                self._doing = "moves"
                raise BrokenError(
                    f"Seat {waited_for} must move, and has no legal move."
                )
        moves = properties.some(game.legal_moves(seat), rng)
        # Uniformly random games seldom get far, so lean towards shedding cards.
        plays = [move for move in moves if move.verb == "play"]
        if plays and rng.random() < 0.6:
            move = game.default_move(seat)
        else:
            move = rng.choice(plays if plays and rng.random() < 0.6 else moves)
        self._move = seat, move
        try:
            events = game.play(move, seat)
        except IllegalMoveError as error:
            self._doing = "agreement"
            raise BrokenError(f"'{move}' is listed, but refused: {error}") from None
        chance = random.Random(rng.random())  # So that a skipped check changes no game.
        return Step(before, seat, move, events, game, shadow, self._seed, chance)

    def _prove(self, proofs: Iterable[Any], step: Step) -> None:
        for prove in proofs:
            if prove.__name__ not in self._skip:
                self._doing = prove.__name__
                prove(step)

    def _failure(self, error: Exception) -> ConformanceError:
        position = self._before.position() if self._before else None
        lines = [
            f"{self._rules} fails the check '{self._doing}': {error}",
            f"players: {self._players}, seed: {self._seed}",
            *([f"move: seat {self._move[0]}, {self._move[1]}"] if self._move else []),
            *([f"position: {json.dumps(position)}"] if position else []),
        ]
        message = "\n".join(map(printable, lines))
        return ConformanceError(message, self._doing, self._seed, position)
