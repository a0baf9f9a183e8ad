"""A game as the judge and the rules read it."""

from typing import Any

from shedding._model.cards import Cards
from shedding._model.flow import Flow
from shedding._model.layout import Layout
from shedding._model.plays import LastPlay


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
