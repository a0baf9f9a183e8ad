"""The code that is tuned for speed: walking the graph of ``situations.py``.

Nine moves in ten are a play from the hand, or a pickup, that ends with the turn passing
or staying. These are made here. The conformance kit compares them with the plain way,
which an uncached ruleset always takes.
"""

import functools
from collections.abc import Callable
from math import trunc

from shedding._engine.engine import Engine, Entry, stuck
from shedding._engine.referee import Moves, Referee
from shedding._engine.situations import Graph, Situation
from shedding._rules.setup import Setup
from shedding._state.layout import DISCARD, HAND, PILE, STOCK
from shedding._state.state import Snapshot
from shedding._values.cards import Cards, without
from shedding._values.moves import Move
from shedding._values.result import Result
from shedding.events import Burned, PickedUp, Played, Refilled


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
        now, hand = self.situation or self._find(), self.zones[HAND + self.turn]
        return now.moves(hand) if now and hand else self.referee.moves(self, self.turn)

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
            entry: Entry = seat, move, (taken, referee.turn_events[turn]), ()
            zones[PILE], self.heap, self.situation = (), 0, now.cleared
        else:
            step = now.steps.get(move.cards) or self.graph.step(self, now, move)
            if not step or move.verb != "play":
                return None
            bits, burned, again, then, told = step
            turn = seat if again else self.flow.after[seat]
            hand, entry = zones[slot] - bits, told[seat][turn]
            if hand < now.floor:
                if hand < 0:
                    if not (from_table := self._from_table(move, entry)):
                        return None
                    hand, entry = 0, from_table
                elif len(zones[STOCK]) > self.referee.setup.refill > 0:
                    hand, entry = self._refill(hand, entry)
                elif not self._needs_no_more(hand, seat):
                    return None
            if burned:
                entry = self._burn(zones[PILE] + move.cards, entry)
            else:
                zones[PILE] += move.cards
                self.heap += bits
            self.turn, self.situation = turn, then
        zones[slot] = hand
        self.number += 1
        return entry

    def _from_table(self, move: Move, entry: Entry) -> Entry | None:
        """Take a play's cards from the zone of a seat with no hand, if some stay."""
        seat, zones, referee = self.turn, self.zones, self.referee
        if zones[STOCK] or not self.graph.zone_is_moot:
            return None
        slot = referee.source(self, seat)[1]
        held, zones[slot] = zones[slot], without(zones[slot], move.cards)
        if not (zones[slot] or self.holds_cards(seat)):
            zones[slot] = held
            return None
        played = referee.shared_event(Played, seat, move.cards, slot, PILE)
        return seat, move, (played, *entry[2][1:]), ()

    def _refill(self, hand: int, entry: Entry) -> tuple[int, Entry]:
        seat, move, (played, *rest), _ = entry
        referee, stock = self.referee, self.zones[STOCK]
        count = referee.setup.refill - hand // referee.hands.unit
        drew = referee.shared_event(Refilled, seat, (None,) * count, STOCK, HAND + seat)
        hand += referee.hands.pack(stock[:count])
        self.zones[STOCK] = stock[count:]
        return hand, (seat, move, (played, drew, *rest), (stock[:count],))

    def _burn(self, pile: Cards, entry: Entry) -> Entry:
        seat, move, (played, *rest), secrets = entry
        burn = self.referee.event(Burned, seat, pile, PILE, DISCARD)
        self.zones[DISCARD] += pile
        self.zones[PILE], self.heap = (), 0
        return seat, move, (played, burn, *rest), secrets

    def play_out(
        self, chance: Callable[[], float], choose: Callable[[Moves], Move] | None
    ) -> Result:
        """Play to the end or to ``max_moves``, by chance unless ``choose`` is given."""
        while not self.flow.result:
            now = self.situation or self._find()
            has_hand = self.zones[HAND + self.turn]
            move = self._sprint(now, chance, choose) if now and has_hand else None
            if not move:
                moves = self.referee.moves(self, self.turn)
                if not moves:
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
        number, last = self.number, self.last_safe
        while number < last and (hand := zones[HAND + turn]):
            if not (moves := now.moves(hand)):
                break
            move = choose(moves) if choose else moves[trunc(chance() * len(moves))]
            if move is now.pickup and hand + heap >= floor:
                zones[HAND + turn] = hand + heap
                turn, now, pile, heap = after[turn], now.cleared, (), 0
            else:
                if not (step := now.steps.get(move.cards)):
                    zones[PILE] = pile
                    step = self.graph.step(self, now, move)
                if not step or move.verb != "play":
                    break
                bits, burned, again, then, _ = step
                hand -= bits
                if hand < floor and not self._needs_no_more(hand, turn):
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

    def _needs_no_more(self, hand: int, seat: int) -> bool:
        """Tell whether a play left the hand empty, but brings no refill and no end."""
        if hand or self.zones[STOCK]:
            return False
        return any(map(self.zones.__getitem__, self.referee.layout.owned[seat][1:]))


@functools.lru_cache(64)
def _shared(setup: Setup) -> tuple[Referee, Graph]:
    referee = Referee(setup)
    return referee, Graph(referee)
