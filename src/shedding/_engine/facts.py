"""The arguments of hooks, each worked out only if some rule takes it."""

from collections.abc import Mapping
from typing import Any

from shedding._model.cards import Card, Cards, Rank, Suit
from shedding._model.layout import PILE, STOCK
from shedding._model.moves import Move
from shedding._model.state import State
from shedding._model.table import Table
from shedding._plugins.setup import Setup


def run_of(rank: Rank, pile: Cards) -> int:
    """Count the cards of a rank that lie in a row on top of a pile."""
    run = 0
    for card in reversed(pile):
        if card.rank is not rank:
            break
        run += 1
    return run


class Facts:
    """One seat's situation. The engine sets the rest as it asks about a move."""

    cards: Cards
    move: Move
    can_play = False
    burned = False
    jumped = False
    last = False

    def __init__(
        self, setup: Setup, state: State, seat: int, zone: str = "hand", blind: int = 0
    ) -> None:
        self._setup = setup
        self._state = state
        self.seat = seat
        self.zone = zone
        self.blind = blind
        #: The pile that the cards are played on, even after they have landed.
        self.pile = state.zones[PILE]
        self.table = Table(setup.layout, state, seat)

    @property
    def players(self) -> int:
        return self._setup.layout.players

    @property
    def order(self) -> Mapping[Rank, int]:
        return self._setup.basics.order

    @property
    def phase(self) -> str:
        return self._state.flow.phase

    @property
    def memory(self) -> Mapping[str, Any]:
        return self._state.flow.memory

    @property
    def drawn(self) -> bool:
        return bool(self._state.drawn)

    @property
    def held(self) -> tuple[str, ...]:
        layout, zones = self._setup.layout, self._state.zones
        return tuple(
            [layout.places[s].zone for s in layout.owned[self.seat] if zones[s]]
        )

    @property
    def has_stock(self) -> bool:
        return bool(self._state.zones[STOCK])

    @property
    def has_pile(self) -> bool:
        return bool(self.pile)

    @property
    def top_card(self) -> Card | None:
        return self._setup.basics.top(self.pile)

    @property
    def top(self) -> Rank | None:
        card = self.top_card
        return card.rank if card else None

    @property
    def top_suit(self) -> Suit | None:
        card = self.top_card
        return card.suit if card else None

    @property
    def top_count(self) -> int:
        transparent = self._setup.basics.transparent
        solid = tuple([card for card in self.pile if card.rank not in transparent])
        return run_of(solid[-1].rank, solid) if solid else 0

    @property
    def surface(self) -> tuple[Rank, int] | None:
        """All that ``run`` takes from the pile."""
        pile = self.pile
        return (pile[-1].rank, run_of(pile[-1].rank, pile)) if pile else None

    @property
    def verb(self) -> str:
        return self.move.verb

    @property
    def rank(self) -> Rank:
        return self.cards[0].rank

    @property
    def suit(self) -> Suit | None:
        return self.cards[0].suit

    @property
    def count(self) -> int:
        return len(self.cards)

    @property
    def wild(self) -> bool:
        return self.rank in self._setup.basics.wild

    @property
    def run(self) -> int:
        return self.count + run_of(self.rank, self.pile)
