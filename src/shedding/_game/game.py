"""A game in progress."""

import os
import random
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self, cast

from shedding._engine import refusals, starting
from shedding._engine.engine import stuck
from shedding._engine.shortcuts import FastEngine
from shedding._formats import files, saves
from shedding._formats.positions import read_position, write_position
from shedding._formats.reading import Node
from shedding._game.history import CHAPTER_LENGTH, History
from shedding._game.ruleset import Ruleset
from shedding._game.ruleset import rules as ruleset_of
from shedding._game.view import View
from shedding._game.witness import Witness, showed
from shedding._model.checks import (
    MAX_MOVE_NUMBER,
    as_int,
    check_function,
    checked_seed,
    whole_number,
)
from shedding._model.errors import (
    IllegalMoveError,
    NotationError,
    PositionError,
    Refusal,
    RulesError,
    SaveError,
    SheddingError,
)
from shedding._model.layout import HAND
from shedding._model.moves import RESIGN, Move
from shedding._model.result import Result
from shedding._model.state import Snapshot
from shedding._plugins.rule import Rule
from shedding._plugins.variant import Variant
from shedding._words import quote
from shedding.events import Event


class Game:
    """A dealt game, refereed move by move.

    A game knows every card, so give players a :meth:`view` of it. It prints, and draws
    itself in a notebook, as a spectator sees it. Two games are equal if they have the
    same rules, start and moves. Threads that share one game need a lock.

    :param rules: A ruleset, a variant, or a variant's name.
    :param players: The number of seats; by default the allowed number nearest to four.
    :param seed: A whole number that fixes the deal and every later shuffle, the same
        on every Python. By default it is secret and cannot be guessed.
    :param max_moves: After so many moves the game ends unfinished.
    :raises RulesError: if the game cannot be set up as asked.

    >>> game = Game("shithead", players=3, seed=1)
    >>> game.phase, game.movers
    ('swap', (0, 1, 2))
    """

    __slots__ = (
        "__weakref__",
        "_dealt",
        "_engine",
        "_history",
        "_listed",
        "_rules",
        "_witnesses",
    )

    def __init__(
        self,
        rules: Ruleset | Variant | str,
        players: int | None = None,
        seed: int | None = None,
        max_moves: int | None = None,
    ) -> None:
        ruleset = ruleset_of(rules)
        seed = secrets.randbits(128) if seed is None else checked_seed(seed, RulesError)
        if max_moves is not None:
            max_moves = whole_number(
                max_moves, "max_moves", 1, MAX_MOVE_NUMBER, RulesError
            )
        engine = starting.deal(ruleset._setup(players), seed, max_moves)
        self._begin(ruleset, engine, dealt=True)

    def _begin(self, rules: Ruleset, engine: FastEngine, *, dealt: bool) -> None:
        self._rules = rules
        self._engine = engine
        self._dealt = dealt
        deal = 0, None, tuple(engine.events), engine.secrets
        self._history = History(engine.snapshot(), deal)
        # The legal moves of the seat to move, once they have been asked for.
        self._listed: tuple[Move, ...] = ()
        self._witnesses: dict[int | None, Witness] = {}

    @property
    def rules(self) -> Ruleset:
        """The rules in force."""
        return self._rules

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._engine.flow.players

    @property
    def turn(self) -> int:
        """The seat to move. While several must, it is the first of them."""
        return self._engine.turn

    @property
    def movers(self) -> tuple[int, ...]:
        """Every seat that may move now, beginning with :attr:`turn`.

        It includes seats that could play out of turn, which hints at their cards. Show
        players :attr:`View.waiting` instead.
        """
        engine = self._engine
        waiting = engine.flow.waiting(engine.turn)
        if not engine.referee.hooks.out_of_turn.answered:
            return waiting
        players = engine.flow.players
        round_the_table = ((engine.turn + n) % players for n in range(1, players))
        others = (seat for seat in round_the_table if seat not in waiting)
        return waiting + tuple(filter(self.legal_moves, others))

    @property
    def phase(self) -> str:
        """``"opening"``, ``"play"``, or the name of a choice that holds up play."""
        return self._engine.flow.phase

    @property
    def move_number(self) -> int:
        """How many moves have been made. A resignation counts as one."""
        return self._engine.number

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Each seat and move since the start. A move may name hidden cards.

        A :meth:`resign` stands here as the move ``resign``, which cannot be played.
        """
        made = [(seat, move) for seat, move, _, _ in self._history.backwards() if move]
        return tuple(reversed(made))

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._engine.flow.result is not None

    @property
    def result(self) -> Result | None:
        """How the game ended; ``None`` until it has."""
        return self._engine.flow.result

    def legal_moves(self, seat: int | None = None) -> tuple[Move, ...]:
        """Return every legal move of a seat, by default :attr:`turn`.

        Each distinct set of cards is listed once, in a stable order: plays first, by
        their cards, and then the other moves.
        """
        engine = self._engine
        if seat is not None and engine.referee.layout.seat(seat) != engine.turn:
            return engine.referee.moves(engine, int(seat))
        now, hand = engine.situation, engine.zones[HAND + engine.turn]
        self._listed = listed = (
            now.moves(hand) if now and hand else engine.legal_moves()
        )
        return listed

    def default_move(self, seat: int | None = None) -> Move:
        """Return a fair move for a seat that has run out of time.

        It is the seat's lowest play, with wild cards kept for last, or failing that the
        first of its other moves.

        :raises IllegalMoveError: if the seat may not move.
        """
        moves, rules = self.legal_moves(seat), self._rules
        if not moves:
            refusal = self.why_not(Move("pickup"), seat)
            if (self.turn if seat is None else seat) in self.movers or not refusal:
                raise stuck(self._engine)
            raise IllegalMoveError(refusal)

        def cost(move: Move) -> tuple[bool, int, int]:
            rank = move.cards[0].rank
            return rank in rules.wild_ranks, rules.order[rank], -len(move.cards)

        return min((m for m in moves if m.verb == "play"), key=cost, default=moves[0])

    def play(
        self,
        move: Move | str,
        seat: int | None = None,
        move_number: int | None = None,
    ) -> tuple[Event, ...]:
        """Check and make a move. Whatever is raised, the game is left as it was.

        :param seat: The seat that moves; by default :attr:`turn`.
        :param move_number: The :attr:`move_number` that the mover was looking at. If
            the game has moved on, the move is refused as ``stale-move``.
        :returns: The move's events as a spectator sees them, so safe to show to all.
        :raises NotationError: if the move cannot be read.
        :raises IllegalMoveError: if it is refused.
        :raises RulesError: if a plugin fails.
        """
        # With "is", the seats 1.0 and True go the long way, and are refused there.
        if move_number is None and (seat is None or seat is self._engine.turn):
            # A move from the list just made for this very state has passed every check.
            for listed in self._listed:
                if listed is move:
                    entry = self._engine.shortcut(listed)
                    if entry is None:
                        return self._make(self._engine.turn, listed)
                    self._listed, recent = (), self._history.recent
                    recent.append(entry)
                    if len(recent) == CHAPTER_LENGTH:
                        self._history.close_chapter(self._engine.snapshot())
                    return entry[2]
        move = refusals.read_move(self._engine.referee.setup, move)
        if refusal := self._refusal(move, seat, move_number):
            raise IllegalMoveError(refusal)
        return self._make(self.turn if seat is None else int(seat), move)

    def is_legal(self, move: Move | str, seat: int | None = None) -> bool:
        """Tell whether :meth:`play` would accept a move."""
        return self.why_not(move, seat) is None

    def why_not(
        self,
        move: Move | str,
        seat: int | None = None,
        move_number: int | None = None,
    ) -> Refusal | None:
        """Say why :meth:`play` would refuse a move, or return ``None``.

        Text that cannot be read is refused as ``unreadable``.

        >>> game = shedding.testing.position("mukava", "KC 9D", "5S", pile="4H")
        >>> game.why_not("play KC").rule
        'court-bar'
        """
        try:
            move = refusals.read_move(self._engine.referee.setup, move)
        except NotationError as error:
            if not isinstance(move, Move | str):
                raise
            return Refusal("unreadable", str(error))
        return self._refusal(move, seat, move_number)

    def resign(self, seat: int) -> tuple[Event, ...]:
        """Take a seat out of the game, at any time. The others play on.

        :raises IllegalMoveError: if the seat is not playing, or the game is over.
        """
        seat = self._engine.referee.layout.seat(seat)
        if refusal := refusals.absent(self._engine, seat):
            raise IllegalMoveError(refusal)
        return self._make(seat, RESIGN)

    def _refusal(
        self, move: Move, seat: int | None, number: int | None
    ) -> Refusal | None:
        engine = self._engine
        try:
            seat = engine.turn if seat is None else engine.referee.layout.seat(seat)
        except SheddingError as error:
            return Refusal("no-such-seat", str(error))
        if number is not None and as_int(number) != engine.number:
            meant = f"That was meant for move number {quote(number)}"
            if as_int(number) is None:
                return Refusal("stale-move", f"{meant}, which is not a whole number.")
            return Refusal("stale-move", f"{meant}; the game is at {engine.number}.")
        return refusals.why_not(engine.referee, engine, seat, move)

    def _make(self, seat: int, move: Move) -> tuple[Event, ...]:
        engine = self._engine
        history, before = self._history, engine.snapshot()
        try:
            entry = engine.advance(seat, move)
        except BaseException:
            self._engine = FastEngine(engine.referee.setup, before)
            raise
        self._listed = ()
        history.recent.append(entry)
        if len(history.recent) == CHAPTER_LENGTH:
            history.close_chapter(engine.snapshot())
        return entry[2]

    def undo(self) -> Move:
        """Take back the last move, exactly, and return it.

        :raises SheddingError: if there is none.
        """
        _, move, _, _ = next(self._history.backwards())
        if move is None:
            raise SheddingError("There is no move to undo.")
        self._history, self._engine = self._history.rewound(self._engine)
        self._listed = ()
        self._witnesses = {
            seat: witness
            for seat, witness in self._witnesses.items()
            if witness.number <= self.move_number
        }
        return move

    def last_move_showed(self, seat: int | None = None) -> bool:
        """Tell whether the last move showed a hidden card to a seat, or to anyone.

        Undoing such a move leaves a player knowing too much. A play from the hand
        shows a card to everyone but the mover.
        """
        layout = self._engine.referee.layout
        seats = layout.sees if seat is None else [layout.seat(seat)]
        last = next(self._history.backwards())
        return any(showed(layout, viewer, last) for viewer in seats)

    def view(self, seat: int | None) -> View:
        """Return what a seat knows; with ``None``, what a spectator does.

        :raises SheddingError: if there is no such seat.
        """
        engine = self._engine
        layout = engine.referee.layout
        seat = None if seat is None else layout.seat(seat)
        witness = self._witnesses.get(seat) or Witness(
            -1, None, ((),) * len(engine.zones)
        )
        witness = witness.caught_up(layout, seat, self._history, engine.number)
        self._witnesses[seat] = witness
        zones = [
            layout.cards(engine.zones, slot) if seen else (None,) * layout.size(held)
            for slot, (held, seen) in enumerate(
                zip(engine.zones, layout.sees[seat], strict=True)
            )
        ]
        return View(
            self._rules,
            seat,
            engine.turn,
            engine.number,
            engine.drawn if seat == engine.turn else (None,) * len(engine.drawn),
            engine.flow,
            tuple(zones),
            () if seat is None else self.legal_moves(seat),
            witness,
            engine.referee.setup,
        )

    def playout(
        self,
        seed: int | None = None,
        *,
        choose: Callable[[Sequence[Move]], Move] | None = None,
        max_moves: int = 10_000,
    ) -> Result:
        """Play on to the end in private, as fast as can be, and return the result.

        The game itself is not changed, and nobody plays out of turn.

        :param seed: Seeds the choice of moves, which is uniformly random.
        :param choose: Picks one of the legal moves, in place of chance.
        :param max_moves: The most further moves, after which it is unfinished.
        """
        check_function(choose, "choose")
        number, turn, drawn, flow, shuffler, zones = self._engine.snapshot()
        limit = number + whole_number(max_moves, "max_moves", 1, MAX_MOVE_NUMBER)
        flow = flow.but(max_moves=min(limit, flow.max_moves or limit))
        start = number, turn, drawn, flow, shuffler, zones
        engine = FastEngine(self._engine.referee.setup, start)
        chance = random.Random(None if seed is None else checked_seed(seed)).random
        checked = choose and (lambda moves: _among(moves, choose(moves)))
        return engine.play_out(chance, checked)

    def copy(self) -> Self:
        """Return an equal, independent game. ``copy.deepcopy`` does the same."""
        twin = object.__new__(type(self))
        twin._engine = FastEngine(self._engine.referee.setup, self._engine.snapshot())
        twin._rules, twin._dealt, twin._listed = self._rules, self._dealt, self._listed
        twin._history = self._history.copy()
        twin._witnesses = self._witnesses.copy()
        return twin

    def position(self) -> dict[str, Any]:
        """Return the whole state, secrets and all, as data ready for JSON."""
        return write_position(self._engine.referee.layout, self._engine.snapshot())

    @classmethod
    def from_position(
        cls, rules: Ruleset | Variant | str, position: Mapping[str, Any] | str | bytes
    ) -> Self:
        """Start a game from a position, given as data or as JSON.

        :raises PositionError: if the position is malformed or impossible.

        >>> seats = [{"hand": "5C 9D"}, {"hand": "7H"}]
        >>> Game.from_position("mukava", {"seats": seats, "pile": "8S"}).legal_moves()
        (<Move play 9D>, <Move pickup>)
        """
        read = Node.parse if isinstance(position, str | bytes) else Node
        return cls._read(ruleset_of(rules), read(position, "position", PositionError))

    @classmethod
    def _read(cls, rules: Ruleset, node: Node) -> Self:
        snapshot = read_position(rules, node)
        game = cls._resume(rules, snapshot)
        if not game.over and game.turn not in game._engine.flow.active:
            node.fail(f"it cannot be the turn of seat {game.turn}, which has left.")
        if not game.over and not game.legal_moves():
            node.fail(f"seat {game.turn} would have no legal move.")
        return game

    @classmethod
    def _resume(cls, rules: Ruleset, snapshot: Snapshot) -> Self:
        game = object.__new__(cls)
        setup = rules._setup(snapshot[3].players)
        game._begin(rules, starting.resume(setup, snapshot), dealt=False)
        return game

    def to_json(self) -> str:
        """Return the game, secrets and all, in the save format."""
        return saves.write_save(self)

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        rules: Ruleset | Variant | Rule | str | Iterable[Variant | Rule] | None = None,
        *,
        replay: bool = True,
    ) -> Self:
        """Load a saved game, checking every move.

        :param rules: Plugins that the game uses and that are not installed, or a
            ruleset that has them. The save itself says which are in force.
        :param replay: If false, skip the moves and open at the stored position.
        :raises SaveError: if the save is damaged or too new, a plugin is missing, or
            a move is refused.
        """
        return cast(Self, saves.read_save(cls, text, rules, replay))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write :meth:`to_json` to a file, whole or not at all.

        :raises SaveError: if the file cannot be written.
        """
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
        if not isinstance(other, Game):
            return NotImplemented
        mine = self._rules, self._history.first, self.history
        return mine == (other._rules, other._history.first, other.history)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        start = Node(saves.write_start(self), "start", SaveError)
        moves = Node(saves.write_moves(self), "moves", SaveError)
        return saves.replayed, (type(self), self._rules, start, moves)

    def __str__(self) -> str:
        return str(self.view(None))

    def __repr__(self) -> str:
        state = "over" if self.over else f"seat {self.turn} to move"
        size = f"{self.players} players, move {self.move_number}"
        return f"<Game of {self._rules.name}, {size}, {state}>"

    def _repr_svg_(self) -> str:
        return self.view(None).svg()


def _among(moves: Sequence[Move], chosen: Move) -> Move:
    for move in moves:
        if move is chosen:
            return move
    if chosen not in moves:
        raise IllegalMoveError(Refusal("not-offered", f"{quote(chosen)} is not legal."))
    return chosen
