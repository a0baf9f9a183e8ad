"""The engine that replays what it has learned, and leaves the rest to the reference."""

import functools
from collections.abc import Hashable
from typing import Any

from shedding._engine.engine import Choose, Engine, stuck
from shedding._engine.fast.learning import Learner
from shedding._engine.fast.situations import Situation
from shedding._engine.fast.steps import PlayedCards, Step
from shedding._engine.state import Entry, Secret, State
from shedding._model.cards import Cards, without
from shedding._model.flow import Result
from shedding._model.listing import Listing
from shedding._model.moves import RESIGN, Move, Refusal
from shedding._model.zones import PILE
from shedding._plugins.setup import Setup


class Accelerator(Engine):
    """Gives the same answers as :class:`Engine`, sooner."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._layout, self._learner = setup.layout, Learner(setup)
        self._played = self._learner.played
        self._read = functools.lru_cache(2048)(super().read)
        self._combines = setup.hooks.combinations.answered

    def read(self, move: Move | str) -> Move:
        return self._read(move) if type(move) is str else super().read(move)

    def moves(self, state: State, seat: int) -> Listing:
        now: Situation | None = state.memo
        if now and seat == state.flow.turn:
            moves = now.moves(state.zones, state.drawn)
            if moves is not None:
                return moves
        moves = self._tabled(state, seat)
        return super().moves(state, seat) if moves is None else moves

    def check(self, state: State, seat: int, move: Move) -> Move | Refusal:
        for listed in self._tabled(state, seat) or ():
            if listed.cards == move.cards and listed == move:
                return listed
        return super().check(state, seat, move)

    def _tabled(self, state: State, seat: int) -> tuple[Move, ...] | None:
        """List a seat's moves from what has been learned, if that can be done."""
        if seat != state.flow.turn or self._combines or state.flow.result:
            return None
        now: Situation = state.memo or self._learner.situation(state)
        moves = now.moves(state.zones, state.drawn)
        if moves is None:
            self._learner.learn_moves(state, now)
            return now.moves(state.zones, state.drawn)
        return moves

    def make(self, state: State, seat: int, move: Move) -> State:
        played, cards = None, move.cards
        if seat != state.flow.turn or state.number + 1 == state.max_moves:
            return super().make(state, seat, move)
        if move.verb == "play" and not self._combines:
            played = self._played.get(cards) or self._learner.cards(cards)
            key = played.key
        elif cards or move is RESIGN:
            return super().make(state, seat, move)  # Such a move seldom comes again.
        else:
            key = move.verb, move.choice
        now: Situation = state.memo or self._learner.situation(state)
        link = now.link(key, state.zones)
        if link is None:
            return self._learn(state, move, played, now, key)
        if link.step is None:
            return super().make(state, seat, move)
        return self._replay(state, seat, move, played, link.step, link.then)

    def _learn(
        self,
        state: State,
        move: Move,
        played: PlayedCards | None,
        now: Situation,
        key: Hashable,
    ) -> State:
        seat = state.flow.turn
        shared_key, lesson = self._learner.recall(state, move)
        if lesson is None:
            lesson, after = self._learner.record(state, move, shared_key)
        elif lesson.step is None:
            after = super().make(state, seat, move)
        else:
            after = self._replay(state, seat, move, played, lesson.step, None)
        self._learner.link(now, key, lesson, after)
        return after

    def _replay(
        self,
        state: State,
        seat: int,
        move: Move,
        played: PlayedCards | None,
        step: Step,
        then: Situation | None,
    ) -> State:
        zones, events = state.zones[:], step.events
        secrets: tuple[Secret, ...] = ()
        drawn: Cards = ()
        if played:
            source = step.source
            held = zones[source]
            rest = (
                held - played.bits if type(held) is int else without(held, move.cards)
            )
            zones[source] = rest
            zones[PILE] += move.cards
            first = played.told.get(source) or played.tell(self._layout, seat, source)
            events = first + events
        for shift in step.shifts:
            cards = shift.apply(self._layout, zones)
            if shift.viewers:
                secrets += (Secret(shift.event, cards, shift.viewers),)
            if shift.stop is None or not shift.is_secret:
                events = shift.retold(events, cards)
            if shift is step.draws:
                drawn = cards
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
        known, layout = self._played, self._layout
        while number != last and (moves := now.moves(zones, drawn)):
            move = choose(moves)
            played = known.get(move.cards) if move.verb == "play" else None
            if move.cards and not played:
                break
            link = now.link(played.key if played else (move.verb, move.choice), zones)
            if not (link and (step := link.step)):
                break
            if played:
                held: Any = zones[step.source]
                zones[step.source] = (
                    held - played.bits
                    if type(held) is int
                    else without(held, played.cards)
                )
                zones[PILE] += played.cards
            drawn = ()
            for shift in step.shifts:
                cards = shift.apply(layout, zones)
                if shift is step.draws:
                    drawn = cards
            now, number, move = link.then, number + 1, None
        shuffler, limit = state.shuffler, state.max_moves
        state = State(number, now.flow, zones, drawn, now.last_play, shuffler, limit)
        state.memo = now
        return state, move
