"""A view as a vector of counts, and the actions that are open as a mask."""

import array
import functools
import zlib
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces

from shedding import Ruleset, View
from shedding.environment._actions import Actions, MoveBuilder

#: What one entry of the vector counts, such as ``("hand", 0, "7C")``.
Feature: TypeAlias = tuple[Hashable, ...]

#: Rules may remember anything, so their memory is hashed into so many entries.
_MEMORY_SLOTS = 128
#: Of a play's strength, so many numbers are shown.
_STRENGTHS = 3


class Encoding:
    """Gives each thing that a view can show its own entry in a vector.

    Seats are counted from the observer, so that one policy can sit anywhere.
    """

    def __init__(self, rules: Ruleset, players: int, compact: bool) -> None:
        self.rules, self.players, self.actions = rules, players, Actions(rules, players)
        deck = rules.deck(players)
        self._highest = len(deck)
        self._names = {c: rules.face(c) if compact else str(c) for c in deck}
        self._places = [
            (zone.name, offset)
            for zone in rules.zones
            for offset in ([None] if zone.shared else range(players))
        ]
        self._index = {feature: n for n, feature in enumerate(self._all_features())}
        #: For each place, the entry that counts each card there.
        self._card_entries = {
            place: {
                card: self._index[*place, name] for card, name in self._names.items()
            }
            for place in self._places
        }
        #: What each entry counts.
        self.labels = tuple(
            " ".join(str(part) for part in feature if part is not None)
            for feature in self._index
        )

    def space(self) -> "spaces.Space[Any]":
        return spaces.Dict(
            observation=spaces.Box(0, self._highest, [len(self.labels)]),
            action_mask=spaces.Box(0, 1, [len(self.actions.labels)], np.int8),
        )

    def observe(self, view: View, builder: MoveBuilder | None) -> dict[str, Any]:
        """Return what a seat sees, and the actions open to it if it is to move."""
        # Python counts faster in its own arrays than in NumPy's.
        counts = array.array("f", [0]) * len(self.labels)
        index, me = self._index, view.seat or 0
        for (zone, offset), entries in self._card_entries.items():
            owner = (me + (offset or 0)) % self.players
            if cards := view.cards(zone, owner):
                counts[index[zone, offset, "size"]] = len(cards)
                known: Any = cards if all(cards) else view.known(zone, owner)
                for card in known:
                    counts[entries[card]] += 1

        # A feature that is listed n times gets the count n.
        features = [*self._seat_features(view), *self._pile_features(view)]
        features += _memory_features(view.memory)
        if builder:
            features += [("picked", self.actions.labels[n]) for n in builder.picked]
        for entry in map(index.get, features):
            if entry is not None and counts[entry] < self._highest:
                counts[entry] += 1

        mask = bytearray(len(self.actions.labels))
        for action in builder.options if builder else ():
            mask[action] = 1
        return {
            "observation": np.frombuffer(counts, np.float32),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def _all_features(self) -> Iterator[Feature]:
        """List the entries of the vector, in order."""
        rules, players = self.rules, self.players
        cards = dict.fromkeys(self._names.values())
        ranks = dict.fromkeys(str(card.rank) for card in self._names)
        suits = dict.fromkeys(str(card.suit) for card in self._names if card.suit)
        phases = [kind.phase for kind in rules.move_kinds(players) if kind.phase]

        for zone, offset in self._places:
            yield from ((zone, offset, card) for card in [*cards, "size"])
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
        yield from (("picked", label) for label in self.actions.labels if "+" in label)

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

        if last := view.last_play:
            yield "last play", "by", (last.seat - (view.seat or 0)) % view.players
            yield from [("last play", "size")] * last.count
            yield from _hashed(("last play", last.kind))
            for place, strength in enumerate(last.strength):
                count = min(strength, self._highest)
                yield from [("last play", "strength", place)] * count
            for card in filter(None, pile[-last.count :]):
                yield "last play", self._names[card]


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
