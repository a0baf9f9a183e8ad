"""Making a move, the plain way."""

from typing import TypeAlias

from shedding._engine import applying, turns
from shedding._engine.referee import Referee
from shedding._model.cards import Cards, face_order, without
from shedding._model.errors import RulesError
from shedding._model.layout import DISCARD, HAND, PILE, STOCK
from shedding._model.moves import RESIGN, Move
from shedding._model.state import Snapshot, State
from shedding.events import (
    Announced,
    Burned,
    CardsMoved,
    Event,
    Played,
    Refilled,
    Remembered,
    Resigned,
)

#: The record of a move: its seat, the move (``None`` for the deal), its events as a
#: spectator sees them, and the cards that those hide.
Entry: TypeAlias = tuple[int, Move | None, tuple[Event, ...], tuple[Cards, ...]]


class Engine(State):
    """A state that can move on. It trusts that the moves it is given are legal."""

    __slots__ = ("again", "detour", "events", "referee", "secrets", "skips")

    #: The events of the latest move, as a spectator sees them.
    events: list[Event]
    #: The cards that those events hide, one group for each such event.
    secrets: tuple[Cards, ...]
    #: Whether the mover goes again.
    again: bool
    #: How many players are passed over.
    skips: int
    #: Set by an effect after which the turn cannot simply pass.
    detour: applying.Detour | None

    def __init__(self, referee: Referee, snapshot: Snapshot) -> None:
        self.referee = referee
        self.restore(snapshot)
        self.events = []
        self.secrets, self.again, self.skips, self.detour = (), False, 0, None

    def make(self, seat: int, move: Move) -> None:
        """Make a move, or a resignation. If a rule raises, the state is left torn."""
        self.events = []
        self.secrets, self.again, self.skips, self.detour = (), False, 0, None
        self.number += 1
        referee, zones, events = self.referee, self.zones, self.events
        if move.verb == "play":
            self.drawn = ()
            zone, slot = "hand", HAND + seat
            if zones[slot]:
                zones[slot] -= referee.hands.pack(move.cards)
            else:
                zone, slot, _, _ = referee.source(self, seat)
                zones[slot] = without(zones[slot], move.cards)
            self.land(Played, seat, move.cards, zone, slot)
        elif move is RESIGN:
            self.flow = self.flow.but(resigned=(*self.flow.resigned, seat))
            events.append(Resigned(seat))
            return turns.conclude(self, seat, move)
        else:
            self.drawn = ()
            applying.apply(self, seat, referee.plan(self, seat, move))
            if all(type(event) is Remembered for event in events):
                events.insert(0, Announced(seat, f"chose '{move.verb}'"))

        flow, hand = self.flow, zones[HAND + seat]
        if zones[STOCK] and not (self.drawn or flow.pending):
            lacking = referee.setup.refill - hand // referee.hands.unit
            if lacking > 0:
                stock = zones[STOCK]
                zones[STOCK], hand = stock[lacking:], stock[:lacking]
                self.put(Refilled, seat, hand, STOCK, HAND + seat)

        if (
            self.detour
            or flow.phase != "play"
            or self.number == flow.max_moves
            or referee.hooks.after_move.answered
            or not (hand or self.holds_cards(seat))
        ):
            return turns.conclude(self, seat, move)
        if self.again:
            events.append(referee.again_events[seat])
        elif not self.drawn:
            seat = flow.after[seat]
            if self.skips:
                seat = turns.skip(self, seat)
        self.turn = seat
        return events.append(referee.turn_events[seat])

    def land(
        self, kind: type[CardsMoved], seat: int, cards: Cards, zone: str, slot: int
    ) -> None:
        """Put fitting cards on the pile, and bring about what follows from them."""
        referee, zones = self.referee, self.zones
        pile = zones[PILE]
        zones[PILE] = pile + cards
        self.events.append(referee.shared_event(kind, seat, cards, slot, PILE))
        burned, self.again, plan = referee.outcome(self, seat, zone, cards, pile)
        if burned:
            self.move_pile(Burned, seat, DISCARD)
        if plan:
            applying.apply(self, seat, plan)

    def move_pile(self, kind: type[CardsMoved], seat: int, target: int) -> None:
        """Move the whole pile, if there is one."""
        if pile := self.zones[PILE]:
            self.zones[PILE] = ()
            self.put(kind, seat, pile, PILE, target)

    def put(
        self,
        kind: type[CardsMoved],
        seat: int | None,
        cards: Cards,
        source: int | None,
        target: int,
    ) -> None:
        """Add cards that have left their source to a slot, and log it."""
        referee = self.referee
        layout = referee.layout
        if HAND <= target < HAND + layout.players:
            self.zones[target] += layout.hands.pack(cards)
        elif layout.sorted[target]:
            self.zones[target] = tuple(
                sorted(self.zones[target] + cards, key=face_order)
            )
        else:
            self.zones[target] += cards
        if not (
            layout.public[target] or (source is not None and layout.public[source])
        ):
            self.secrets += (cards,)
            event = referee.shared_event(
                kind, seat, (None,) * len(cards), source, target
            )
        elif len(cards) == 1:
            event = referee.shared_event(kind, seat, cards, source, target)
        else:
            event = referee.event(kind, seat, cards, source, target)
        self.events.append(event)

    def holds_cards(self, seat: int, besides: int | None = None) -> bool:
        """Tell whether any of a seat's zones, but for one slot, has a card."""
        for slot in self.referee.layout.owned[seat]:
            if slot != besides and self.zones[slot]:
                return True
        return False


def stuck(state: State) -> RulesError:
    """Make the error for rules that leave the seat to move with no move."""
    return RulesError(
        f"These rules leave seat {state.turn} with no legal move. "
        "Run 'shedding check' on them."
    )
