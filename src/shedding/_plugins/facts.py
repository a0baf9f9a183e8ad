"""The arguments of hooks. Each is declared here, once, with what it is about.

A fact is worked out only if some rule takes it, and every cache key is made of the
facts that the rules take.
"""

import enum
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from shedding._model.cards import AnyRank, AnySuit, Cards, Ranking
from shedding._model.flow import Result
from shedding._model.moves import Move, Play
from shedding._model.table import Board
from shedding._model.zones import PILE, STOCK

T = TypeVar("T")


class About(enum.Flag):
    """What a fact tells of, besides the flow of the game and the sizes of zones."""

    #: The cards on the pile.
    PILE = enum.auto()
    #: The move that is being judged or made.
    MOVE = enum.auto()
    #: Suits.
    SUIT = enum.auto()
    #: How many cards are played, or were.
    SIZE = enum.auto()
    #: Which rank is higher.
    HEIGHT = enum.auto()
    #: The ranks of the cards that are played.
    RANK = enum.auto()


_ABOUT = {"order": About.HEIGHT, "last_play": About.PILE}


def facts_about(topic: About) -> frozenset[str]:
    """Name the facts that tell of a topic, or of any of several."""
    return frozenset(name for name, about in _ABOUT.items() if about & topic)


def _fact(about: About) -> Callable[[Callable[[Any], T]], T]:
    def declare(getter: Callable[[Any], T]) -> T:
        _ABOUT[getter.__name__] = about
        return cast(T, property(getter))

    return declare


class Facts:
    """One seat's situation. The pile is as it was when this was made."""

    # The engine sets these as it asks.
    play: Play
    asked_move: Move
    by_rank: Mapping[AnyRank, Cards]
    zone = "hand"
    blind = 0
    can_play = False
    offered = True
    burned = False
    last = False
    asked: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    previous: Result | None = None

    def __init__(self, ranking: Ranking, board: Board, seat: int) -> None:
        self.ranking, self.board, self.seat = ranking, board, seat
        self.pile: Cards = board.zones[PILE] if board.layout.public[PILE] else ()
        self.top_card = ranking.top(self.pile)
        self.last_play = board.last_play
        self.order = ranking.order
        self.jumped = seat not in board.flow.waiting

    @property
    def players(self) -> int:
        return self.board.layout.players

    @property
    def phase(self) -> str:
        return self.board.flow.phase

    @property
    def memory(self) -> Mapping[str, Any]:
        return self.board.flow.memory

    @property
    def drawn(self) -> bool:
        return bool(self.board.drawn) and self.seat == self.board.flow.turn

    @property
    def held(self) -> tuple[str, ...]:
        board, layout = self.board, self.board.layout
        slots = layout.owned[self.seat]
        return tuple([layout.places[s].zone for s in slots if board.size(s, 1)])

    @property
    def has_stock(self) -> bool:
        return self.board.size(STOCK, 1) > 0

    @property
    def has_pile(self) -> bool:
        return self.board.size(PILE, 1) > 0

    @_fact(About.PILE)
    def top(self) -> AnyRank | None:
        return self.top_card.rank if self.top_card else None

    @_fact(About.PILE | About.SUIT)
    def top_suit(self) -> AnySuit | None:
        return self.top_card.suit if self.top_card else None

    @_fact(About.PILE | About.SIZE)
    def top_count(self) -> int:
        return self.surface.count(self.top)

    @property
    def surface(self) -> tuple[AnyRank, ...]:
        """All that ``run`` and ``top_count`` take from the pile."""
        return self.ranking.surface(self.pile)

    @_fact(About.MOVE | About.PILE | About.RANK)
    def run(self) -> int:
        return self.ranking.run(self.ranks[::-1] + self.surface)

    @_fact(About.MOVE)
    def move(self) -> Move:
        return self.asked_move

    @_fact(About.MOVE)
    def verb(self) -> str:
        return self.asked_move.verb

    @_fact(About.MOVE)
    def kind(self) -> str:
        return self.play.kind

    @_fact(About.MOVE | About.SIZE)
    def count(self) -> int:
        return len(self.play.cards)

    @_fact(About.MOVE | About.SIZE | About.SUIT | About.RANK)
    def cards(self) -> Cards:
        return self.play.cards

    @_fact(About.MOVE | About.SUIT)
    def suit(self) -> AnySuit | None:
        return self.play.cards[0].suit

    @_fact(About.MOVE | About.RANK)
    def rank(self) -> AnyRank:
        return self.play.counts_as or self.play.cards[0].rank

    @_fact(About.MOVE | About.RANK)
    def ranks(self) -> tuple[AnyRank, ...]:
        return self.play.ranks

    @_fact(About.MOVE | About.RANK | About.HEIGHT)
    def strength(self) -> tuple[int, ...]:
        return self.play.strength or (self.order.get(self.rank, 0),)

    @_fact(About.MOVE | About.RANK)
    def wild(self) -> bool:
        wild = self.ranking.wild
        return self.rank in wild and wild.issuperset(self.ranks)

    @_fact(About.MOVE | About.RANK)
    def transparent(self) -> bool:
        transparent = self.ranking.transparent
        return self.rank in transparent and transparent.issuperset(self.ranks)
