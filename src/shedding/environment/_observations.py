"""A view as a vector of counts."""

import array
import functools
import zlib
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shedding import Card, Ruleset, View

Feature: TypeAlias = tuple[Hashable, ...]

_MEMORY_SLOTS = 64
#: Each thing that is hashed marks two of these, so that few look alike.
_FINE_SLOTS = 128
_STRENGTHS = 3


class _Place(NamedTuple):
    """One zone of one seat, and where it stands in the vector."""

    zone: str
    #: The owner, counted from the observer; 0 for a shared zone.
    offset: int
    in_sight: bool
    cards: dict[Card | None, int]
    size: int


class Observations:
    """Gives each thing that a view can show its own place in a vector."""

    def __init__(
        self, rules: Ruleset, players: int, actions: tuple[str, ...], compact: bool
    ) -> None:
        deck, kinds, seats = (
            rules.deck(players),
            rules.move_kinds(players),
            range(players),
        )
        names = {card: rules.face(card) if compact else str(card) for card in deck}
        cards = dict.fromkeys(names.values())
        places = [
            (zone, None if zone.shared else offset)
            for zone in rules.zones
            for offset in range(1 if zone.shared else players)
        ]
        phases = dict.fromkeys(
            ["opening", "play", *(k.phase for k in kinds if k.phase)]
        )
        # Policies have been trained on the layout of tables that have none of these.
        self._rich = rules.has_combinations or any(
            kind.closes or kind.any_time or kind.ordered for kind in kinds
        )
        slots = _FINE_SLOTS if self._rich else _MEMORY_SLOTS
        features: list[Feature] = [
            *((z.name, n, what) for z, n in places for what in (*cards, "size")),
            *((what, card) for what in ("top", "drawn") for card in cards),
            ("run",),
            ("backwards",),
            *((what, seat) for what in ("seat", "turn", "out") for seat in seats),
            *(("phase", phase) for phase in phases),
            *(("memory", slot) for slot in range(slots)),
            *(("picked", label) for label in actions if "+" in label),
            *(_rich_features(cards, seats) if self._rich else ()),
        ]
        self._index = index = {feature: at for at, feature in enumerate(features)}
        self._names, self._actions = names, actions
        self._places = [
            _Place(
                zone.name,
                offset or 0,
                zone.seen_by == "all" or (zone.seen_by == "owner" and not offset),
                {card: index[zone.name, offset, name] for card, name in names.items()},
                index[zone.name, offset, "size"],
            )
            for zone, offset in places
        ]
        self.labels = tuple(
            " ".join(str(part) for part in feature if part is not None)
            for feature in features
        )
        self.highest = len(deck)
        # Python counts quicker in one of its own arrays than in NumPy's.
        self._zeros = array.array("H", [0] * len(features))

    def encode(self, view: View, picked: tuple[int, ...]) -> NDArray[np.float32]:
        """Count what a seat sees, and the cards that it has picked for its move."""
        me, players = view.seat or 0, view.players
        counts = self._zeros[:]
        for zone, offset, in_sight, slots, size in self._places:
            owner = (me + offset) % players
            if cards := view.cards(zone, owner):
                counts[size] = len(cards)
                for card in cards if in_sight else view.known(zone, owner):
                    counts[slots[card]] += 1
        for at in map(self._index.get, self._features(view, picked)):
            if at is not None and counts[at] < self.highest:
                counts[at] += 1
        return np.frombuffer(counts, np.uint16).astype(np.float32)

    def _features(self, view: View, picked: tuple[int, ...]) -> Iterator[Feature]:
        me, players, pile = view.seat or 0, view.players, view.pile
        yield "seat", me
        yield "phase", view.phase
        yield "turn", (view.turn - me) % players
        if top := view.top:
            yield "top", self._names[top]
        for card in reversed(pile):
            if not card or card.rank != pile[-1].rank:
                break
            yield ("run",)
        if view.direction < 0:
            yield ("backwards",)
        for card in filter(None, view.drawn):
            yield "drawn", self._names[card]
        for seat in view.out:
            yield "out", (seat - me) % players
        if memory := view.memory:
            yield from _remembered(memory, self._rich)
        for action in picked:
            yield "picked", self._actions[action]
        if self._rich:
            yield from self._rich_features(view)

    def _rich_features(self, view: View) -> Iterator[Feature]:
        me, players = view.seat or 0, view.players
        yield from (("waiting", (seat - me) % players) for seat in view.waiting)
        yield from (("partner", (seat - me) % players) for seat in view.partners)
        if last := view.last_play:
            yield "last play", "by", (last.seat - me) % players
            yield from [("last play", "size")] * last.count
            yield from _hashed(("last play", last.kind))
            for place, strength in enumerate(last.strength):
                yield from [("last play", "strength", place)] * min(
                    strength, self.highest
                )
            for card in filter(None, view.pile[-last.count :]):
                yield "last play", self._names[card]


def _rich_features(cards: Iterable[str], seats: range) -> Iterator[Feature]:
    yield from ((what, seat) for what in ("waiting", "partner") for seat in seats)
    yield from (("last play", "by", seat) for seat in seats)
    yield from (("last play", what) for what in (*cards, "size"))
    yield from (("last play", "strength", place) for place in range(_STRENGTHS))


@functools.lru_cache(1024)
def _remembered(memory: Mapping[str, Any], finely: bool) -> tuple[Feature, ...]:
    found: list[Feature] = []
    for key, value in memory.items():
        for place, item in enumerate(value if isinstance(value, tuple) else [value]):
            if finely:
                found += _hashed((key, place, item))
            else:
                found.append(("memory", _checksum((key, item)) % _MEMORY_SLOTS))
    return tuple(found)


def _hashed(value: object) -> list[Feature]:
    rest, first = divmod(_checksum(value), _FINE_SLOTS)
    return [("memory", first), ("memory", rest % _FINE_SLOTS)]


def _checksum(value: object) -> int:
    return zlib.crc32(ascii(value).encode())
