"""The commonest moves of a ruleset, compiled into a graph for ``shortcuts.py``.

A situation is an ordinary turn on some kind of pile. It is compiled
only if the rules' answers there depend on nothing else: not on suits, the seat or the
table. Whatever is not compiled goes the plain way, through ``Engine.make``.
"""

import contextlib
import functools
from collections.abc import Hashable
from typing import NoReturn, TypeAlias

from shedding._engine import judging
from shedding._engine.engine import Entry
from shedding._engine.facts import Facts, run_of
from shedding._engine.judging import Plan
from shedding._engine.referee import MENU_HOOKS, OUTCOME_HOOKS, Referee
from shedding._model.cards import Cards, Rank
from shedding._model.errors import RulesError
from shedding._model.hands import Reader
from shedding._model.layout import HAND, PILE, STOCK
from shedding._model.moves import Move
from shedding._model.state import State
from shedding._model.table import Table
from shedding._plugins.answers import FACTS_OF_SUITS
from shedding._plugins.calling import store
from shedding.effects import Reverse, Skip, TakePile
from shedding.events import Event, Played

#: What is fixed about some cards to play: themselves packed as a hand, a number for
#: their rank and count, and the record of the bare play, by its seat and the next one.
Play: TypeAlias = tuple[int, int, tuple[tuple[Entry, ...], ...]]

#: What a rank and count do in a situation: the situation that they lead to, whether
#: their player goes again, whether they burn, and any effects on the order of turns.
Step: TypeAlias = tuple["Situation", bool, bool, Plan]


class Situation:
    """One node of the graph."""

    __slots__ = ("cleared", "elsewhere", "floor", "moves", "pickup", "steps")

    #: Lists the legal moves for a hand.
    moves: Reader[Move]
    #: The same for another zone and its number of unseen cards, as they are met.
    elsewhere: dict[tuple[str, int], Reader[Move] | None]
    #: The move that does nothing but take the pile.
    pickup: Move | None
    #: The situation once the pile is gone.
    cleared: "Situation"
    #: A hand below this, after a move, needs a refill or is empty.
    floor: int
    #: The plays met so far; ``None`` for one that does more than a step can say.
    steps: dict[int, Step | None]


class _NotCompilable(BaseException):
    """Not an Exception, so that it passes through the rule that looked at the table."""


class _NoTable(Table):
    def _look(self) -> NoReturn:
        raise _NotCompilable


class _Plays(dict[Cards, Play]):
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def __missing__(self, cards: Cards) -> Play:
        referee, move, told = self._referee, Move("play", cards), []
        for seat in range(referee.layout.players):
            played = referee.event(Played, seat, cards, HAND + seat, PILE)
            stories: list[tuple[Event, ...]]
            stories = [(played, turn) for turn in referee.turn_events]
            stories[seat] = played, referee.again_events[seat], stories[seat][1]
            told.append(tuple((seat, move, events, ()) for events in stories))
        kind = len(cards) * len(Rank) + list(Rank).index(cards[0].rank)
        play = referee.hands.pack(cards), kind, tuple(told)
        store(self, cards, play)
        return play


class Graph:
    """The situations of one ruleset and number of players, compiled as they are met."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        hooks = referee.hooks
        taken = hooks.facts(*MENU_HOOKS, *OUTCOME_HOOKS, "perform")
        self._usable = (
            hooks.cached
            and not hooks.after_move.answered
            and not taken & {*FACTS_OF_SUITS, "top_count", "seat"}
        )
        self._takes_memory = "memory" in taken
        #: Whether a step holds for a play from any zone.
        self.zone_is_moot = "zone" not in hooks.facts(*OUTCOME_HOOKS)
        self.plays: dict[Cards, Play] = _Plays(referee)
        # Equal moves become the same object, which is quick to recognise.
        self._one_object = functools.lru_cache(1024)(lambda move: move)
        self._situations: dict[Hashable, Situation | None] = {}
        self._by_rank: dict[Rank, Cards] = {}
        for card in referee.setup.deck:
            self._by_rank[card.rank] = (*self._by_rank.get(card.rank, ()), card)

    def find(self, state: State) -> Situation | None:
        """Return the situation of the seat to move, if it is a compiled one."""
        flow = state.flow
        if flow.phase != "play" or flow.result or state.drawn or not self._usable:
            return None
        return self._on(state, state.zones[PILE])

    def step(self, state: State, situation: Situation, cards: Cards) -> Step | None:
        """Compile a play from the present situation, if it is a simple one."""
        kind, pile, step = self.plays[cards][1], state.zones[PILE], None
        if kind in situation.steps:
            return situation.steps[kind]
        facts = self._facts(state, pile)
        facts.cards = cards
        try:
            burned, again, plan = judging.outcome_of(self._referee.hooks, facts)
            then = self._on(state, () if burned else pile + cards)
            effects = {type(effect) for answer in plan for effect in answer.value}
            if then and effects <= {Reverse, Skip}:
                step = then, again, burned, plan if effects else ()
        except (_NotCompilable, RulesError):
            pass
        situation.steps[kind] = step
        return step

    def elsewhere(
        self, state: State, situation: Situation, zone: str, blind: int
    ) -> Reader[Move] | None:
        """Compile the listing of moves from a zone, in the present situation."""
        if (zone, blind) not in situation.elsewhere:
            facts, lister = self._facts(state, state.zones[PILE]), None
            facts.zone, facts.blind = zone, blind
            with contextlib.suppress(_NotCompilable, RulesError):
                lister = self._lister(facts)
            situation.elsewhere[zone, blind] = lister
        return situation.elsewhere[zone, blind]

    def _on(self, state: State, pile: Cards) -> Situation | None:
        top = self._referee.setup.basics.top(pile)
        surface = pile and (pile[-1].rank, run_of(pile[-1].rank, pile))
        memory = state.flow.memory if self._takes_memory else None
        key = top and top.rank, surface, not state.zones[STOCK], memory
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
        setup, facts, new = self._referee.setup, self._facts(state, pile), Situation()
        new.moves, new.pickup = self._lister(facts), None
        for move in new.moves(0) if pile else ():
            facts.move = move
            if setup.basics.hooks.perform.latest(facts, ()) == (TakePile(),):
                new.pickup = move
        cleared = self._on(state, ()) if pile else new
        if cleared is None:
            raise _NotCompilable
        new.cleared, new.steps, new.elsewhere = cleared, {}, {}
        refill = setup.refill if state.zones[STOCK] else 0
        new.floor = setup.layout.hands.unit * max(1, refill)
        return new

    def _lister(self, facts: Facts) -> Reader[Move]:
        """Compile a listing, if either all sets of the fitting ranks go, or none."""
        setup, hooks = self._referee.setup, self._referee.hooks
        hands, fitting, sets = setup.layout.hands, 0, set()
        for rank, cards in () if facts.blind else self._by_rank.items():
            alone, *together = (
                not judging.object_to_play(hooks, facts, cards[: n + 1])
                for n in range(len(cards))
            )
            if alone:
                fitting += hands.ranks[rank]
                sets.update(together)
            if len(sets) > 1 or (any(together) and not alone):
                raise _NotCompilable
        stuck = tuple(map(self._one_object, judging.other_moves(setup, facts)))
        facts.can_play = bool(fitting)
        others = tuple(map(self._one_object, judging.other_moves(setup, facts)))
        return hands.lister(fitting, True in sets, others, stuck)

    def _facts(self, state: State, pile: Cards) -> Facts:
        facts = Facts(self._referee.setup, state, state.turn)
        facts.pile = pile
        facts.table = _NoTable(self._referee.layout, state, state.turn)
        return facts
