"""Tables that list the legal plays in a packed hand, a byte at a time."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from shedding._engine import reading
from shedding._engine.fast.budget import LARGE, SMALL, spend
from shedding._engine.judge import Judge
from shedding._model.cards import Card, Cards, choices, grouped
from shedding._model.moves import PLAY, Move, Play, sorted_move
from shedding._plugins.setup import Setup

_SEVEN_BYTES = (1 << 56) - 1
_NO_PLAYS: list[Any] = [()] * 256


class Selection(NamedTuple):
    """Which sets are legal among the cards of one byte. Many situations agree on it."""

    #: Which byte of a hand it is, and the bits of the cards that fit.
    byte: int
    mask: int
    sizes: tuple[int, ...]
    #: The faces of the sets of those cards and sizes that are refused all the same.
    refused: frozenset[Hashable]


@attrs.define(eq=False, weakref_slot=False)
class PlayTable:
    """Lists the legal plays wherever the facts that the rules take are the same."""

    selections: tuple[Selection, ...]
    #: For each byte of a hand, the plays for each value; ``None`` until it is met.
    rows: tuple[list[Any], ...]
    #: The same rows, in sevens.
    _sevens: tuple[tuple[list[Any], ...], ...] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        padded = self.rows + (_NO_PLAYS,) * (-len(self.rows) % 7)
        self._sevens = tuple(padded[n : n + 7] for n in range(0, len(padded), 7))

    def plays(self, hand: int) -> tuple[Move, ...]:
        """List the plays in a hand. Raise TypeError if a row has yet to be filled."""
        found: tuple[Move, ...] = ()
        # Seven bytes are one deck, and taking them at once halves the time.
        for r0, r1, r2, r3, r4, r5, r6 in self._sevens:
            g, f, e, d, c, b, a = (hand & _SEVEN_BYTES).to_bytes(7)
            found += r0[a] + r1[b] + r2[c] + r3[d] + r4[e] + r5[f] + r6[g]
            hand >>= 56
        return found


class Tabulator:
    """Makes the tables of one setup."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._hands = setup, setup.layout.hands
        self._rows: dict[Selection, list[Any]] = {}
        self._moves: dict[Cards, Move] = {}

    def table(self, judge: Judge) -> PlayTable | None:
        """Have the judge rule on every set, unless a rule looks beyond its facts."""
        if not self._hands.bytewise:
            return None
        legal, looks = set(), judge.board.looks
        for play in self._formed_sets(judge):
            if judge.allows(play):
                legal.add(self._setup.faces.of(play.cards))
            if judge.board.looks != looks:
                return None
        fitting = {face for faces in legal for face in faces}
        cards = [card for card in self._setup.deck if self._setup.face(card) in fitting]
        sizes = tuple(sorted(set(map(len, legal))))
        refused = frozenset(map(self._setup.faces.of, _sets_in(cards, sizes))) - legal
        masks = self._hands.mask(cards).to_bytes(self._hands.length, "little")
        selections = [
            Selection(n, mask, sizes, refused) for n, mask in enumerate(masks)
        ]
        spend(LARGE * 3)
        rows = [self._rows.setdefault(each, [None] * 256) for each in selections]
        return PlayTable(tuple(selections), tuple(rows))

    def fill(self, table: PlayTable, hand: int) -> None:
        """Work out what a table lacks for a hand."""
        for selection, row in zip(table.selections, table.rows, strict=True):
            value = hand >> 8 * selection.byte & 255
            fitting = value & selection.mask
            if row[fitting] is None:
                spend(SMALL)
                row[fitting] = self._plays_in(selection, fitting)
            row[value] = row[fitting]

    def _formed_sets(self, judge: Judge) -> Iterator[Play]:
        for alike in grouped(self._setup.deck, lambda card: card.rank).values():
            for size in range(1, len(alike) + 1):
                if judge.is_formed(reading.plain_set(alike[:size])):
                    yield from reading.sets_of(self._setup, alike, size)

    def _plays_in(self, selection: Selection, value: int) -> tuple[Move, ...]:
        held = self._hands.cards_in(8 * selection.byte, value)
        return tuple(
            self._moves.get(cards)
            or self._moves.setdefault(cards, sorted_move(PLAY.verb, cards))
            for cards in _sets_in(held, selection.sizes)
            if not selection.refused
            or self._setup.faces.of(cards) not in selection.refused
        )


def _sets_in(cards: Iterable[Card], sizes: tuple[int, ...]) -> Iterator[Cards]:
    for alike in grouped(cards, lambda card: card.rank).values():
        for size in sizes:
            yield from choices(alike, size)
