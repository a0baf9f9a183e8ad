"""A draft that notes what a move depended on, and what it did to the cards."""

from collections import defaultdict

from shedding._engine.draft import Draft, Telling, witnesses
from shedding._engine.fast.steps import Condition, Guard, Shift, Step
from shedding._engine.state import State
from shedding._model.cards import Cards
from shedding._model.checks import MAX_CARDS
from shedding._model.zones import HAND, PILE, STOCK
from shedding._plugins.setup import Setup
from shedding.events import CardsMoved, Revealed


class Recorder(Draft):
    """Turns each reading of a size into a bound on that zone's size before the move."""

    #: Whether anything was read or done that a step cannot repeat.
    spoiled = False
    #: The slot that a play came from.
    _source: int | None = None
    #: The cards that each shift moved.
    _moved: tuple[Cards, ...] = ()

    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        # Bounds on the sizes that slots had before the move.
        self._lows: dict[int, int] = {}
        self._highs: dict[int, int] = {}
        self._shifts: list[Shift] = []
        # What each slot has gained. One that took a whole zone may have gained more.
        self._gains = defaultdict[int, int](int)
        self._vague: set[int] = set()
        self._emptied: set[int] = set()

    def cards(self, slot: int) -> Cards:
        self.spoiled = True
        return super().cards(slot)

    def rest_on(self, slot: int) -> None:
        self.spoiled = True

    def size(self, slot: int, most: int) -> int:
        emptied, gain = slot in self._emptied, self._gains[slot]
        before = 0 if emptied else self.layout.size(self.start.zones[slot])
        enough = before + gain >= most
        if not enough and slot in self._vague:
            self.spoiled = True
        if not emptied and enough:
            self._lows[slot] = max(self._lows.get(slot, 0), most - gain)
        elif not emptied:
            self._lows[slot] = self._highs[slot] = before
        return min(self.layout.size(self.zones[slot]), most)

    def lay(
        self, kind: Telling, seat: int, cards: Cards, source: int, target: int
    ) -> None:
        self.spoiled |= target != PILE or not self.layout.public[PILE]
        self._source = source
        self._gains[source] -= len(cards)
        self._gains[target] += len(cards)
        super().lay(kind, seat, cards, source, target)

    def shift(
        self,
        kind: Telling,
        seat: int | None,
        source: int,
        target: int,
        count: int | None = None,
        start: int = 0,
    ) -> Cards:
        # The next situation must follow from this one, whichever cards are moved.
        self.spoiled |= target in (source, PILE) or (
            source == PILE and count is not None
        )
        self.spoiled |= isinstance(self.zones[source], int)
        moving = self.size(source, 1 if count is None else start + count) - start
        if moving <= 0:
            return ()
        self._gains[source] -= moving
        self._gains[target] += moving
        if count is None:
            self._gains[source] = 0
            self._emptied.add(source)
            self._vague = self._vague - {source} | {target}
        stop = None if count is None else start + moving
        place = len(self.events)
        cards = super().shift(kind, seat, source, target, count, start)
        hidden = not (self.layout.public[source] or self.layout.public[target])
        viewers = witnesses(self.layout, source, target) if hidden else ()
        self._shifts.append(
            Shift(kind, source, target, start, stop, place, hidden, viewers)
        )
        self._moved += (cards,)
        return cards

    def condition(self, seat: int) -> Condition:
        """Return the bounds on sizes within which all that was read reads the same."""
        guards = {
            slot: Guard(slot, low, self._highs.get(slot, MAX_CARDS))
            for slot, low in self._lows.items()
        }
        _, low, high = guards.pop(HAND + seat, Guard(HAND + seat, 0, MAX_CARDS))
        unit = self.layout.hands.unit
        # A situation itself tells whether there is a pile, and whether a stock.
        needed = [
            guard
            for guard in guards.values()
            if guard.low > (guard.slot in (PILE, STOCK))
            or guard.high
            not in ((0, MAX_CARDS) if guard.slot <= STOCK else [MAX_CARDS])
        ]
        return Condition(low * unit, (high + 1) * unit, tuple(needed), unit)

    def step(self, cards: Cards) -> Step | None:
        """Return the move that has been made as a step, if it can be repeated."""
        self.size(STOCK, 1)
        self.size(PILE, 1)
        start, played = self.start, self._source is not None
        told = [e for e in self.events if isinstance(e, CardsMoved | Revealed)]
        draws = [n for n, moved in enumerate(self._moved) if moved is self.drawn]
        if (
            self.spoiled
            or self.flow.result
            or self.shuffler is not start.shuffler
            or len(told) != len(self._shifts) + played
            or (played and told[0].cards != cards)
            or (self.drawn and not draws)
        ):
            return None
        return Step(
            source=self._source or 0,
            shifts=tuple(self._shifts),
            draws=self._shifts[draws[0]] if draws else None,
            events=tuple(self.events[played:]),
            flow=self.flow,
            last_play=self.last_play,
            keeps_last_play=self.last_play is start.last_play,
        )
