"""The commonest moves of a ruleset, compiled into a graph for ``shortcuts.py``.

A situation is an ordinary turn, from the hand, on some kind of pile. It is compiled
only if the rules' answers there depend on nothing else: not on suits, the seat or the
table. Whatever is not compiled goes the plain way, through ``Engine.make``.
"""

import functools
from collections.abc import Hashable
from typing import NoReturn, TypeAlias

from shedding._engine import judging
from shedding._engine.engine import Entry
from shedding._engine.facts import Facts, run_of
from shedding._engine.referee import MENU_HOOKS, OUTCOME_HOOKS, Referee
from shedding._rules.asking import store
from shedding._state.hands import Reader
from shedding._state.layout import HAND, PILE, STOCK
from shedding._state.state import State
from shedding._state.table import Table
from shedding._values.cards import Cards, Rank
from shedding._values.errors import RulesError
from shedding._values.moves import Move
from shedding.effects import TakePile
from shedding.events import Played

#: The record of a play, but for a burn, by who made it and who is next.
Told: TypeAlias = tuple[tuple[Entry, ...], ...]

#: What a play does: its cards packed as a hand, whether it burns, whether its player
#: goes again, the situation that it leads to, and its record.
Step: TypeAlias = tuple[int, bool, bool, "Situation", Told]


class Situation:
    """One node of the graph."""

    __slots__ = ("cleared", "floor", "moves", "pickup", "steps")

    #: Lists the legal moves for a hand.
    moves: Reader[Move]
    #: The one of those that does nothing but take the pile.
    pickup: Move | None
    #: The situation once the pile is gone.
    cleared: "Situation"
    #: A hand below this, after a move, needs a refill or is empty.
    floor: int
    #: The plays met so far; ``None`` for one that does more than a step can say.
    steps: dict[Cards, Step | None]


class _NotCompilable(BaseException):
    """Not an Exception, so that it passes through the rule that looked at the table."""


class _NoTable(Table):
    def _look(self) -> NoReturn:
        raise _NotCompilable


class Graph:
    """The situations of one ruleset and number of players, compiled as they are met."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        hooks = referee.hooks
        taken = hooks.facts(*MENU_HOOKS, *OUTCOME_HOOKS, "perform")
        self._usable = (
            hooks.cached
            and not hooks.after_move.answered
            and not taken & {"suit", "cards", "top_suit", "top_count", "seat"}
        )
        self._takes_memory = "memory" in taken
        #: Whether a step holds for a play from any zone.
        self.zone_is_moot = "zone" not in hooks.facts(*OUTCOME_HOOKS)
        self._situations: dict[Hashable, Situation | None] = {}
        self._shared_step = functools.lru_cache(2048)(self._new_step)
        self._told = functools.lru_cache(1024)(self._new_told)
        self._by_rank: dict[Rank, Cards] = {}
        for card in referee.setup.deck:
            self._by_rank[card.rank] = (*self._by_rank.get(card.rank, ()), card)

    def find(self, state: State) -> Situation | None:
        """Return the situation of the seat to move, if it is a compiled one."""
        flow = state.flow
        if flow.phase != "play" or flow.result or state.drawn or not self._usable:
            return None
        return self._on(state, state.zones[PILE])

    def step(self, state: State, situation: Situation, move: Move) -> Step | None:
        """Compile a move from the present situation, if it is a simple play."""
        cards, pile, step = move.cards, state.zones[PILE], None
        if move.verb != "play" or cards in situation.steps:
            return None
        facts = self._facts(state, pile)
        facts.cards = cards
        try:
            burned, again, plan = judging.outcome_of(self._referee.hooks, facts)
            after = self._on(state, () if burned else pile + cards)
            if after and not any(answer.value for answer in plan):
                step = self._shared_step(move, burned, again, after)
        except (_NotCompilable, RulesError):
            pass
        store(situation.steps, cards, step)
        return step

    def _new_step(self, move: Move, burned: bool, again: bool, then: Situation) -> Step:
        bits = self._referee.hands.pack(move.cards)
        return bits, burned, again, then, self._told(move, again)

    def _new_told(self, move: Move, again: bool) -> Told:
        referee, told = self._referee, []
        for seat in range(referee.layout.players):
            played = referee.event(Played, seat, move.cards, HAND + seat, PILE)
            extra = [referee.again_events[seat]] * again
            endings = ((played, *extra, turn) for turn in referee.turn_events)
            told.append(tuple((seat, move, events, ()) for events in endings))
        return tuple(told)

    def _on(self, state: State, pile: Cards) -> Situation | None:
        top = self._referee.setup.basics.top(pile)
        run = run_of(pile[-1].rank, pile) if pile else 0
        memory = state.flow.memory if self._takes_memory else None
        key = (
            top and top.rank,
            run and pile[-1].rank,
            run,
            not state.zones[STOCK],
            memory,
        )
        try:
            return self._situations[key]
        except KeyError:
            pass
        try:
            situation = self._compile(state, pile)
        except (_NotCompilable, RulesError):  # The plain way reports a rule's fault.
            situation = None
        store(self._situations, key, situation)
        return situation

    def _compile(self, state: State, pile: Cards) -> Situation:
        setup, hooks = self._referee.setup, self._referee.hooks
        hands = setup.layout.hands
        facts, new, fitting = self._facts(state, pile), Situation(), 0
        for rank, cards in self._by_rank.items():
            sets = (cards[: n + 1] for n in range(len(cards)))
            fit = {not judging.object_to_play(hooks, facts, cards) for cards in sets}
            if len(fit) > 1:
                raise _NotCompilable
            fitting += hands.ranks[rank] * fit.pop()
        stuck = judging.other_moves(setup, facts)
        facts.can_play = True
        others = judging.other_moves(setup, facts)
        new.pickup = None
        for move in dict.fromkeys(others + stuck) if pile else ():
            facts.move = move
            if hooks.perform.latest(facts, ()) == (TakePile(),):
                new.pickup = move
                stuck = tuple(move if m == move else m for m in stuck)
        new.moves = hands.lister(fitting, others, stuck)
        cleared = self._on(state, ()) if pile else new
        if cleared is None:
            raise _NotCompilable
        new.cleared, new.steps = cleared, {}
        new.floor = hands.unit * max(1, setup.refill if state.zones[STOCK] else 0)
        return new

    def _facts(self, state: State, pile: Cards) -> Facts:
        facts = Facts(self._referee.setup, state, state.turn)
        facts.pile = pile
        facts.table = _NoTable(self._referee.layout, state, state.turn)
        return facts
