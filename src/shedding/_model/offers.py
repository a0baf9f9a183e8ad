"""Moves that can be counted, indexed and tested without being spelled out."""

import functools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias, overload

from shedding._model.cards import Card, Cards, face_order
from shedding._model.checks import as_int
from shedding._model.errors import NotationError
from shedding._model.moves import Move, sorted_move
from shedding._model.picking import grouped
from shedding._words import quote

#: Gives what matters about a card. Cards with equal faces are interchangeable.
Face: TypeAlias = Callable[[Card], Hashable]

#: Python cannot give a length much above this.
_MOST = 2**60


class LazyMoves(Sequence[Move]):
    """A sequence that works out a move only when it is asked for."""

    def _at(self, index: int) -> Move:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        found = range(len(self))[index]
        return self._at(found) if isinstance(found, int) else (*map(self._at, found),)

    def __iter__(self) -> Iterator[Move]:
        return map(self._at, range(len(self)))


class Offer(LazyMoves):
    """A lazy sequence of every move that names a given number of some cards.

    :func:`~shedding.hooks.offer_moves` may give one in place of its moves.

    >>> offer = Offer("give", "7C 7D KS", range(1, 3))
    >>> len(offer), offer[3], Move("give", "7D KS") in offer
    (6, <Move give 7C 7D>, True)
    """

    #: Its moves have no closing number or word.
    choice = None

    def __init__(
        self, verb: str, cards: str | Iterable[Card | str], sizes: Iterable[int]
    ) -> None:
        whole = Move(verb, cards)
        if not isinstance(sizes, Iterable):
            raise NotationError(f"sizes takes a range or a list, not {quote(sizes)}.")
        wanted = sizes if isinstance(sizes, range) else set(map(as_int, sizes))
        #: The first word of the moves.
        self.verb: str = whole.verb
        #: The cards to choose from, sorted.
        self.cards: tuple[Card, ...] = whole.cards
        #: How many cards a move may name.
        self.sizes: tuple[int, ...] = tuple(
            size for size in range(1, len(self.cards) + 1) if size in wanted
        )
        self._face: Face = face_order
        if len(self.cards) > 50 and self.__len__() > _MOST:
            raise NotationError("An offer is limited to 2**60 moves.")

    @functools.cached_property
    def _groups(self) -> list[Cards]:
        return list(grouped(self.cards, self._face).values())

    @functools.cached_property
    def _ways(self) -> list[list[int]]:
        """Count, by size, the choices from the groups onwards from each one."""
        ways = [[1] + [0] * max(self.sizes, default=0)]
        for group in reversed(self._groups):
            rest, most = ways[-1], len(group)
            ways.append([sum(rest[max(n - most, 0) : n + 1]) for n in range(len(rest))])
        return ways[::-1]

    def __len__(self) -> int:
        return sum(self._ways[0][size] for size in self.sizes)

    def __bool__(self) -> bool:
        return bool(self.sizes)

    def _at(self, index: int) -> Move:
        for size in self.sizes:
            if index < self._ways[0][size]:
                break
            index -= self._ways[0][size]
        cards: Cards = ()
        for group, rest in zip(self._groups, self._ways[1:], strict=True):
            taken = min(len(group), size)
            while index >= rest[size - taken]:
                index -= rest[size - taken]
                taken -= 1
            cards += group[:taken]
            size -= taken
        return sorted_move(self.verb, cards)

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Move) or (move.verb, move.choice) != (self.verb, None):
            return False
        held = grouped(self.cards, self._face)
        return len(move.cards) in self.sizes and all(
            held.get(face, ())[: len(named)] == named
            for face, named in grouped(sorted(move.cards), self._face).items()
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Offer) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Offer({self.verb!r}, '{' '.join(map(str, self.cards))}', {self.sizes})"

    def to_dict(self) -> dict[str, Any]:
        """Return the offer as data ready for JSON."""
        cards = [str(card) for card in self.cards]
        return {"verb": self.verb, "cards": cards, "sizes": list(self.sizes)}


def by_face(offer: Offer, face: Face) -> Offer:
    """Narrow an offer to one move for each choice of faces."""
    narrow = Offer(offer.verb, offer.cards, offer.sizes)
    narrow._face = face
    return narrow
