"""Verdicts, remembered by situation so that a move seldom asks a rule anything.

Each cache is keyed on a few facts that are cheap to read, plus any others that the
rules in force take. Nothing is stored for which a rule looked at the table.
"""

import functools
from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import Any, TypeAlias

from shedding._engine import judging
from shedding._engine.facts import Facts, run_of
from shedding._engine.judging import Outcome, Plan
from shedding._model.cards import Card, Cards, Rank
from shedding._model.layout import HAND, PILE, STOCK
from shedding._model.moves import Move
from shedding._model.state import State
from shedding._plugins.calling import key_of, store
from shedding._plugins.setup import Setup
from shedding._plugins.vetting import fault
from shedding.events import CardsMoved, ExtraTurn, TurnBegan

Moves: TypeAlias = tuple[Move, ...]

#: What is known of a situation: which sets fit, and the other moves by ``can_play``.
Menu: TypeAlias = tuple[dict[Cards, bool], dict[bool, Moves]]

#: The zone that a seat plays from, its slot, the cards that the seat can choose among
#: (packed as a hand), and how many it cannot see.
Source: TypeAlias = tuple[str, int, int, int]

MENU_HOOKS = "allows_set", "fits", "veto_play", "offer_moves", "veto_move"
_MENU_FACTS = {"phase", "zone", "blind", "top", "has_pile", "has_stock", "drawn"}
_MENU_FACTS |= {"rank", "suit", "count", "cards", "wild", "order"}
_MENU_FACTS |= {"verb", "move", "can_play"}
OUTCOME_HOOKS = "override_play", "burns", "goes_again", "after_play"
_OUTCOME_FACTS = {"rank", "count", "run", "zone", "last", "jumped"}
_OUTCOME_FACTS |= {"wild", "order", "burned"}


class _Draft(CardsMoved):
    """An event that can still be filled in, at a third of the cost of a frozen one."""

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


class Referee:
    """The verdicts for one ruleset and number of players. It holds on to no game."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.layout = setup.layout
        self.hands = setup.layout.hands
        self.hooks = hooks = setup.basics.hooks
        self._transparent = setup.basics.transparent

        rest = hooks.facts(*MENU_HOOKS) - _MENU_FACTS
        self._menu_key = key_of("surface" if name == "run" else name for name in rest)
        self._outcome_key = key_of(hooks.facts(*OUTCOME_HOOKS) - _OUTCOME_FACTS)
        self._plan_key = key_of(hooks.perform.facts - {"verb", "move"})
        self._menus: dict[Hashable, Menu] = {}
        self._outcomes: dict[Hashable, Outcome] = {}
        self._plans: dict[Hashable, Plan] = {}
        self._fallbacks: dict[Hashable, str] = {}
        self._supplies = [itemgetter(STOCK, *slots) for slots in self.layout.owned]

        # Events are immutable, so the common ones are made once and shared.
        seats = range(self.layout.players)
        self.turn_events = [TurnBegan(seat, "play", (seat,)) for seat in seats]
        self.again_events = [ExtraTurn(seat) for seat in seats]
        self.shared_event: Callable[..., CardsMoved]
        self.shared_event = functools.lru_cache(4096)(self.event)

    def event(
        self,
        kind: type[CardsMoved],
        seat: int | None,
        cards: tuple[Card | None, ...],
        source: int | None,
        target: int,
    ) -> CardsMoved:
        """Make the event for cards that move between two slots."""
        places = self.layout.places
        event: Any = _Draft()
        event.seat, event.cards, event.target = seat, cards, places[target]
        event.source = None if source is None else places[source]
        event.__class__ = kind
        return event  # type: ignore[no-any-return]

    def moves(self, state: State, seat: int) -> Moves:
        """List a seat's legal moves."""
        flow = state.flow
        if flow.pending and seat in flow.waiting(state.turn):
            return judging.other_moves(self.setup, Facts(self.setup, state, seat))
        on_turn = seat == state.turn and not flow.result
        if not on_turn and not self.may_cut_in(state, seat):
            return ()
        zone, _, held, blind = self.source(state, seat)
        verdicts, others = self._menu(state, seat, zone, blind)
        sets = self.hands.plays(held) if held else ()
        if on_turn:
            try:
                plays = tuple([move for move in sets if verdicts[move.cards]])
                return plays + others[bool(plays)]
            except KeyError:
                pass
        facts = Facts(self.setup, state, seat, zone, blind)
        plays = tuple([m for m in sets if self._fits(facts, m.cards, verdicts)])
        if on_turn:
            return plays + self._others(facts, bool(plays), others)
        return tuple(m for m in plays if judging.may_jump(self.hooks, facts, m.cards))

    def may_cut_in(self, state: State, seat: int) -> bool:
        """Tell whether the rules could let a seat play out of turn now."""
        flow = state.flow
        return (
            self.hooks.out_of_turn.answered
            and flow.phase == "play"
            and seat in flow.active
            and not flow.result
        )

    def source(self, state: State, seat: int) -> Source:
        """Find the zone that a seat plays from."""
        zones = state.zones
        if hand := zones[HAND + seat]:
            if state.drawn and seat == state.turn:
                hand = self.hands.pack(state.drawn)
            return "hand", HAND + seat, hand, 0
        key = tuple(map(bool, self._supplies[seat](zones)))
        zone = self._fallbacks.get(key) or self._ask_fallback(state, seat, key)
        slot = self.layout.slots[zone][seat]
        if not self.layout.sees[seat][slot]:
            return zone, slot, 0, len(zones[slot])
        return zone, slot, self.hands.pack(zones[slot] or ()), 0

    def fits(self, state: State, seat: int, zone: str, card: Card) -> bool:
        """Tell whether a card that is flipped from a zone fits."""
        verdicts, _ = self._menu(state, seat, zone, 0)
        if (card,) in verdicts:
            return verdicts[card,]
        return self._fits(Facts(self.setup, state, seat, zone), (card,), verdicts)

    def outcome(
        self, state: State, seat: int, zone: str, cards: Cards, pile: Cards
    ) -> Outcome:
        """Find what cards bring about that have just landed on ``pile``."""
        zones, rank, count = state.zones, cards[0].rank, len(cards)
        below = run_of(rank, pile) if pile and pile[-1].rank is rank else 0
        last = not zones[HAND + seat] and self._has_no_more(zones, seat)
        jumped = seat != state.turn
        key: Hashable = rank, count, below, zone, last, jumped
        if not self._outcome_key and (outcome := self._outcomes.get(key)):
            return outcome
        facts = Facts(self.setup, state, seat, zone)
        facts.pile, facts.cards, facts.last, facts.jumped = pile, cards, last, jumped
        if self._outcome_key:
            key = key, self._outcome_key(facts)
        if not (outcome := self._outcomes.get(key)):
            outcome = judging.outcome_of(self.hooks, facts)
            if self._may_keep(facts):
                store(self._outcomes, key, outcome)
        return outcome

    def plan(self, state: State, seat: int, move: Move) -> Plan:
        """Find the effects of a move that is not a play."""
        key: Hashable = move.verb, move.cards, move.choice
        if plan := self._plans.get(key):
            return plan
        facts = Facts(self.setup, state, seat)
        facts.move = move
        plan = self.hooks.perform.answers(facts)
        if not self._plan_key and self._may_keep(facts):
            store(self._plans, key, plan)
        return plan

    def _menu(self, state: State, seat: int, zone: str, blind: int) -> Menu:
        zones = state.zones
        pile = zones[PILE]
        top: Rank | bool | None = pile[-1].rank if pile else None
        if top in self._transparent:
            card = self.setup.basics.top(pile)
            top = card.rank if card else False  # A pile with no top is not no pile.
        key: Hashable
        key = top, zone, blind, state.flow.phase, not zones[STOCK], not state.drawn
        if self._menu_key:
            key = key, self._menu_key(Facts(self.setup, state, seat))
        menu = self._menus.get(key)
        if menu is None:
            menu = {}, {}
            if self.hooks.cached:
                store(self._menus, key, menu)
        return menu

    def _fits(self, facts: Facts, cards: Cards, known: dict[Cards, bool]) -> bool:
        verdict = known.get(cards)
        if verdict is None:
            verdict = not judging.object_to_play(self.hooks, facts, cards)
            if self._may_keep(facts):
                store(known, cards, verdict)
        return verdict

    def _others(self, facts: Facts, can_play: bool, known: dict[bool, Moves]) -> Moves:
        facts.can_play = can_play
        others = known.get(can_play)
        if others is None:
            others = judging.other_moves(self.setup, facts)
            if self._may_keep(facts):
                known[can_play] = others
        return others

    def _ask_fallback(self, state: State, seat: int, key: Hashable) -> str:
        facts = Facts(self.setup, state, seat)
        zone = "hand"
        for zone, rule, hook in self.hooks.fallback_zone.answers(facts):
            if zone not in self.layout.zones:
                raise fault(rule, hook, f"there is no zone {zone!r}. Add it in zones.")
        if self._may_keep(facts):
            self._fallbacks[key] = zone
        return zone

    def _has_no_more(self, zones: list[Any], seat: int) -> bool:
        if self.setup.refill and zones[STOCK]:
            return False
        return not any(map(zones.__getitem__, self.layout.owned[seat]))

    def _may_keep(self, facts: Facts) -> bool:
        return self.hooks.cached and not facts.table._looks
