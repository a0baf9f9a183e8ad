"""Learning from the reference engine."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple, TypeVar, cast

from shedding._engine import making
from shedding._engine.draft import Draft
from shedding._engine.fast.budget import LARGE, SMALL, enrol, spend
from shedding._engine.fast.keys import Keys
from shedding._engine.fast.recorder import Recorder
from shedding._engine.fast.situations import Link, Menu, Situation
from shedding._engine.fast.steps import Condition, PlayedCards, Step
from shedding._engine.fast.tables import PlayTable, Tabulator
from shedding._engine.judge import Judge
from shedding._engine.state import State
from shedding._model.cards import Cards
from shedding._model.errors import RulesError
from shedding._model.moves import Move
from shedding._model.zones import HAND
from shedding._plugins.setup import PLAY_SHAPE, Setup
from shedding.events import Announced, Event, Remembered

T = TypeVar("T", bound=Hashable)
Chain = TypeVar("Chain", Menu, Link)

#: A table costs as much as a few listings, so it is made only when it is in demand.
_ASKED_BEFORE_TABLING = 2


class Lesson(NamedTuple):
    """A step, or the lack of one, and the sizes for which that was found."""

    condition: Condition
    step: Step | None


class Learner:
    """All that has been learned about one setup."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._keys = setup, Keys(setup)
        self.played: dict[Cards, PlayedCards] = {}
        self._situations: dict[Hashable, Situation] = {}
        self.forget()
        enrol(self)

    def forget(self) -> None:
        situations, self._situations = self._situations, {}
        self._tabulator = Tabulator(self._setup)
        self._tables: dict[Hashable, PlayTable | None] = {}
        self._demand = Counter[Hashable]()
        self._lessons: dict[Hashable, tuple[Lesson, ...]] = {}
        self._values: dict[Hashable, Hashable] = {}
        self.played.clear()
        for situation in list(situations.values()):  # Games in play still hold some.
            situation.menu, situation.links = None, {}

    def situation(self, state: State) -> Situation:
        """Find a state's situation, and note it on the state."""
        key = self._keys.situation(state)
        if (now := self._situations.get(key)) is None:
            spend(LARGE)
            hands, hand = self._setup.layout.hands, HAND + state.flow.turn
            now = Situation(self._shared(state.flow), state.last_play, hands, hand)
            self._situations[key] = now
        state.memo = now
        return now

    def cards(self, cards: Cards) -> PlayedCards:
        spend(LARGE)
        key = self._shared(self._keys.play(cards))
        played = PlayedCards(cards, self._setup.layout.hands.pack(cards), key)
        return self.played.setdefault(cards, played)

    def learn_moves(self, state: State, now: Situation) -> None:
        """Learn what is lacking to list the moves in a state, if it can be learned."""
        menu = now.menu
        while menu and not menu.condition.admits(state.zones, now.hand):
            menu = menu.other
        if menu is None and (menu := self._menu(state)):
            now.menu = _chained(now.menu, menu)
        if menu and menu.plays:
            self._tabulator.fill(menu.plays, now.held(menu, state.zones, state.drawn))

    def _menu(self, state: State) -> Menu | None:
        recorder = Recorder(self._setup, state)
        judge = Judge(recorder, state.flow.turn)
        source, key = judge.find_zone(), self._keys.verdicts(judge)
        names_cards = PLAY_SHAPE in judge.open_kinds() and not judge.blind
        if names_cards and key not in self._tables:
            self._demand[key] += 1
            if self._demand[key] <= _ASKED_BEFORE_TABLING:
                return None
        try:
            plays = self._table(key, judge) if names_cards else None
            besides = _other_moves(judge, can_play=True) if plays else ()
            instead = _other_moves(judge, can_play=False)
        except RulesError:  # It may be about cards that nobody has.
            plays = besides = instead = None
        spend(SMALL)
        condition = self._shared(recorder.condition(judge.seat))
        if (
            besides is None
            or instead is None
            or recorder.spoiled
            or (names_cards and not plays)
        ):
            return Menu(condition, None)
        besides, instead = self._shared(besides), self._shared(instead)
        return Menu(condition, None, True, plays, source, besides, instead)

    def _table(self, key: Hashable, judge: Judge) -> PlayTable | None:
        tables = self._tables
        if key not in tables:
            tables[key] = None  # It stays so if a rule fails.
            tables[key] = self._tabulator.table(judge)
        return tables[key]

    def recall(self, state: State, move: Move) -> tuple[Hashable, Lesson | None]:
        """Find the key of a move's lessons, and one from elsewhere that holds."""
        seat = state.flow.turn
        key = self._keys.step(Judge(Draft(self._setup, state), seat), move)
        for lesson in self._lessons.get(key, ()):
            if lesson.condition.admits(state.zones, HAND + seat):
                return key, lesson
        return key, None

    def record(self, state: State, move: Move, key: Hashable) -> tuple[Lesson, State]:
        """Have the reference make a move. Return what it taught, and the new state."""
        seat, recorder = state.flow.turn, Recorder(self._setup, state)
        making.make(recorder, seat, move)
        if step := recorder.step(move.cards):
            step.flow = self._shared(step.flow)
            if not any(map(_has_a_rules_value, step.events)):
                step.events = self._shared(step.events)
        lesson = Lesson(self._shared(recorder.condition(seat)), step)
        spend(LARGE)
        self._lessons[key] = (*self._lessons.get(key, ()), lesson)
        return lesson, recorder.finished(seat, move)

    def link(self, now: Situation, key: Hashable, lesson: Lesson, after: State) -> None:
        """Tie a lesson into the graph, given a state that it has led to."""
        then = self.situation(after) if lesson.step else now
        spend(SMALL)
        link = Link(lesson.condition, None, lesson.step, then)
        now.links[key] = _chained(now.links.get(key), link)

    def _shared(self, value: T) -> T:
        """Keep one object for equal values, which the processor's cache rewards."""
        return cast(T, self._values.setdefault(value, value))


def _has_a_rules_value(event: Event) -> bool:
    """Tell whether an equal event could differ, as True does from 1."""
    return isinstance(event, Remembered | Announced)


def _chained(first: Chain | None, new: Chain) -> Chain:
    """Add to a chain, keeping in front the one that holds for the most sizes."""
    if first is None or new.condition.breadth > first.condition.breadth:
        new.other = first
        return new
    new.other = first.other
    first.other = new
    return first


def _other_moves(judge: Judge, *, can_play: bool) -> tuple[Move, ...] | None:
    """List the moves that are not plays, unless some are too many to spell out."""
    judge.can_play = can_play
    parts = judge.other_moves()
    moves = tuple([part for part in parts if isinstance(part, Move)])
    return moves if len(moves) == len(parts) else None
