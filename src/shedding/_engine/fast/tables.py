"""Tables that list the legal plays in a packed hand, a chunk at a time."""

from collections.abc import Callable, Hashable, Iterable

import attrs

from shedding._engine.draft import moved
from shedding._model.cards import Cards, grouped
from shedding._model.layout import PILE, Layout
from shedding._model.moves import PLAY, Move
from shedding._model.offers import Offer
from shedding.events import Event, Played


@attrs.define(eq=False, weakref_slot=False)
class PlayedCards:
    """What is fixed about some cards to play."""

    move: Move
    #: The cards, packed as a hand.
    bits: int
    #: The same for all cards that the rules cannot tell from these.
    key: Hashable
    #: The event of playing them, by the slot that they come from.
    told: dict[int, tuple[Event]] = attrs.Factory(dict)

    def tell(self, layout: Layout, seat: int, source: int) -> tuple[Event]:
        event = moved(layout, Played, seat, self.move.cards, source, PILE)
        if layout.places[source].seat is not None:
            self.told[source] = (event,)
        return (event,)


def sets_in(cards: Cards) -> Iterable[Move]:
    """List every set of one rank in some sorted cards."""
    for alike in grouped(cards, lambda card: card.rank).values():
        yield from Offer(PLAY.verb, alike, range(len(alike) + 1))


class PlayTable(dict[int, tuple[Move, ...]]):
    """The legal plays in each chunk of a hand, where the rules' facts are the same.

    A chunk with a set that the judge has yet to rule on raises KeyError.
    """

    __slots__ = ("_count", "_sets", "reads_table", "verdicts")

    def __init__(
        self, sets: Callable[[int], tuple[PlayedCards, ...]], count: Callable[[], None]
    ) -> None:
        self._sets, self._count = sets, count
        self.verdicts: dict[Hashable, bool] = {}
        #: Whether a rule has looked further than its facts, so that this is of no use.
        self.reads_table = False

    def __missing__(self, chunk: int) -> tuple[Move, ...]:
        verdicts = self.verdicts
        legal = tuple(
            [cards.move for cards in self._sets(chunk) if verdicts[cards.key]]
        )
        self._count()
        self[chunk] = legal
        return legal
