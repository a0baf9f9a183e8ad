"""The code that is tuned for speed: walking the graph of ``situations.py``.

Nearly every move is a pickup, or a play after which its seat still holds cards. These
are made here. The conformance kit compares them with the plain way, which an uncached
ruleset always takes.
"""

import functools
from collections.abc import Callable
from math import trunc

from shedding._engine import applying, turns
from shedding._engine.engine import Engine, Entry, stuck
from shedding._engine.referee import Moves, Referee
from shedding._engine.situations import Graph, Situation, Step
from shedding._model.cards import without
from shedding._model.layout import DISCARD, HAND, PILE, STOCK
from shedding._model.moves import Move
from shedding._model.result import Result
from shedding._model.state import Snapshot
from shedding._plugins.setup import Setup
from shedding.events import Burned, Event, PickedUp, Played, Refilled


class FastEngine(Engine):
    """An engine that takes shortcuts where it can."""

    __slots__ = ("graph", "heap", "last_safe", "situation")

    #: The present situation, if it is known.
    situation: Situation | None
    #: While there is a situation, the pile packed as a hand.
    heap: int
    #: The move number after which one more move reaches ``max_moves``; else -1.
    last_safe: int

    def __init__(self, setup: Setup, snapshot: Snapshot) -> None:
        referee, self.graph = _shared(setup)
        self.situation = None
        Engine.__init__(self, referee, snapshot)
        self.last_safe = (self.flow.max_moves or 0) - 1

    def legal_moves(self) -> Moves:
        """List the legal moves of the seat to move."""
        if now := self.situation or self._find():
            if hand := self.zones[HAND + self.turn]:
                return now.moves(hand)
            zone, _, held, blind = self.referee.source(self, self.turn)
            if lister := self.graph.elsewhere(self, now, zone, blind):
                return lister(held)
        return self.referee.moves(self, self.turn)

    def advance(self, seat: int, move: Move) -> Entry:
        """Make a legal move, by a shortcut if there is one."""
        if seat == self.turn and (entry := self.shortcut(move)):
            return entry
        self.situation = None
        self.make(seat, move)
        return seat, move, tuple(self.events), self.secrets

    def shortcut(self, move: Move) -> Entry | None:
        """Make a legal move of the seat to move, or return None with nothing done."""
        now = self.situation
        if now is None or self.number == self.last_safe:
            return None
        seat, zones = self.turn, self.zones
        slot = HAND + seat
        if move is now.pickup:
            hand = zones[slot] + self.heap
            if hand < now.floor:
                return None
            referee = self.referee
            self.turn = turn = self.flow.after[seat]
            taken = referee.event(PickedUp, seat, zones[PILE], PILE, slot)
            zones[slot], zones[PILE] = hand, ()
            self.heap, self.situation = 0, now.cleared
            self.number += 1
            return seat, move, (taken, referee.turn_events[turn]), ()
        if move.verb != "play":
            return None
        cards = move.cards
        bits, kind, told = self.graph.plays[cards]
        step = now.steps.get(kind) or self.graph.step(self, now, cards)
        if step is None:
            return None
        then, again, burned, plan = step
        hand = zones[slot] - bits
        if hand < now.floor or burned or plan:
            return self._eventful(move, step, hand, bits, told[seat][seat][2][0])
        zones[slot] = hand
        zones[PILE] += cards
        self.heap += bits
        self.situation = then
        self.number += 1
        self.turn = turn = seat if again else self.flow.after[seat]
        return told[seat][turn]

    def _eventful(
        self, move: Move, step: Step, hand: int, bits: int, played: Event
    ) -> Entry | None:
        """Make a play that does more than move cards from the hand to the pile."""
        referee, zones, seat = self.referee, self.zones, self.turn
        (then, again, burned, plan), slot = step, HAND + seat
        stock = zones[STOCK]
        lacking = referee.setup.refill - hand // referee.hands.unit if stock else 0
        if hand < 0:  # The cards come from another zone.
            if stock or not self.graph.zone_is_moot:
                return None
            slot = referee.source(self, seat)[1]
            left = without(zones[slot], move.cards)
            if not (left or self.holds_cards(seat, slot)):
                return None
            played = referee.shared_event(Played, seat, move.cards, slot, PILE)
            zones[slot] = left
        elif 0 < len(stock) <= lacking or not (
            hand or lacking > 0 or self.holds_cards(seat, slot)
        ):
            return None  # The stock or the seat runs out.
        else:
            zones[slot] = hand
        self.events, self.secrets, self.skips = [played], (), 0
        zones[PILE] += move.cards
        self.heap += bits
        if burned:
            self.move_pile(Burned, seat, DISCARD)
            self.heap = 0
        if plan:
            applying.apply(self, seat, plan)
        if lacking > 0:
            zones[STOCK] = stock[lacking:]
            self.put(Refilled, seat, stock[:lacking], STOCK, slot)
        if again:
            self.events.append(referee.again_events[seat])
        else:
            due = self.flow.after[seat]
            self.turn = turns.skip(self, due) if self.skips else due
        self.situation = then
        self.number += 1
        return seat, move, (*self.events, referee.turn_events[self.turn]), self.secrets

    def play_out(
        self, chance: Callable[[], float], choose: Callable[[Moves], Move] | None
    ) -> Result:
        """Play to the end or to ``max_moves``, by chance unless ``choose`` is given."""
        while not self.flow.result:
            now, has_hand = self.situation or self._find(), self.zones[HAND + self.turn]
            move = self._sprint(now, chance, choose) if now and has_hand else None
            if not move:
                if not (moves := self.legal_moves()):
                    raise stuck(self)
                move = choose(moves) if choose else moves[trunc(chance() * len(moves))]
            self.advance(self.turn, move)
        return self.flow.result

    def _sprint(
        self,
        now: Situation,
        chance: Callable[[], float],
        choose: Callable[[Moves], Move] | None,
    ) -> Move | None:
        """Take shortcuts, with no events, up to the first move that has none."""
        zones, after, floor = self.zones, self.flow.after, now.floor
        turn, pile, heap, move = self.turn, zones[PILE], self.heap, None
        number, last, plays = self.number, self.last_safe, self.graph.plays
        while number < last and (hand := zones[HAND + turn]):
            if not (moves := now.moves(hand)):
                break
            move = choose(moves) if choose else moves[trunc(chance() * len(moves))]
            if move is now.pickup and hand + heap >= floor:
                zones[HAND + turn] = hand + heap
                turn, now, pile, heap = after[turn], now.cleared, (), 0
            else:
                if move.verb != "play":
                    break
                bits, kind, _ = plays[move.cards]
                if not (step := now.steps.get(kind)):
                    break
                then, again, burned, plan = step
                hand -= bits
                if plan or (hand < floor and not self._goes_to_the_table(hand, turn)):
                    break
                zones[HAND + turn], now = hand, then
                pile += move.cards
                heap += bits
                if burned:
                    zones[DISCARD] += pile
                    pile, heap = (), 0
                if not again:
                    turn = after[turn]
            number, move = number + 1, None
        self.number, self.turn, self.situation = number, turn, now
        zones[PILE], self.heap = pile, heap
        return move

    def _find(self) -> Situation | None:
        self.situation = now = self.graph.find(self)
        if now:
            self.heap = self.referee.hands.pack(self.zones[PILE])
        return now

    def _goes_to_the_table(self, hand: int, seat: int) -> bool:
        return not (hand or self.zones[STOCK]) and self.holds_cards(seat, HAND + seat)


@functools.lru_cache(64)
def _shared(setup: Setup) -> tuple[Referee, Graph]:
    referee = Referee(setup)
    return referee, Graph(referee)
