"""Playing seeded games of a ruleset, and running every check on them."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any

import shedding
from shedding import Game, IllegalMoveError, Move, Ruleset, SheddingError, Variant
from shedding._model.checks import MAX_GAMES, check_function, checked_seed, whole_number
from shedding._words import printable, unknown
from shedding.testing import _checks as checks
from shedding.testing._checks import CheckFailure, Step, some_moves
from shedding.testing._endings import endings, matches, resignations, results
from shedding.testing._secrets import samples, secrets

_ON_EVERY_MOVE = checks.cards, checks.moves, checks.cache
_ON_SOME_MOVES = (
    checks.agreement,
    checks.text,
    checks.positions,
    checks.undo,
    checks.distinct,
    secrets,
    samples,
    checks.suits,
)
_ON_THE_LAST_MOVE = checks.seeds, checks.events, checks.saves, endings
#: These play on in copies of the game, from its last move and from a few others.
_ON_COPIES = resignations, results
_COPIES = 4
_ALL = *_ON_EVERY_MOVE, *_ON_SOME_MOVES, *_ON_THE_LAST_MOVE, *_ON_COPIES, matches

#: The name of each check, and what it makes sure of.
CHECKS: Mapping[str, str] = MappingProxyType(
    {each.__name__: " ".join(str(each.__doc__).split()) for each in _ALL}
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
        #: The position before the move at fault; ``None`` for a deal or a match.
        self.position: dict[str, Any] | None = position

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.check, self.seed, self.position)


def check(
    rules: Ruleset | Variant | str,
    *,
    games: int | None = None,
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    max_moves: int = 400,
    skip: str | Iterable[str] = (),
    progress: Callable[[int], object] | None = None,
) -> int:
    """Play seeded games of a ruleset, and make sure of all the :data:`CHECKS`.

    :param games: How many games for each number of players. By default it is three, or
        fewer if there are many numbers to try.
    :param players: The numbers of players to try; by default all that are allowed.
    :param seed: The seed of the first game. The next has one more, and so on.
    :param max_moves: How far a game is followed.
    :param skip: The names of checks to leave out.
    :param progress: Called after each game with the number of games checked so far.
    :returns: How many moves were checked.
    :raises ConformanceError: at the first failure.
    :raises SheddingError: if an argument is wrong.

    >>> shedding.testing.check(rules("mukava", "reverse"), games=1, players=3) > 0
    True
    """
    __tracebackhide__ = True
    ruleset, seed = shedding.rules(rules), checked_seed(seed)
    max_moves = whole_number(max_moves, "max_moves", 1, MAX_GAMES)
    check_function(progress, "progress")
    skipped = _skipped_checks(skip)
    if players is None:
        players = ruleset.player_counts
    counts = list(players) if isinstance(players, Iterable) else [players]
    for count in counts:
        ruleset.deal(count)  # Refuses a number that cannot play.
    if games is None:
        games = default_games(len(counts))
    games = whole_number(games, "The number of games", 1, MAX_GAMES)

    uncached, moves, done = ruleset.uncached(), 0, 0
    for count in counts:
        for game_seed in range(seed, seed + games):
            game = _CheckedGame(ruleset, count, game_seed, skipped)
            moves += game.run(uncached, max_moves)
            done += 1
            if progress:
                progress(done)
    return moves


def default_games(player_counts: int) -> int:
    """Return how many games to play at each number of players: about ten in all."""
    if player_counts <= 3:
        return 3
    return 2 if player_counts <= 5 else 1


def _skipped_checks(skip: str | Iterable[str]) -> set[str]:
    if isinstance(skip, str) or not isinstance(skip, Iterable):
        skip = [skip]
    names = set(map(str, skip))
    for name in names - CHECKS.keys():
        raise SheddingError(unknown("check", name, CHECKS))
    return names


class _CheckedGame:
    """Plays one game, and runs the checks on its moves."""

    def __init__(self, rules: Ruleset, players: int, seed: int, skip: set[str]) -> None:
        self._rules, self._players, self._seed, self._skip = rules, players, seed, skip
        self._rng = random.Random(f"{players}:{seed}")
        self._kinds_seen = Counter[object]()

        # What is being checked, for the message of a failure.
        self._check = "play"
        self._before: Game | None = None
        self._move: tuple[int, Move] | None = None

    def run(self, uncached_rules: Ruleset, max_moves: int) -> int:
        """Check the game, and return how many moves it had."""
        try:
            game = Game(self._rules, self._players, self._seed, max_moves)
            uncached = Game(uncached_rules, self._players, self._seed, max_moves)
            steps = []
            while not game.over:
                step = self._make_a_move(game, uncached)
                steps.append(step)
                self._run(_ON_EVERY_MOVE, step)
                if self._is_sampled(step):
                    self._run(_ON_SOME_MOVES, step)
            if steps:
                self._finish(steps)
        except (CheckFailure, SheddingError) as error:
            raise self._failure(error) from error.__cause__
        return game.move_number

    def _finish(self, steps: list[Step]) -> None:
        *earlier, last = steps
        self._run(_ON_THE_LAST_MOVE, last)

        # Resignations come last, so that a fault of ordinary play is reported as such.
        for step in [*self._rng.sample(earlier, min(len(earlier), _COPIES - 1)), last]:
            self._before, self._move = step.before, None
            self._run(_ON_COPIES, step)
        self._before = None
        self._run([matches], last)

    def _make_a_move(self, game: Game, uncached: Game) -> Step:
        self._check, self._move = "play", None
        self._before = before = game.copy()
        for seat in game.movers:
            if not game.legal_moves(seat):
                self._check = "moves"
                raise CheckFailure(f"Seat {seat} must move, and has no legal move.")

        seat = self._rng.choice(game.movers)
        move = self._choose(game, seat)
        self._move = seat, move
        try:
            events = game.play(move, seat)
        except IllegalMoveError as error:
            self._check = "agreement"
            raise CheckFailure(f"'{move}' is listed, but refused: {error}") from None

        # The checks get a generator of their own, so that skipping one changes no move.
        rng = random.Random(self._rng.random())
        return Step(before, seat, move, events, game.copy(), uncached, self._seed, rng)

    def _choose(self, game: Game, seat: int) -> Move:
        # Uniformly random games seldom get far, so lean towards shedding cards.
        rng = self._rng
        moves = some_moves(game.legal_moves(seat), rng)
        plays = [move for move in moves if move.verb == "play"]
        if plays and rng.random() < 0.6:
            return game.default_move(seat)
        return rng.choice(plays if plays and rng.random() < 0.6 else moves)

    def _is_sampled(self, step: Step) -> bool:
        """Decide whether the slow checks run on a move.

        They run on the first move of each kind, and then ever less often. So rare
        moves are always checked, and a long game takes little longer than a short one.
        """
        kind = step.move.verb, frozenset(event.type for event in step.events)
        self._kinds_seen[kind] += 1
        return self._rng.random() < 1 / self._kinds_seen[kind]

    def _run(self, checks: Iterable[Callable[[Step], None]], step: Step) -> None:
        for each in checks:
            if each.__name__ not in self._skip:
                self._check = each.__name__
                each(step)

    def _failure(self, error: Exception) -> ConformanceError:
        lines = [
            f"{self._rules} fails the check '{self._check}': {error}",
            f"players: {self._players}, seed: {self._seed}",
        ]
        if self._move:
            lines.append(f"move: seat {self._move[0]}, {self._move[1]}")
        position = self._before.position() if self._before else None
        if position:
            lines.append(f"position: {json.dumps(position)}")
        message = "\n".join(map(printable, lines))
        return ConformanceError(message, self._check, self._seed, position)
