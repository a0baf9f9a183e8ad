"""Several hands between the same players."""

import hashlib
import os
import secrets
from collections.abc import Iterable
from typing import Any, Self

from shedding._engine.starting import Deal, dealt
from shedding._formats import files, positions, saves
from shedding._game.game import Game
from shedding._game.ruleset import Ruleset, recorded, saved_rules
from shedding._game.ruleset import rules as ruleset_of
from shedding._model.checks import MAX_MOVE_NUMBER, checked_seed, whole_number
from shedding._model.errors import RulesError
from shedding._model.flow import Result
from shedding._model.moves import IllegalMoveError, refusal
from shedding._plugins.rule import Rule
from shedding._plugins.variant import Variant

_MOST_HANDS = 10_000


class Match:
    """Several hands, in which a seat is the same person throughout.

    The last seat deals first. A hand counts by its scores or, in a game that has none,
    gives each seat a point for each seat that it finished ahead of. With neither
    ``hands`` nor ``target``, the match ends as :attr:`Ruleset.scoring` says.

    :param rules: A ruleset, a variant, or a variant's name.
    :param players: The number of seats; by default the allowed number nearest to four.
    :param seed: Fixes every deal. By default it is secret and cannot be guessed.
    :param hands: The match ends after this many hands; at most 10,000.
    :param target: The match ends once a seat's total reaches this.
    :param max_moves: After this many moves a hand ends unfinished.
    :raises RulesError: if the match cannot be set up as asked.

    >>> match = Match("president", players=4, seed=1, hands=2)
    >>> story = list(bots.play(match.game, ["greedy"] * 4))
    >>> sum(match.totals), match.over
    (6, False)
    >>> match.deal().phase
    'exchange'
    """

    def __init__(
        self,
        rules: Ruleset | Variant | str,
        players: int | None = None,
        seed: int | None = None,
        *,
        hands: int | None = None,
        target: int | None = None,
        max_moves: int | None = None,
    ) -> None:
        ruleset = ruleset_of(rules)
        self._seed = (
            secrets.randbits(128) if seed is None else checked_seed(seed, RulesError)
        )
        self._earlier: tuple[Result, ...] = ()
        self._game = Game(ruleset, players, self._seed_of(0), max_moves)
        if hands is None and target is None:
            hands, target = ruleset.scoring.hands, ruleset.scoring.target
        if hands is None and target is None:
            hands = self.players
        self._hands = _limit(hands, "hands", _MOST_HANDS)
        self._target = _limit(target, "target", MAX_MOVE_NUMBER)

    @property
    def rules(self) -> Ruleset:
        """The rules in force."""
        return self._game.rules

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._game.players

    @property
    def hands(self) -> int | None:
        """The number of hands after which the match ends, if there is one."""
        return self._hands

    @property
    def target(self) -> int | None:
        """The total at which the match ends, if there is one."""
        return self._target

    @property
    def game(self) -> Game:
        """The present hand. Moves are made on it."""
        return self._game

    @property
    def results(self) -> tuple[Result, ...]:
        """The result of each finished hand."""
        latest = self._game.result
        return (*self._earlier, latest) if latest else self._earlier

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points from the finished hands."""
        points = [self._points(result) for result in self.results]
        return tuple(sum(hand[seat] for hand in points) for seat in range(self.players))

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        if len(self.results) >= (self._hands or _MOST_HANDS):
            return True
        return self._target is not None and max(self.totals) >= self._target

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the best total; empty until the match has ended."""
        totals = self.totals if self.over else ()
        best = (min if self.rules.scoring.low_wins else max)(totals, default=0)
        return tuple(seat for seat, total in enumerate(totals) if total == best)

    def deal(self) -> Game:
        """Deal the next hand, and return it.

        :raises IllegalMoveError: if this hand is not over, or the match is.
        """
        game, previous = self._game, self._game.result
        if previous is None:
            raise IllegalMoveError(refusal("hand-not-over", "This hand is not over."))
        if self.over:
            raise IllegalMoveError(refusal("match-over", "The match is over."))
        results, limit = self.results, game._state.max_moves
        seed, dealer = self._seed_of(len(results)), self._next_dealer(previous)
        deal = Deal(self.players, seed, limit, dealer, previous)
        game = Game._at(self.rules, dealt(game._engine.setup, deal), deal)
        self._earlier, self._game = results, game
        return game

    def copy(self) -> Self:
        """Return an equal, independent match."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    def to_json(self) -> str:
        """Return the match, secrets and all, in its save format."""
        contents = {
            "rules": recorded(self.rules),
            "seed": str(self._seed),
            "hands": self._hands,
            "target": self._target,
            "results": [result.to_dict() for result in self._earlier],
            "game": self._game._written(),
        }
        return saves.write_save(saves.MATCH, contents)

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        rules: Ruleset | Variant | Rule | str | Iterable[Variant | Rule] | None = None,
        *,
        replay: bool = True,
    ) -> Self:
        """Load a saved match. The arguments are those of :meth:`Game.from_json`."""
        keys = "seed", "hands", "target", "results", "game"
        save = saves.read_save(text, saves.MATCH, keys)
        fields, match = save.fields(), object.__new__(cls)
        hand = save.required("game")
        hand.fields(saves.GAME_KEYS)
        ruleset = saved_rules(save.required("rules"), rules)
        match._game = Game._opened(ruleset, hand, replay)
        match._seed = save.required("seed").seed()
        match._hands, match._target = (
            fields[key].number(1, most) if key in fields else None
            for key, most in (("hands", _MOST_HANDS), ("target", MAX_MOVE_NUMBER))
        )
        results = save.required("results").items(match._hands or _MOST_HANDS)
        match._earlier = tuple(positions.read_result(r, match.players) for r in results)
        deal, last = match._game._deal, match._earlier[-1] if results else None
        if deal and (deal.seed, deal.previous) != (match._seed_of(len(results)), last):
            hand.fail("this hand does not follow from the seed and the results.")
        return match

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write :meth:`to_json` to a file, whole or not at all."""
        files.write_file(path, self.to_json() + "\n")

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        rules: Ruleset | Variant | Rule | str | Iterable[Variant | Rule] | None = None,
        *,
        replay: bool = True,
    ) -> Self:
        """Read a file with :meth:`from_json`."""
        return cls.from_json(files.read_file(path), rules, replay=replay)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Match) else NotImplemented

    def __copy__(self) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        state = "over" if self.over else f"hand {len(self._earlier) + 1}"
        return f"<Match of {self.rules.name}, {self.players} players, {state}>"

    def _seed_of(self, hand: int) -> int:
        # One hand's seed must tell nothing of the next.
        stream = hashlib.shake_128(f"match:{self._seed}:{hand}".encode())
        return int.from_bytes(stream.digest(16))

    def _next_dealer(self, previous: Result) -> int:
        judge = self._game._engine.judge(self._game._state, self._game.dealer)
        judge.previous = previous
        following = (self._game.dealer + 1) % self.players
        return judge.seat_named_by(judge.hooks.next_dealer, following)

    def _points(self, result: Result) -> tuple[int, ...]:
        if self._game._engine.setup.hooks.score.answered:
            return result.scores or (0,) * self.players
        places = {seat: place for place, seat in enumerate(result.order)}
        places |= dict.fromkeys(result.winners, 0)
        last = self.players - 1
        return tuple(last - places.get(seat, last) for seat in range(self.players))


def _limit(value: Any, what: str, most: int) -> int | None:
    return None if value is None else whole_number(value, what, 1, most, RulesError)
