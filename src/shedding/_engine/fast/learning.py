"""Learning from the reference engine, within a bound on memory."""

import functools
import weakref
from collections.abc import Hashable
from typing import ClassVar, NamedTuple

from shedding._engine import making
from shedding._engine.draft import Draft
from shedding._engine.fast.keys import Keys
from shedding._engine.fast.recorder import Recorder
from shedding._engine.fast.situations import Link, Menu, Situation
from shedding._engine.fast.steps import Condition, Step
from shedding._engine.fast.tables import PlayedCards, PlayTable, sets_in
from shedding._engine.judge import Judge
from shedding._engine.state import State
from shedding._model.cards import Cards
from shedding._model.errors import RulesError
from shedding._model.layout import HAND
from shedding._model.moves import PLAY, Move
from shedding._model.offers import ManyMoves
from shedding._plugins.setup import PLAY_SHAPE, Setup

#: All the tables of a process together keep about so many bytes, and then start afresh.
MEMORY_BOUND = 100_000_000

# What each thing costs, with the objects that it alone keeps.
_SMALL, _LARGE = 150, 900


class Lesson(NamedTuple):
    """A step, or the lack of one, and the sizes for which that was found."""

    condition: Condition
    step: Step | None


class Learner:
    """All that has been learned about one table."""

    _everyone: ClassVar["weakref.WeakSet[Learner]"] = weakref.WeakSet()
    _spent: ClassVar[int] = 0

    def __init__(self, setup: Setup) -> None:
        self._setup, self._keys = setup, Keys(setup)
        self.played: dict[Cards, PlayedCards] = {}
        self._situations: dict[Hashable, Situation] = {}
        self._tables: dict[Hashable, PlayTable] = {}
        self._lessons: dict[Hashable, tuple[Lesson, ...]] = {}
        self._sets = functools.lru_cache(4096)(self._sets_in)
        Learner._everyone.add(self)

    def situation(self, state: State) -> Situation:
        """Find a state's situation, and note it on the state."""
        key = self._keys.situation(state)
        now = self._situations.get(key)
        if now is None:
            _spend(_LARGE)
            now = Situation(state.flow, state.last_play, self._setup.layout.hands)
            self._situations[key] = now
        state.memo = now
        return now

    def cards(self, cards: Cards) -> PlayedCards:
        known = self.played.get(cards)
        if known is None:
            _spend(_LARGE)
            bits = self._setup.layout.hands.pack(cards)
            known = PlayedCards(Move(PLAY.verb, cards), bits, self._keys.play(cards))
            self.played[cards] = known
        return known

    def learn_moves(self, state: State, now: Situation) -> None:
        """Learn what it takes to list the moves in a state."""
        hand, menu = state.zones[now.hand], now.menu
        while menu and not menu.condition.holds(state.zones, hand):
            menu = menu.other
        if menu is None:
            _spend(_SMALL * 2)
            now.menu = menu = self._menu(state, now)
        if menu.plays is None:
            return
        held = now.held(menu, state.zones, state.drawn)
        sets = [s for chunk in now.hands.chunks for s in self._sets(held & chunk)]
        judge = Judge(Draft(self._setup, state), state.flow.turn)
        judge.find_zone()
        for cards in sets:
            if cards.key not in menu.plays.verdicts:
                legal = judge.allows(judge.readings(cards.move)[0])
                if judge.board.looks:
                    menu.plays.reads_table, menu.plays = True, None
                    return
                menu.plays.verdicts[cards.key] = legal

    def _menu(self, state: State, now: Situation) -> Menu:
        recorder = Recorder(self._setup, state)
        judge = Judge(recorder, state.flow.turn)
        source: int | None = judge.find_zone()
        if judge.blind or PLAY_SHAPE not in judge.open_kinds():
            source = None
        plays: PlayTable | None = self._table(judge)
        others = []
        try:
            for judge.can_play in True, False:
                others.append(ManyMoves(judge.other_moves()))
        except (
            RulesError
        ):  # If the fault is in what is true now, the reference says so.
            recorder.spoiled = True
        lazy = any(not isinstance(p, Move) for moves in others for p in moves.parts)
        if recorder.spoiled or lazy or (plays is not None and plays.reads_table):
            plays, others = None, [ManyMoves(())] * 2
        besides, instead = map(tuple, others)
        condition = recorder.condition(judge.seat)
        return Menu(condition, plays, source, besides, instead, now.menu)

    def _table(self, judge: Judge) -> PlayTable:
        key = self._keys.verdicts(judge)
        if (table := self._tables.get(key)) is None:
            _spend(_LARGE * 2)
            table = PlayTable(self._sets, functools.partial(_spend, _SMALL))
            self._tables[key] = table
        return table

    def _sets_in(self, chunk: int) -> tuple[PlayedCards, ...]:
        held = self._setup.layout.hands.cards_in(chunk)
        return tuple(self.cards(move.cards) for move in sets_in(held))

    def recall(self, state: State, move: Move) -> Lesson | None:
        """Find a lesson about a move that was learned in another situation."""
        seat = state.flow.turn
        key = self._keys.step(Judge(Draft(self._setup, state), seat), move)
        for lesson in self._lessons.get(key, ()):
            if lesson.condition.holds(state.zones, state.zones[HAND + seat]):
                return lesson
        return None

    def record(self, state: State, move: Move) -> tuple[Lesson, State]:
        """Have the reference make a move. Return what it taught, and the new state."""
        seat, recorder = state.flow.turn, Recorder(self._setup, state)
        making.make(recorder, seat, move)
        step = recorder.step(move.cards)
        lesson = Lesson(recorder.condition(seat), step)
        key = self._keys.step(Judge(Draft(self._setup, state), seat), move)
        _spend(_LARGE)
        self._lessons[key] = (*self._lessons.get(key, ()), lesson)
        return lesson, recorder.finished(seat, move)

    def link(self, now: Situation, key: Hashable, lesson: Lesson, after: State) -> None:
        """Tie a lesson into the graph, given a state that it has led to."""
        then = self.situation(after) if lesson.step else now
        _spend(_SMALL)
        now.links[key] = Link(lesson.condition, lesson.step, then, now.links.get(key))

    def forget(self) -> None:
        situations, self._situations = self._situations, {}
        self._tables, self._lessons = {}, {}
        self.played.clear()
        self._sets.cache_clear()
        for situation in list(situations.values()):  # Games in play still hold some.
            situation.menu, situation.links = None, {}


def _spend(size: int) -> None:
    Learner._spent += size
    if Learner._spent > MEMORY_BOUND:
        Learner._spent = 0
        for learner in list(Learner._everyone):
            learner.forget()
