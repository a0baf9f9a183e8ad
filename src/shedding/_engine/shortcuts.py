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
from shedding._values.cards import Cards
from shedding._values.moves import Move
from shedding._values.result import Result
from shedding.events import Burned, PickedUp, Refilled


class FastEngine(Engine):
    """An engine that takes shortcuts where it can."""

    __slots__ = ("graph", "heap", "situation")

    #: The present situation, if it is known.
    situation: Situation | None
    #: While there is a situation, the pile packed as a hand.
    heap: int

    def __init__(self, setup: Setup, snapshot: Snapshot) -> None:
        referee, self.graph = _shared(setup)
        self.situation = None
        Engine.__init__(self, referee, snapshot)

    def legal_moves(self) -> Moves:
        """List the legal moves of the seat to move."""
        hand = self.zones[HAND + self.turn]
        if not hand or not (now := self.situation or self._find()):
            return self.referee.moves(self, self.turn)
        fit = hand & now.fitting
        if not fit:
            return now.stuck
        a, a_mask, b, b_at, b_mask, c, c_at, c_mask, d, d_at, d_mask, e, e_at = now.cuts
        plays: Moves = (
            a[fit & a_mask]
            + b[fit >> b_at & b_mask]
            + c[fit >> c_at & c_mask]
            + d[fit >> d_at & d_mask]
            + e[fit >> e_at]
        )
        return plays + now.others

    def advance(self, seat: int, move: Move) -> Entry:
        """Make a legal move, by a shortcut if there is one."""
        if seat == self.turn and (entry := self.shortcut(move)):
            return entry
        self.situation = None
        self.make(seat, move)
        return seat, move, tuple(self.events), self.secrets

    def shortcut(self, move: Move) -> Entry | None:
        """Make a legal move of the seat to move, or return None with nothing done."""
        now, seat, zones = self.situation, self.turn, self.zones
        slot, number = HAND + seat, self.number + 1
        if now is None or number == self.flow.max_moves:
            return None
        turn = self.flow.after[seat]
        if move is now.pickup:
            hand = zones[slot] + self.heap
            if hand < now.floor:
                return None
            taken = self.referee.event(PickedUp, seat, zones[PILE], PILE, slot)
            entry: Entry = seat, move, (taken, self.referee.turn_events[turn]), ()
            zones[PILE], self.heap, after = (), 0, now.cleared
        else:
            step = now.steps.get(move.cards) or self.graph.step(self, now, move)
            if not step or move.verb != "play":
                return None
            bits, burned, again, after, told = step
            if again:
                turn = seat
            hand, entry = zones[slot] - bits, told[seat][turn]
            if hand < now.floor:
                if hand >= 0 and len(zones[STOCK]) > self.referee.setup.refill > 0:
                    hand, entry = self._refill(hand, entry)
                elif not self._needs_no_more(hand, seat):
                    return None
            if burned:
                entry = self._burn(zones[PILE] + move.cards, entry)
            else:
                zones[PILE] += move.cards
                self.heap += bits
        zones[slot] = hand
        self.turn, self.situation, self.number = turn, after, number
        return entry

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
            now = (
                (self.situation or self._find())
                if self.zones[HAND + self.turn]
                else None
            )
            move = now and self._sprint(now, chance, choose)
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
        a, a_mask, b, b_at, b_mask, c, c_at, c_mask, d, d_at, d_mask, e, e_at = now.cuts
        zones, after, floor = self.zones, self.flow.after, now.floor
        turn, pile, heap, move = self.turn, zones[PILE], self.heap, None
        number, last = self.number, (self.flow.max_moves or 0) - 1
        while number < last and (hand := zones[HAND + turn]):
            if fit := hand & now.fitting:
                moves = (
                    a[fit & a_mask]
                    + b[fit >> b_at & b_mask]
                    + c[fit >> c_at & c_mask]
                    + d[fit >> d_at & d_mask]
                    + e[fit >> e_at]
                    + now.others
                )
            elif not (moves := now.stuck):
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
