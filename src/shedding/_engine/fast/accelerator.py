"""The engine that replays what it has learned, and leaves the rest to the reference."""

import functools
from collections.abc import Hashable
from typing import Any

from shedding._engine.engine import Choose, Engine, stuck
from shedding._engine.fast.learning import Learner
from shedding._engine.fast.situations import Situation
from shedding._engine.fast.steps import Step
from shedding._engine.fast.tables import PlayedCards
from shedding._engine.state import Entry, State
from shedding._model.cards import Cards, without
from shedding._model.errors import Refusal
from shedding._model.layout import PILE
from shedding._model.moves import RESIGN, Move
from shedding._model.offers import Listing
from shedding._model.result import Result
from shedding._plugins.setup import Setup


class Accelerator(Engine):
    """Gives the same answers as :class:`Engine`, sooner."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._layout, self._learner = setup.layout, Learner(setup)
        self._played = self._learner.played
        self._read = functools.lru_cache(2048)(super().read)
        self._combines = setup.hooks.combinations.answered
        self._only_in_turn = not setup.moves_out_of_turn

    def read(self, move: Move | str) -> Move:
        return self._read(move) if type(move) is str else super().read(move)

    def moves(self, state: State, seat: int) -> Listing:
        if seat == state.flow.turn:
            if (moves := self._tabled(state)) is not None:
                return moves
        elif self._only_in_turn and not state.flow.pending:
            return ()
        return super().moves(state, seat)

    def _tabled(self, state: State) -> tuple[Move, ...] | None:
        if self._combines or state.flow.result:
            return None
        now: Situation = state.memo or self._learner.situation(state)
        try:
            return now.moves(state.zones, state.drawn)
        except KeyError:
            self._learner.learn_moves(state, now)
        try:
            return now.moves(state.zones, state.drawn)
        except KeyError:  # It has all been forgotten since, to keep within the bound.
            return None

    def check(self, state: State, seat: int, move: Move) -> Move | Refusal:
        if seat == state.flow.turn:
            for listed in self._tabled(state) or ():
                if listed.cards == move.cards and listed == move:
                    return listed
        return super().check(state, seat, move)

    def make(self, state: State, seat: int, move: Move) -> State:
        number = state.number + 1
        if seat != state.flow.turn or number == state.max_moves or move is RESIGN:
            return super().make(state, seat, move)
        played, key = None, None
        if move.verb != "play":
            key = _key(move)
        elif not self._combines or len(move.cards) == 1:
            played = self._played.get(move.cards) or self._learner.cards(move.cards)
            key = played.key
        else:
            return super().make(state, seat, move)  # Such a play seldom comes again.
        now: Situation = state.memo or self._learner.situation(state)
        link = now.link(key, state.zones)
        if link is None:
            return self._learn(state, move, played, now, key)
        if link.step is None:
            return super().make(state, seat, move)
        return self._replay(state, move, played, link.step, link.then)

    def _learn(
        self,
        state: State,
        move: Move,
        played: PlayedCards | None,
        now: Situation,
        key: Hashable,
    ) -> State:
        lesson = self._learner.recall(state, move)
        if lesson is None:
            lesson, after = self._learner.record(state, move)
        elif lesson.step is None:
            after = super().make(state, state.flow.turn, move)
        else:
            after = self._replay(state, move, played, lesson.step, None)
        self._learner.link(now, key, lesson, after)
        return after

    def _replay(
        self,
        state: State,
        move: Move,
        played: PlayedCards | None,
        step: Step,
        then: Situation | None,
    ) -> State:
        zones, events, seat = state.zones[:], step.events, state.flow.turn
        secrets: tuple[Cards, ...] = ()
        drawn: Cards = ()
        if played:
            _lay(zones, played, step.source)
        if step.shifts:
            told = list(events)
            for shift in step.shifts:
                cards = shift.apply(self._layout, zones)
                event: Any = told[shift.event]
                if shift.stop is None or event.cards[0]:
                    told[shift.event] = shift.told(self._layout, cards)
                if not event.cards[0]:
                    secrets += (cards,)
                if shift is step.draws:
                    drawn = cards
            events = tuple(told)
        if played:
            source: Any = step.source
            first = played.told.get(source) or played.tell(self._layout, seat, source)
            events = first + events
        return State(
            state.number + 1,
            step.flow,
            zones,
            drawn,
            state.last_play if step.keeps_last_play else step.last_play,
            state.shuffler,
            state.max_moves,
            Entry(state.log, seat, move, events, secrets),
            then,
        )

    def play_out(self, state: State, choose: Choose) -> Result:
        while not state.flow.result:
            state, move = self._sprint(state, choose)
            seat = state.flow.turn
            if move is None:
                if not (moves := self.moves(state, seat)):
                    raise stuck(seat)
                move = choose(moves)
            state = self.make(state, seat, move)
        return state.flow.result

    def _sprint(self, state: State, choose: Choose) -> tuple[State, Move | None]:
        """Replay steps with no events. Stop at a move that has none, chosen or not."""
        if self._combines:
            return state, None
        now: Situation = state.memo or self._learner.situation(state)
        zones, drawn, move = state.zones[:], state.drawn, None
        number, last = state.number, (state.max_moves or 0) - 1
        while number != last:
            try:
                moves = now.moves(zones, drawn)
            except KeyError:
                break
            if not moves:
                break
            move = choose(moves)
            played = self._played.get(move.cards) if move.verb == "play" else None
            link = now.link(played.key if played else _key(move), zones)
            if not (link and (step := link.step)):
                break
            if played:
                _lay(zones, played, step.source)
            drawn = ()
            for shift in step.shifts:
                cards = shift.apply(self._layout, zones)
                drawn = cards if shift is step.draws else drawn
            now, number, move = link.then, number + 1, None
        shuffler, limit = state.shuffler, state.max_moves
        state = State(number, now.flow, zones, drawn, now.last_play, shuffler, limit)
        state.memo = now
        return state, move


def _key(move: Move) -> Hashable:
    # A move's own hash is slow, and a bare word could be taken for a play's key.
    return move.verb, move.cards, move.choice


def _lay(zones: list[Any], played: PlayedCards, source: Any) -> None:
    held, cards = zones[source], played.move.cards
    zones[source] = held - played.bits if type(held) is int else without(held, cards)
    zones[PILE] += cards
