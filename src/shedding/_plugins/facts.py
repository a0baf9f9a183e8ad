"""The arguments of hooks, which we call facts.

A hook is asked with a seat's :class:`Facts`, and perhaps a subject: the play or the
move in question. To add an argument, name it in the hook's spec and give :class:`Facts`
or :class:`PlayFacts` an attribute of that name. If it tells of the pile, the move or
suits, add it to the sets below, from which the accelerator makes its keys.
"""

import operator
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Self

from shedding._model.cards import Faces, Pile, Ranking, sorted_cards
from shedding._model.flow import Result
from shedding._model.moves import PLAY, Move, Play, unchecked_move
from shedding._model.table import Readable
from shedding._model.zones import PILE, STOCK

OF_THE_PILE = frozenset({"top", "top_suit", "top_count", "run", "last_play"})
OF_SUITS = frozenset({"suit", "cards", "top_suit"})
#: The facts that differ between plays of different ranks.
OF_RANKS = frozenset(
    {"rank", "ranks", "cards", "strength", "wild", "transparent", "run"}
)
OF_THE_MOVE = OF_RANKS | {"suit", "count", "kind", "choice", "verb", "move"}


class Facts:
    """What the rules may be told about one seat, at the moment when this was made."""

    # These are known only to some hooks, which get them through ``having``.
    zone = "hand"
    blind = 0
    can_play = False
    offered = True
    stuck = False
    last = False
    burned = False
    asked: tuple[int, ...] = ()
    previous: Result | None = None

    def __init__(self, board: Readable, seat: int, pile: Pile) -> None:
        flow = board.flow
        self.board, self.seat, self.pile = board, seat, pile
        self.memory, self.last_play = board.memory, board.last_play
        self.top_card = top = board.ranking.top(pile)
        self.top: Any = top.rank if top else None
        self.top_suit: Any = top.suit if top else None
        self.has_pile, self.has_stock = (
            bool(board.zones[PILE]),
            bool(board.zones[STOCK]),
        )
        self.drawn = bool(board.drawn) and seat == flow.turn
        self.players = flow.seating.players
        if flow.pending:
            self.phase, waiting = flow.pending[0]
            self.jumped = seat not in waiting
        else:
            self.phase, self.jumped = flow.stage, seat != flow.turn

    def having(self, **more: object) -> Self:
        """Return a copy with some more facts."""
        facts = object.__new__(type(self))
        facts.__dict__ = self.__dict__ | more
        return facts

    # The rest are worked out only if a rule takes them.

    @property
    def order(self) -> object:
        return self.board.ranking.order

    @property
    def held(self) -> tuple[str, ...]:
        board, layout = self.board, self.board.layout
        slots = layout.owned[self.seat]
        return tuple([layout.places[s].zone for s in slots if board.size(s, 1)])

    @property
    def top_ranks(self) -> tuple[Any, ...]:
        """All that ``run`` and ``top_count`` need of the pile."""
        return self.board.ranking.top_ranks(self.pile)

    @property
    def top_count(self) -> int:
        return self.top_ranks.count(self.top)


class PlayFacts:
    """What the rules may be told about a play, wherever it is made."""

    __slots__ = (
        *("play", "is_plain_set", "move", "faces", "key"),
        *("rank", "ranks", "suit", "count", "cards", "kind", "strength", "choice"),
        *("wild", "transparent"),
    )

    def __init__(
        self,
        play: Play,
        ranking: Ranking,
        faces: Faces,
        *,
        face_down: bool,
        is_plain_set: bool = False,
    ) -> None:
        self.play, self.cards, self.count = play, play.cards, len(play.cards)
        self.kind, self.choice, self.ranks = play.kind, play.choice, play.ranks
        self.rank = self.ranks[0]
        self.suit = None if face_down and play.counts_as else play.cards[0].suit
        self.strength = tuple(play.strength) or (ranking.order.get(self.rank, 0),)
        self.wild = ranking.wild.issuperset(self.ranks)
        self.transparent = ranking.transparent.issuperset(self.ranks)

        #: Whether these are several cards of one rank that no rule has read otherwise.
        self.is_plain_set = is_plain_set
        in_order = sorted_cards(play.cards)
        cards = play.cards if play.ordered else in_order
        #: The move that makes the play.
        self.move: Move = unchecked_move(PLAY.verb, cards, play.choice, play.ordered)
        self.faces = tuple(map(faces.face, in_order))
        #: The same for moves that differ only in suits that do not matter.
        self.key = (cards if play.ordered else self.faces, play.choice)


def _run(facts: Any, play: PlayFacts) -> object:
    return facts.board.ranking.run(play.ranks[::-1] + facts.top_ranks)


#: The facts that are not simply an attribute of the seat's facts or of the subject.
_COMPUTED: dict[str, Callable[[Any, Any], object]] = {
    "move": lambda facts, move: move,
    "view": lambda view, move: view,
    "by_rank": lambda facts, by_rank: by_rank,
    "run": _run,
}

#: What stands for a fact in a cache key, where that is not the fact itself: the
#: attributes of the seat's facts, and those of the subject.
_KEYS: dict[str, tuple[list[str], list[str]]] = {
    "memory": (["memory.text"], []),
    "run": (["top_ranks"], ["ranks"]),
    "move": ([], ["verb", "cards", "choice"]),
    # What a rule reads of the table is added to the key as it is read.
    "table": (["players", "seat"], []),
    # These are the same throughout a ruleset.
    "order": ([], []),
    "deck_ranks": ([], []),
}


def getter(name: str) -> Callable[[Any, Any], object]:
    """Make the function that gives a fact, from a seat's facts and a subject."""
    get = operator.attrgetter(name)
    if name in _COMPUTED:
        return _COMPUTED[name]
    if name in OF_THE_MOVE:
        return lambda facts, subject: get(subject)
    return lambda facts, subject: get(facts)


def keys_of(
    names: Iterable[str],
) -> tuple[Callable[[Any], Hashable], Callable[[Any], Hashable]]:
    """Make the functions that give a cache key for some facts.

    The first reads a seat's facts, and the second a subject.
    """
    of_seat: set[str] = set()
    of_subject: set[str] = set()
    for name in names:
        itself = ([], [name]) if name in OF_THE_MOVE else ([name], [])
        seats, subjects = _KEYS.get(name, itself)
        of_seat.update(seats)
        of_subject.update(subjects)
    return _reader(of_seat), _reader(of_subject)


def _reader(attributes: set[str]) -> Callable[[Any], Hashable]:
    # With nothing to read, any quick function that gives a constant will do.
    return operator.attrgetter(*sorted(attributes)) if attributes else callable
