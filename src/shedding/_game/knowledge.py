"""Where the hidden cards can be, as far as one seat's events tell.

A hidden place is a row of *parcels*: cards that arrived together. A card is either
known to be in one parcel, or belongs to a *lot*: cards that the seat has lost sight of
together, with bounds on how many of them each parcel holds.
"""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

import attrs

from shedding._engine.state import Entry, State
from shedding._model.cards import Card, Cards, without
from shedding._model.zones import Layout
from shedding.events import CardsMoved, Dealt, Event, Revealed

#: Stands for a slot: the deck before the deal, and then what a position leaves out.
BOX = -1


class Parcel(NamedTuple):
    """Some hidden cards that lie together."""

    known: Cards = ()
    #: How many more there are, each of some lot.
    blanks: int = 0


@attrs.define(eq=False)
class Lot:
    """Cards of which any one could be wherever another is."""

    cards: Cards
    #: Bounds on how many are in each parcel, by its number. No bound is 0.
    least: dict[int, int]
    most: dict[int, int]
    #: Whether the seat has seen them. It is not said to know cards by elimination.
    seen: bool = True

    def bound(self, parcel: int, least: int, most: int) -> None:
        for bounds, count in (self.least, least), (self.most, most):
            if count > 0:
                bounds[parcel] = count
            else:
                bounds.pop(parcel, None)

    def add(self, parcel: int, least: int, most: int) -> None:
        least, most = least + self.least.get(parcel, 0), most + self.most.get(parcel, 0)
        self.bound(parcel, least, most)

    def tighten(self) -> None:
        """Draw the bounds in: every card is somewhere, and in one place only."""
        if self.least == self.most and sum(self.least.values()) == len(self.cards):
            return
        free = len(self.cards) - sum(self.least.values())
        slack = sum(self.most.values()) - len(self.cards)
        for parcel, most in list(self.most.items()):
            least = self.least.get(parcel, 0)
            self.bound(parcel, max(least, most - slack), min(most, least + free))


@attrs.define(eq=False)
class Knowledge:
    """What a seat knows of the places that it cannot see."""

    _layout: Layout
    #: Whether the seat sees each slot.
    _sees: list[bool]
    #: The numbers of each slot's parcels, in the order in which they came.
    rows: dict[int, tuple[int, ...]]
    parcels: dict[int, Parcel]
    lots: list[Lot]
    #: The highest number that a parcel has had.
    _numbered: int = 0

    @classmethod
    def at_first(cls, layout: Layout, seat: int | None, deck: Cards) -> "Knowledge":
        """Return what a seat knows before the deal."""
        box = Lot(deck, {0: len(deck)}, {0: len(deck)}, seen=False)
        parcels = {0: Parcel((), len(deck))}
        return cls(layout, layout.sees[seat], {BOX: (0,)}, parcels, [box])

    def known(self, slot: int) -> Cards:
        """Return the cards that the seat has seen, and that must be in a slot."""
        cards: Cards = ()
        for number in (row := self.rows.get(slot, ())):
            cards += self.parcels[number].known
        for lot in self.lots:
            if lot.seen and lot.most.keys() <= set(row):
                cards += lot.cards
        return cards

    def after(self, events: Iterable[Event]) -> "Knowledge":
        """Return what is known once some more events have been seen."""
        later, layout, previous = self._copy(), self._layout, None
        for event in events:
            if isinstance(event, CardsMoved):
                later._follow(event)
            elif isinstance(event, Revealed) and event.cards[0]:
                slot = layout.slot(event.place)
                # A face-up last card is in plain sight, and needs no remembering.
                face_up = layout.shows_last[slot] and isinstance(previous, Dealt)
                if not (self._sees[slot] or face_up):
                    shown = tuple(filter(None, event.cards))
                    later._take_seen(slot, shown)
                    later._put(slot, later._numbering(Parcel(shown)))
                    later._gather(slot)
            previous = event
        return later

    def apart_from(self, slot: int, cards: Cards) -> "Knowledge":
        """Return what is known of the other cards, given that these are in a slot."""
        rest = self._copy()
        rest._take_seen(slot, cards)
        return rest

    def _copy(self) -> "Knowledge":
        lots = [Lot(x.cards, x.least.copy(), x.most.copy(), x.seen) for x in self.lots]
        rows, parcels = self.rows.copy(), self.parcels.copy()
        return Knowledge(self._layout, self._sees, rows, parcels, lots, self._numbered)

    def _follow(self, event: CardsMoved) -> None:
        layout = self._layout
        source = layout.slot(event.source) if event.source else BOX
        target = layout.slot(event.target)
        cards = cast(Cards, event.cards)
        if cards[0] is None:
            self._put(target, self._take_unseen(source, len(event.cards)))
            return
        if source == BOX or not self._sees[source]:
            self._take_seen(source, cards)
        if not self._sees[target]:
            for group in [cards] if layout.sorted[target] else zip(cards):
                self._put(target, self._numbering(Parcel(group)))

    def _numbering(self, parcel: Parcel) -> int:
        self._numbered += 1
        self.parcels[self._numbered] = parcel
        return self._numbered

    def _put(self, slot: int, number: int) -> None:
        # In a sorted place only the latest parcel stays apart: it may be a drawn card.
        if self._layout.sorted[slot] and slot in self.rows:
            self._gather(slot)
        self.rows[slot] = (*self.rows.get(slot, ()), number)

    def _gather(self, slot: int) -> int:
        """Make one parcel of a slot's cards, as events do not say which one goes."""
        row = self.rows.get(slot) or (self._numbering(Parcel()),)
        first = row[0]
        for number in row[1:]:
            kept, added = self.parcels[first], self.parcels.pop(number)
            self.parcels[first] = Parcel(
                kept.known + added.known, kept.blanks + added.blanks
            )
            for lot in self._lots_in(number):
                lot.add(first, lot.least.pop(number, 0), lot.most.pop(number))
        self.rows[slot] = (first,)
        return first

    def _lots_in(self, number: int) -> list[Lot]:
        return [lot for lot in self.lots if number in lot.most]

    def _take_unseen(self, slot: int, count: int) -> int:
        """Take some cards out of a slot, and return the number of their parcel."""
        source = self._gather(slot)
        known, blanks = self.parcels[source]
        size = len(known) + blanks
        if count >= size:
            del self.rows[slot]
            return source
        if known:
            self.lots.append(Lot(known, {source: len(known)}, {source: len(known)}))
        self.parcels[source] = Parcel((), size)
        self._tighten(source)
        taken = self._numbering(Parcel((), count))
        self.parcels[source] = Parcel((), size - count)
        for lot in self._lots_in(source):
            least, most = lot.least.get(source, 0), lot.most[source]
            lot.bound(taken, least - (size - count), min(most, count))
            lot.bound(source, least - count, min(most, size - count))
        return taken

    def _take_seen(self, slot: int, cards: Cards) -> None:
        number = self._gather(slot)
        known, blanks = list(self.parcels[number].known), 0
        for card in cards:
            # Of twins, the known one may as well be the one that goes.
            if card in known:
                known.remove(card)
            else:
                blanks += 1
                self._identify(number, card)
        self.parcels[number] = Parcel(
            tuple(known), self.parcels[number].blanks - blanks
        )
        if blanks:
            self.lots = [lot for lot in self.lots if lot.cards]
            self._tighten(number)

    def _identify(self, number: int, card: Card) -> None:
        """Take a card that has turned up in a parcel out of its lot."""
        lots = [lot for lot in self._lots_in(number) if card in lot.cards]
        lots = [lot for lot in lots if len(lot.most) == 1][:1] or lots
        for lot in lots:
            lot.cards = without(lot.cards, (card,))
        if len(lots) == 1:
            lots[0].add(number, -1, -1)
        elif lots:
            # Twins from several lots: the ones that stay could be from any of them.
            twins = (card,) * (len(lots) - 1)
            anywhere = {parcel: len(twins) for lot in lots for parcel in lot.most}
            self.lots.append(Lot(twins, {}, anywhere, all(lot.seen for lot in lots)))
            for lot in lots:
                for parcel in list(lot.least):
                    lot.add(parcel, -1, 0)

    def _tighten(self, number: int) -> None:
        """Draw the bounds in: a parcel's blanks are filled by its lots, just once."""
        lots, blanks = self._lots_in(number), self.parcels[number].blanks
        free = blanks - sum([lot.least.get(number, 0) for lot in lots])
        slack = sum([lot.most[number] for lot in lots]) - blanks
        for lot in lots:
            least, most = lot.least.get(number, 0), lot.most[number]
            lot.bound(number, max(least, most - slack), min(most, least + free))
            lot.tighten()


#: Of so many moves, only the latest keeps what was known by then.
_STRETCH = 64


@attrs.define(weakref_slot=False, eq=False, repr=False)
class Seen:
    """The events of one move as a seat saw them, linked to those before."""

    previous: "Seen | None"
    #: The move number that they led to.
    number: int
    events: tuple[Event, ...]
    #: What the seat knew by then, if that has been worked out and kept.
    known: Knowledge | None = None

    def backwards(self) -> Iterator["Seen"]:
        seen: Seen | None = self
        while seen:
            yield seen
            seen = seen.previous


def caught_up(seat: int | None, seen: Seen | None, state: State) -> Seen:
    """Add the rest of a game to what a seat has seen."""
    unseen, entry, number = [], state.log, state.number
    latest = seen.number if seen else -1
    while entry and number > latest:
        unseen.append(entry)
        entry, number = entry.previous, number - 1
    for entry in reversed(unseen):
        number += 1
        events = _as_seen(seat, entry) if entry.secrets else entry.events
        seen = Seen(seen, number, events)
    assert seen
    return seen


def knowledge(layout: Layout, seat: int | None, deck: Cards, seen: Seen) -> Knowledge:
    """Work out what a seat knows, from the last time that it was asked."""
    unread, earlier, known = [seen.events], seen.previous, None
    while earlier and not (known := earlier.known):
        unread.append(earlier.events)
        earlier = earlier.previous
    known = known or Knowledge.at_first(layout, seat, deck)
    seen.known = known = known.after(itertools.chain(*reversed(unread)))
    if earlier and earlier.number // _STRETCH == seen.number // _STRETCH:
        earlier.known = None
    return known


def showed(layout: Layout, seat: int | None, entry: Entry) -> bool:
    """Tell whether a move let a seat see a card from a place that is hidden from it."""
    sees = layout.sees[seat]
    for event in _as_seen(seat, entry):
        if isinstance(event, CardsMoved | Revealed) and None not in event.cards:
            place = event.source if isinstance(event, CardsMoved) else event.place
            if place and not sees[layout.slot(place)]:
                return True
    return False


def _as_seen(seat: int | None, entry: Entry) -> tuple[Event, ...]:
    events: tuple[Any, ...] = entry.events
    for at, cards, viewers in entry.secrets:
        if seat in viewers:
            shown = attrs.evolve(events[at], cards=cards)
            events = (*events[:at], shown, *events[at + 1 :])
    return events
