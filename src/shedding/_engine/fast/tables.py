"""Tables that list the legal plays in a packed hand, a byte at a time."""

import functools
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from shedding._engine import legal
from shedding._engine.fast.steps import Recorder
from shedding._model.cards import Card, Cards, grouped, subsets
from shedding._model.moves import PLAY, Move, unchecked_move
from shedding._plugins import cache
from shedding._plugins.facts import Facts, PlayFacts
from shedding._plugins.setup import Setup

_SEVEN_BYTES = (1 << 56) - 1


class RowKey(NamedTuple):
    """Which sets are legal among the cards of one byte. Many situations agree on it."""

    #: Which byte of a hand it is, and the bits of the cards that fit.
    byte: int
    mask: int
    sizes: tuple[int, ...]
    #: The faces of the sets of those cards and sizes that are refused all the same.
    refused: frozenset[Hashable]


class Row(dict[int, tuple[Move, ...]]):
    """The legal plays for each value of one byte, worked out when it is first met."""

    def __init__(self, tables: "Tables", key: RowKey) -> None:
        self._tables, self._key = tables, key

    def __missing__(self, value: int) -> tuple[Move, ...]:
        fitting = value & self._key.mask
        if value == fitting:
            self[value] = self._tables.plays_among(self._key, value)
        else:
            self[value] = self[fitting]
        cache.grow(cache.SMALL)
        return self[value]


class PlayTable:
    """Lists the legal plays wherever the facts that the rules take are the same."""

    __slots__ = ("_sevens",)

    def __init__(self, rows: list[Row], no_plays: Row) -> None:
        rows = rows + [no_plays] * (-len(rows) % 7)
        self._sevens = [rows[start : start + 7] for start in range(0, len(rows), 7)]

    def plays_in(self, hand: int) -> tuple[Move, ...]:
        found: tuple[Move, ...] = ()
        # Seven bytes are one deck, and taking them at once halves the time.
        for r0, r1, r2, r3, r4, r5, r6 in self._sevens:
            g, f, e, d, c, b, a = (hand & _SEVEN_BYTES).to_bytes(7)
            found += r0[a] + r1[b] + r2[c] + r3[d] + r4[e] + r5[f] + r6[g]
            hand >>= 56
        return found


class Tables:
    """Makes the tables of one setup."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._hands = setup, setup.layout.hands
        self._rows: dict[RowKey, Row] = {}
        self._moves: dict[Cards, Move] = {}

    @functools.cached_property
    def _sets(self) -> dict[PlayFacts, list[PlayFacts]]:
        """Every set in the deck, under an example of its rank and size."""
        combinations, deck = self._setup.combinations, self._setup.deck
        sets = [
            combinations.sets_of(alike, size)
            for alike in grouped(deck, lambda card: card.rank).values()
            for size in combinations.set_sizes(alike)
        ]
        return {of_one_size[0]: of_one_size for of_one_size in sets}

    def table(self, recorder: Recorder, facts: Facts) -> PlayTable | None:
        """Have the rules judge every set, unless one of them reads the table."""
        if not self._hands.bytewise:
            return None
        faces, reads = self._setup.faces, recorder.reads
        formed = legal.filter_sets(self._setup.hooks, facts, list(self._sets))
        sets = [play for example in formed for play in self._sets[example]]
        legal_sets = {play.faces for play in legal.legal_among(recorder, facts, sets)}
        if recorder.reads != reads or not recorder.repeatable:
            return None

        fitting = {face for of_set in legal_sets for face in of_set}
        cards = [card for card in self._setup.deck if faces.face(card) in fitting]
        sizes = tuple(sorted(set(map(len, legal_sets))))
        refused = frozenset(map(faces.of, _sets_in(cards, sizes))) - legal_sets
        masks = self._hands.mask(cards).to_bytes(self._hands.length, "little")
        cache.grow(cache.LARGE * 3)
        rows = [
            self._row(RowKey(byte, mask, sizes, refused))
            for byte, mask in enumerate(masks)
        ]
        # The hand's size lies above its cards, and must select nothing.
        return PlayTable(rows, self._row(RowKey(0, 0, (), frozenset())))

    def plays_among(self, key: RowKey, value: int) -> tuple[Move, ...]:
        held = self._hands.cards_in(8 * key.byte, value)
        return tuple(
            self._moves.setdefault(cards, unchecked_move(PLAY.verb, cards))
            for cards in _sets_in(held, key.sizes)
            if self._setup.faces.of(cards) not in key.refused
        )

    def _row(self, key: RowKey) -> Row:
        return self._rows.setdefault(key, Row(self, key))


def _sets_in(cards: Iterable[Card], sizes: tuple[int, ...]) -> Iterator[Cards]:
    for alike in grouped(cards, lambda card: card.rank).values():
        for size in sizes:
            yield from subsets(alike, size)
