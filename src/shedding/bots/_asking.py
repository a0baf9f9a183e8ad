"""Which seat is asked for a move, when several may make one."""

import functools
import random
from collections.abc import Collection
from typing import NamedTuple

from shedding import Game, Move, Ruleset
from shedding.events import Event


class Verbs(NamedTuple):
    """What a game's kinds of move say about its flow."""

    #: The verbs that take no turn.
    any_time: frozenset[str]
    #: The phase and the verb of each answer that closes a question.
    closing: frozenset[tuple[str | None, str]]


@functools.lru_cache(64)
def verbs_of(rules: Ruleset, players: int) -> Verbs:
    kinds = rules.move_kinds(players)
    return Verbs(
        frozenset(kind.verb for kind in kinds if kind.any_time),
        frozenset((kind.phase, kind.verb) for kind in kinds if kind.closes),
    )


class Asker:
    """Goes round the seats that may move, so that none is favoured or pestered."""

    def __init__(self, game: Game, people: Collection[int] = ()) -> None:
        self._game, self._people = game, people
        self._verbs = verbs_of(game.rules, game.players)
        self._races = {phase for phase, _ in self._verbs.closing}
        #: What seats that are not waited for have been offered in this moment.
        self._offered: set[tuple[int, Move]] = set()
        self._move_number = game.move_number
        self._seat, self._waited_for = game.turn, True

    def next_seat(self) -> int:
        """Name the seat that is to answer next: a person only if no bot has a move."""
        self._seat, self._waited_for = self._next()
        return self._seat

    def answer(self, move: Move | str | None) -> tuple[Event, ...] | None:
        """Make that seat's move. One that is not waited for may decline instead."""
        if move is None and not self._waited_for:
            return None
        events = self._game.play(move, self._seat)  # type: ignore[arg-type]
        if self._offered:
            verb = (move if isinstance(move, Move) else Move.parse(str(move))).verb
            # A move that takes no turn does not begin a new moment.
            self._move_number += verb in self._verbs.any_time
        return events

    def _next(self) -> tuple[int, bool]:
        game = self._game
        movers = game.movers
        if len(movers) == 1 and not self._offered:
            return movers[0], True
        if game.move_number != self._move_number:
            self._offered.clear()
            self._move_number = game.move_number
        waiting = game.view(None).waiting
        for seat in movers[len(waiting) :]:
            if seat in self._people:
                continue
            offered = {(seat, move) for move in game.distinct_moves(seat)}
            if not offered <= self._offered:
                self._offered |= offered
                return seat, False
        waiting = tuple(seat for seat in waiting if seat not in self._people) or waiting
        if game.phase in self._races:
            # The first answer may be the only one, so lots are drawn for it.
            return random.Random(game.move_number).choice(waiting), True
        return waiting[0], True
