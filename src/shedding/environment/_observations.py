"""A view as a vector of counts."""

import zlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from shedding import Ruleset, View

_MEMORY_SLOTS = 64


class Observations:
    """Gives each thing that a view can show its own place in a vector."""

    def __init__(self, rules: Ruleset, players: int, actions: tuple[str, ...]) -> None:
        self._actions = actions
        self._places = [
            (zone.name, None if zone.shared else offset)
            for zone in rules.zones
            for offset in range(1 if zone.shared else players)
        ]
        cards = dict.fromkeys(rules.deck(players))
        phases = [kind.phase for kind in rules.move_kinds(players) if kind.phase]
        seats = range(players)
        features: list[tuple[Hashable, ...]] = [
            *((*place, what) for place in self._places for what in (*cards, "size")),
            *((what, card) for what in ("top", "drawn") for card in cards),
            ("run",),
            ("backwards",),
            *((what, seat) for what in ("seat", "turn", "out") for seat in seats),
            *(
                ("phase", phase)
                for phase in dict.fromkeys(["opening", "play", *phases])
            ),
            *(("memory", slot) for slot in range(_MEMORY_SLOTS)),
            *(("picked", label) for label in actions if "+" in label),
        ]
        self._index = {feature: index for index, feature in enumerate(features)}
        self.labels = tuple(
            " ".join(str(part) for part in feature if part is not None)
            for feature in features
        )
        self.highest = len(rules.deck(players))

    def encode(self, view: View, picked: Counter[int]) -> NDArray[np.float32]:
        """Count what a seat sees, and the cards that it has picked for its move."""
        picks = [("picked", self._actions[action]) for action in picked.elements()]
        found = map(self._index.get, [*self._features(view), *picks])
        indices = [index for index in found if index is not None]
        counts = np.bincount(indices, minlength=len(self.labels))
        return counts.clip(max=self.highest).astype(np.float32)

    def _features(self, view: View) -> Iterator[tuple[Hashable, ...]]:
        me, players = view.seat or 0, view.players
        for zone, offset in self._places:
            owner = None if offset is None else (me + offset) % players
            yield from ((zone, offset, card) for card in view.known(zone, owner))
            yield from [(zone, offset, "size")] * len(view.cards(zone, owner))
        for card in reversed(view.pile):
            if card.rank != view.pile[-1].rank:
                break
            yield ("run",)
        yield from (("drawn", card) for card in view.drawn)
        yield from [("backwards",)] * (view.direction < 0)
        yield from (("top", view.top), ("seat", me), ("phase", view.phase))
        yield "turn", (view.turn - me) % players
        yield from (("out", (seat - me) % players) for seat in view.out)
        for key, value in view.memory.items():
            items: Iterable[object] = value if isinstance(value, tuple) else [value]
            for item in items:
                yield "memory", zlib.crc32(ascii((key, item)).encode()) % _MEMORY_SLOTS
