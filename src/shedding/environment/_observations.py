"""A view as a vector of counts."""

import array
import functools
import zlib
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shedding import Card, Ruleset, View, Zone

#: What one entry of the vector counts, such as ``("hand", 0, "7C")``.
Feature: TypeAlias = tuple[Hashable, ...]

#: Rules may remember anything, so their memory is hashed into so many entries.
_MEMORY_SLOTS = 128
#: Of a play's strength, so many numbers are shown.
_STRENGTHS = 3


class _ZoneEntries(NamedTuple):
    """The entries for one zone of one seat."""

    zone: str
    #: The owner, counted from the observer; 0 for a shared zone.
    offset: int
    visible: bool
    cards: dict[Card | None, int]
    size: int


class Observations:
    """Gives each thing that a view can show its own entry in a vector.

    Seats are counted from the observer, so that one policy can sit anywhere.
    """

    def __init__(
        self, rules: Ruleset, players: int, actions: tuple[str, ...], compact: bool
    ) -> None:
        deck = rules.deck(players)
        self._actions = actions
        self._names = {c: rules.face(c) if compact else str(c) for c in deck}

        features = list(self._all_features(rules, players))
        self._index = {feature: index for index, feature in enumerate(features)}
        self._zones = [
            self._entries_of(zone, offset) for zone, offset in _places(rules, players)
        ]
        #: What each entry counts.
        self.labels = tuple(
            " ".join(str(part) for part in feature if part is not None)
            for feature in features
        )
        #: No count is higher than this.
        self.highest = len(deck)
        # Python counts faster in one of its own arrays than in NumPy's.
        self._zeros = array.array("H", [0] * len(features))

    def encode(self, view: View, picked: tuple[int, ...]) -> NDArray[np.float32]:
        """Count what a seat sees, and the cards that it has picked for its move."""
        counts, me, players = self._zeros[:], view.seat or 0, view.players
        for zone, offset, visible, entries, size in self._zones:
            owner = (me + offset) % players
            if cards := view.cards(zone, owner):
                counts[size] = len(cards)
                for card in cards if visible else view.known(zone, owner):
                    counts[entries[card]] += 1

        features = [*self._seat_features(view), *self._pile_features(view)]
        features += _memory_features(view.memory)
        features += [("picked", self._actions[action]) for action in picked]
        for feature in features:
            index = self._index.get(feature)
            if index is not None and counts[index] < self.highest:
                counts[index] += 1
        return np.frombuffer(counts, np.uint16).astype(np.float32)

    def _all_features(self, rules: Ruleset, players: int) -> Iterator[Feature]:
        """List the entries of the vector, in order."""
        cards = dict.fromkeys(self._names.values())
        ranks = dict.fromkeys(str(card.rank) for card in self._names)
        suits = dict.fromkeys(str(card.suit) for card in self._names if card.suit)
        phases = [kind.phase for kind in rules.move_kinds(players) if kind.phase]

        for zone, offset in _places(rules, players):
            yield from ((zone.name, offset, card) for card in [*cards, "size"])
        for name in "top", "drawn":
            yield from ((name, card) for card in cards)
        yield from (("claim", rank) for rank in ranks)
        yield ("run",)
        yield ("backwards",)
        for name in "seat", "turn", "waiting", "out", "withdrawn", "partner":
            yield from ((name, seat) for seat in range(players))
        yield from (("phase", p) for p in dict.fromkeys(["opening", "play", *phases]))
        yield from (("last play", "by", seat) for seat in range(players))
        yield from (("last play", card) for card in [*cards, "size"])
        yield from (("last play", "strength", place) for place in range(_STRENGTHS))
        yield from (("remembered", suit) for suit in suits)
        yield from (("memory", slot) for slot in range(_MEMORY_SLOTS))
        yield from (("picked", label) for label in self._actions if "+" in label)

    def _entries_of(self, zone: Zone, offset: int | None) -> _ZoneEntries:
        index, names = self._index, self._names
        return _ZoneEntries(
            zone.name,
            offset or 0,
            visible=zone.seen_by == "all" or (zone.seen_by == "owner" and not offset),
            cards={card: index[zone.name, offset, names[card]] for card in names},
            size=index[zone.name, offset, "size"],
        )

    def _seat_features(self, view: View) -> Iterator[Feature]:
        me, players = view.seat or 0, view.players
        yield "seat", me
        yield "phase", view.phase
        if view.direction < 0:
            yield ("backwards",)
        for card in filter(None, view.drawn):
            yield "drawn", self._names[card]
        for name, seats in (
            ("turn", [view.turn]),
            ("waiting", view.waiting),
            ("out", view.out),
            ("withdrawn", view.resigned + view.eliminated),
            ("partner", view.partners),
        ):
            for seat in seats:
                yield name, (seat - me) % players

    def _pile_features(self, view: View) -> Iterator[Feature]:
        pile = view.pile
        if top := view.top:
            yield "top", self._names[top]

        # On a face-down pile, the claims take the place of the cards.
        if claims := view.claims:
            yield "claim", claims[-1]
        ranks = claims or [card.rank for card in pile if card]
        for rank in reversed(ranks):
            if rank != ranks[-1]:
                break
            yield ("run",)

        # A feature that is yielded n times gets the count n.
        if last := view.last_play:
            yield "last play", "by", (last.seat - (view.seat or 0)) % view.players
            yield from [("last play", "size")] * last.count
            yield from _hashed(("last play", last.kind))
            for place, strength in enumerate(last.strength):
                count = min(strength, self.highest)
                yield from [("last play", "strength", place)] * count
            for card in filter(None, pile[-last.count :]):
                yield "last play", self._names[card]


def _places(rules: Ruleset, players: int) -> Iterator[tuple[Zone, int | None]]:
    for zone in rules.zones:
        if zone.shared:
            yield zone, None
        else:
            yield from ((zone, offset) for offset in range(players))


@functools.lru_cache(1024)
def _memory_features(memory: Mapping[str, Any]) -> tuple[Feature, ...]:
    features: list[Feature] = []
    for key, value in memory.items():
        # Only a suit has such an entry. That shows trumps, or a colour that was named.
        if isinstance(value, str):
            features.append(("remembered", value))
        for place, item in enumerate(value if isinstance(value, tuple) else [value]):
            features += _hashed((key, place, item))
    return tuple(features)


def _hashed(value: object) -> list[Feature]:
    """Mark two entries for a value, so that few values look alike."""
    rest, first = divmod(zlib.crc32(ascii(value).encode()), _MEMORY_SLOTS)
    return [("memory", first), ("memory", rest % _MEMORY_SLOTS)]
