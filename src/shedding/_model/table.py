"""The game as rules read it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from shedding._model.cards import AnyRank, Card, Cards, Ranking, parse_cards
from shedding._model.checks import MAX_CARDS
from shedding._model.flow import Flow
from shedding._model.moves import LastPlay
from shedding._model.zones import Layout


class Board:
    """The cards and the flow at one moment.

    A zone is read only through these methods, so that a subclass can
    tell what an answer depended on.
    """

    layout: Layout
    #: The cards in each slot, in the form that the layout stores them.
    zones: list[Any]
    flow: Flow
    #: The card that the seat to move has just drawn to try, if any.
    drawn: Cards
    last_play: LastPlay | None
    #: How often rules have read the board through a :class:`Table`.
    looks = 0

    def cards(self, slot: int) -> Cards:
        return self.layout.cards(self.zones, slot)

    def rest_on(self, slot: int) -> None:
        """Note that an answer depends on a slot's cards, read or not."""

    def size(self, slot: int, most: int) -> int:
        """Count the cards in a slot, but no further than is needed."""
        size = self.layout.size(self.zones[slot])
        return size if size < most else most

    def holds_cards(self, seat: int) -> bool:
        for slot in self.layout.owned[seat]:  # noqa: SIM110 (a generator is slower)
            if self.size(slot, 1):
                return True
        return False


class Table:
    """The whole game, read-only, for a hook that needs more than its small facts.

    It shows hidden cards too, so mind what the rule gives away. A rule that needs only
    to count cards should use :meth:`size`, which keeps the game fast.
    """

    __slots__ = ("_board", "_fits", "_mover", "_ranking")

    def __init__(
        self,
        board: Board,
        mover: int,
        ranking: Ranking,
        fits: Callable[[Cards, int], bool],
    ) -> None:
        self._board, self._mover = board, mover
        self._ranking, self._fits = ranking, fits

    def cards(self, zone: str, seat: int | None = None) -> tuple[Card, ...]:
        """Return the cards in a shared zone, or a seat's: by default the mover's.

        The pile runs bottom to top, the stock top first.
        """
        return self._board.cards(self._board.layout.find(zone, self._seat(seat)))

    def cards_in_play(self) -> tuple[Card, ...]:
        """Return every card but the discard, and those of seats that have left."""
        places, owners = self._board.layout.places, (None, *self.active)
        return tuple(
            card
            for slot, place in enumerate(places)
            if place.seat in owners and place.zone != "discard"
            for card in self._board.cards(slot)
        )

    def size(self, zone: str, seat: int | None = None, *, most: int = MAX_CARDS) -> int:
        """Count the cards in a zone. With ``most``, any more count as that many."""
        return self._board.size(self._board.layout.find(zone, self._seat(seat)), most)

    def fits(self, cards: str | Iterable[Card | str], seat: int | None = None) -> bool:
        """Tell whether a seat could play some cards on the pile, if it held them."""
        return self._fits(parse_cards(cards), self._board.layout.seat(self._seat(seat)))

    def next_seat(self, seat: int) -> int:
        """Return the first seat still playing after this one, in the order of play."""
        return self._flow.seating.after[self._board.layout.seat(seat)]

    def previous_seat(self, seat: int) -> int:
        """Return the last seat still playing before this one, in the order of play."""
        return self._flow.seating.reversed().after[self._board.layout.seat(seat)]

    def seats_after(self, seat: int) -> tuple[int, ...]:
        """Return the seats still playing, from the next one round to this one."""
        seats = [self.next_seat(seat)]
        while len(seats) < len(self.active):
            seats.append(self.next_seat(seats[-1]))
        return tuple(seats)

    @property
    def mover(self) -> int:
        """The seat that the hook is asked about, as in its argument ``seat``."""
        return self._seat(None)

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._board.layout.players

    @property
    def order(self) -> Mapping[AnyRank, int]:
        """The height of each rank, as in the argument ``order``."""
        return self._ranking.order

    @property
    def wild_ranks(self) -> frozenset[AnyRank]:
        """The ranks that go on anything."""
        return self._ranking.wild

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._flow.dealer

    @property
    def direction(self) -> int:
        """1 while play runs up the seats, and -1 while it runs down."""
        return self._flow.seating.direction

    @property
    def active(self) -> tuple[int, ...]:
        """The seats still playing, from the lowest."""
        return self._flow.seating.active

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, in that order."""
        return self._flow.seating.out

    # Every reading goes through one of these two, which keep its answer out of caches.

    @property
    def _flow(self) -> Flow:
        self._board.looks += 1
        return self._board.flow

    def _seat(self, seat: int | None) -> int:
        self._board.looks += 1
        return self._mover if seat is None else seat
