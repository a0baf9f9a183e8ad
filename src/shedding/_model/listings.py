"""A seat's legal moves: a tuple, or a lazy sequence where they may be very many."""

import bisect
import functools
import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from shedding._model.cards import Cards
from shedding._model.faces import Faces
from shedding._model.moves import Move, sorted_move
from shedding._model.offers import LazyMoves, Offer, by_face
from shedding._model.picking import choices, grouped

#: So few moves are handier as a tuple.
_FEW = 200


class Lookalikes(LazyMoves):
    """A move, and those that differ from it only in suits that do not matter."""

    def __init__(self, move: Move, held: Cards, faces: Faces) -> None:
        self.move, self._held, self._faces = move, held, faces

    def _choices(self) -> tuple[tuple[Cards, ...], ...]:
        return _choices(self._held, self._faces, self.move.cards)

    def __len__(self) -> int:
        return math.prod(map(len, self._choices()))

    def _at(self, index: int) -> Move:
        cards: Cards = ()
        for options in reversed(self._choices()):
            index, chosen = divmod(index, len(options))
            cards = options[chosen] + cards
        return sorted_move(self.move.verb, cards)

    def __iter__(self) -> Iterator[Move]:
        for chosen in itertools.product(*self._choices()):
            yield sorted_move(self.move.verb, itertools.chain(*chosen))

    def __contains__(self, move: object) -> bool:
        return (
            isinstance(move, Move)
            and (move.verb, move.choice) == (self.move.verb, None)
            and self._faces.of(move.cards) == self._faces.of(self.move.cards)
            and Counter(move.cards) <= Counter(self._held)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lookalikes):
            return NotImplemented
        return self.move == other.move and self._held == other._held

    def __hash__(self) -> int:
        return hash(self.move)


@functools.lru_cache(1024)
def _choices(held: Cards, faces: Faces, cards: Cards) -> tuple[tuple[Cards, ...], ...]:
    """For each face among some cards, list the held cards that could stand in."""
    alike, counts = _by_face(held, faces), Counter(faces.of(cards))
    return tuple([tuple(choices(alike[face], n)) for face, n in counts.items()])


@functools.lru_cache(16)
def _by_face(held: Cards, faces: Faces) -> dict[str, Cards]:
    return grouped(held, faces.face)


Part: TypeAlias = Move | Offer | Lookalikes


class ManyMoves(LazyMoves):
    """Single moves and lazy runs of them, as one sequence."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self.parts = tuple(parts)

    @functools.cached_property
    def _starts(self) -> list[int]:
        sizes = (1 if isinstance(part, Move) else len(part) for part in self.parts)
        return [0, *itertools.accumulate(sizes)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __bool__(self) -> bool:
        return bool(self.parts)

    def _at(self, index: int) -> Move:
        place = bisect.bisect_right(self._starts, index) - 1
        part = self.parts[place]
        return part if isinstance(part, Move) else part[index - self._starts[place]]

    def __iter__(self) -> Iterator[Move]:
        for part in self.parts:
            yield from (part,) if isinstance(part, Move) else part

    def __contains__(self, move: object) -> bool:
        return any(move == p if isinstance(p, Move) else move in p for p in self.parts)

    def holds(self, move: object) -> bool:
        """Tell whether this very object is a part, or stands for one."""
        for part in self.parts:
            if move is (part.move if type(part) is Lookalikes else part):
                return type(move) is Move
        return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ManyMoves | tuple):
            return NotImplemented
        if isinstance(other, ManyMoves) and self.parts == other.parts:
            return True
        return len(self) == len(other) and all(map(Move.__eq__, self, other))

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"<{len(self):,} moves>"


#: A seat's legal moves, as the engine lists them.
Listing: TypeAlias = tuple[Move, ...] | ManyMoves


def parts_of(moves: Listing) -> tuple[Part, ...]:
    return moves if isinstance(moves, tuple) else moves.parts


def handy(moves: Listing) -> Sequence[Move]:
    """Spell out a lazy listing, unless it is long."""
    return tuple(moves) if type(moves) is ManyMoves and len(moves) <= _FEW else moves


def distinct(moves: Listing, faces: Faces, *, offers: bool = True) -> Sequence[Move]:
    """Keep one move of each class that differs only in suits that do not matter."""
    if type(moves) is tuple and (faces.all_differ or len(moves) == 1):
        return moves
    kept: dict[Hashable, Any] = {}
    lazy = False
    for part in parts_of(moves):
        if type(part) is Move:
            kept.setdefault((part.verb, part.choice, faces.of(part.cards)), part)
        elif type(part) is Lookalikes:
            kept[id(part)] = part.move
        elif offers and type(part) is Offer:
            kept[id(part)], lazy = by_face(part, faces.face), True
    return ManyMoves(kept.values()) if lazy else tuple(kept.values())


def examples(moves: Listing) -> tuple[Move, ...]:
    """List the moves that are spelled out, and a few that stand for each lazy part."""
    found: list[Move] = []
    for part in parts_of(moves):
        if not isinstance(part, Offer):
            found.append(part if isinstance(part, Move) else part.move)
        elif part.sizes[0] == 1:
            found += Offer(part.verb, part.cards, [1])
        else:
            found.append(part[0])
    return tuple(found)


def offers_in(moves: Listing) -> tuple[Offer, ...]:
    parts = moves.parts if type(moves) is ManyMoves else ()
    return tuple([part for part in parts if type(part) is Offer])
