"""Numbering the places of a table, so that all its cards fit in one flat list."""

from collections.abc import Iterable, Sequence
from typing import Any

from shedding._model.cards import Cards, MaybeCards
from shedding._model.checks import MAX_CARDS, whole_number
from shedding._model.errors import SheddingError
from shedding._model.hands import hands_of
from shedding._model.zones import Place, Zone
from shedding._words import unknown

# The slots of the core zones. The hand of a seat is at HAND + seat.
PILE, STOCK, DISCARD, HAND = range(4)
_BACKS = (None,) * MAX_CARDS


class Layout:
    """The slot of each place at a table of some size, and who sees it."""

    def __init__(self, zones: Iterable[Zone], players: int, deck: Cards) -> None:
        self.hands = hands_of(deck)
        self.players = players
        self.zones = {zone.name: zone for zone in zones}
        self.places: list[Place] = []
        #: For each zone, its slot as seen from each seat.
        self.slots: dict[str, tuple[int, ...]] = {}
        for name, zone in self.zones.items():
            first = len(self.places)
            if zone.shared:
                self.places.append(Place(name))
                self.slots[name] = (first,) * players
            else:
                self.places += [Place(name, seat) for seat in range(players)]
                self.slots[name] = tuple(range(first, first + players))
        zone_at = [self.zones[place.zone] for place in self.places]
        self.public = [zone.seen_by == "all" for zone in zone_at]
        self.shows_last = [zone.shows_last for zone in zone_at]
        self._showing_last = [n for n, zone in enumerate(zone_at) if zone.shows_last]
        self.sorted = [not zone.ordered for zone in zone_at]
        self.owned = [
            [slot for slot, place in enumerate(self.places) if place.seat == seat]
            for seat in range(players)
        ]
        self.shared = [slot for slot, zone in enumerate(zone_at) if zone.shared]
        self.empty = [self.stored(slot, ()) for slot in range(len(zone_at))]
        #: For each seat, and for the spectator ``None``, whether it sees each slot.
        self.sees: dict[int | None, list[bool]] = {
            seat: [
                zone.seen_by == "all"
                or (zone.seen_by == "owner" and place.seat == seat)
                for zone, place in zip(zone_at, self.places, strict=True)
            ]
            for seat in (*range(players), None)
        }
        #: The seats that see each slot.
        self.viewers = [
            tuple([seat for seat in range(players) if self.sees[seat][slot]])
            for slot in range(len(zone_at))
        ]
        self._hidden = {
            seat: [slot for slot, seen in enumerate(sees) if not seen]
            for seat, sees in self.sees.items()
        }

    def cards(self, zones: Sequence[Any], slot: int) -> Cards:
        """Read a slot of a state's zones, in which the hands are packed."""
        held: Cards = zones[slot]
        return held if type(held) is tuple else self.hands.unpack(zones[slot])

    def veiled(self, zones: list[Any], seat: int | None) -> list[Any]:
        """Copy a state's zones, with only the size of each that a seat cannot see."""
        veiled, unit = zones[:], self.hands.unit
        for slot in self._hidden[seat]:
            held = zones[slot]
            veiled[slot] = held // unit if type(held) is int else len(held)
        for slot in self._showing_last:
            if (held := zones[slot]) and not self.sees[seat][slot]:
                veiled[slot] = (None,) * (len(held) - 1) + held[-1:]
        return veiled

    def seen(self, veiled: list[Any], seat: int | None, slot: int) -> MaybeCards:
        """Read a slot of veiled zones, with ``None`` for each hidden card."""
        held = veiled[slot]
        if type(held) is tuple:
            return held
        return self.hands.unpack(held) if self.sees[seat][slot] else _BACKS[:held]

    def size(self, held: Cards | int) -> int:
        """Count the cards that a slot keeps."""
        return held // self.hands.unit if isinstance(held, int) else len(held)

    def stored(self, slot: int, cards: Cards) -> Cards | int:
        """Return cards in the form in which a slot keeps them."""
        return self.hands.pack(cards) if HAND <= slot < HAND + self.players else cards

    def seat(self, seat: object) -> int:
        """Check a seat that a caller or a rule has named."""
        if type(seat) is int and 0 <= seat < self.players:
            return seat
        return whole_number(seat, "A seat", 0, self.players - 1)

    def find(self, zone: str, seat: int | None) -> int:
        """Return the slot of a place that a caller or a rule has named."""
        slots = self.slots.get(zone) if isinstance(zone, str) else None
        if slots is None:
            raise SheddingError(unknown("zone", zone, self.zones))
        if type(seat) is int and 0 <= seat < self.players:
            return slots[seat]
        return slots[0 if self.zones[zone].shared else self.seat(seat)]

    def slot(self, place: Place) -> int:
        """Return the slot of one of this layout's places."""
        return self.slots[place.zone][place.seat or 0]
