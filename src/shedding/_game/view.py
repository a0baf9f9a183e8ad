"""What one seat knows of a game."""

import itertools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import attrs

from shedding._formats.positions import write_flow, write_zones
from shedding._game import sampling
from shedding._game.ruleset import Ruleset
from shedding._game.witness import Seen, Witness
from shedding._model.cards import Card, Cards, card_names
from shedding._model.checks import MAX_MOVE_NUMBER, whole_number
from shedding._model.layout import HAND, PILE
from shedding._model.moves import Move
from shedding._model.result import Result
from shedding._model.state import Flow
from shedding._plugins.setup import Setup
from shedding._text import pictures
from shedding.events import Event

if TYPE_CHECKING:
    from shedding._game.game import Game

MaybeCards: TypeAlias = tuple[Card | None, ...]


def _record(witness: Witness) -> tuple[object, ...]:
    return *witness.backwards(), witness.known


@attrs.frozen(repr=False, getstate_setstate=False)
class View:
    """What one seat knows, as :meth:`Game.view` gives it.

    A view is immutable, and holds neither the game, nor its seed, nor a hidden card.
    It prints as a table, and draws itself in a notebook.

    >>> game = shedding.testing.position("mukava", "5C 9D", "7H KS", pile="8S")
    >>> view = game.view(0)
    >>> view.hand, view.cards("hand", 1), view.top
    ((Card('5C'), Card('9D')), (None, None), Card('8S'))
    """

    #: The rules of the game.
    rules: Ruleset
    #: Whose view it is; ``None`` for a spectator's.
    seat: int | None
    #: The seat to move.
    turn: int
    #: How many moves have been made.
    move_number: int
    #: The card that the seat to move has drawn to try, if any; ``(None,)`` if unseen.
    drawn: tuple[Card | None, ...]
    _flow: Flow
    _zones: tuple[MaybeCards, ...]
    _moves: tuple[Move, ...]
    _witness: Witness = attrs.field(eq=_record)
    _setup: Setup = attrs.field(eq=False)

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._flow.players

    @property
    def phase(self) -> str:
        """``"opening"``, ``"play"``, or the name of a choice that holds up play."""
        return self._flow.phase

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats without whose move the game cannot go on."""
        return self._flow.waiting(self.turn)

    @property
    def direction(self) -> int:
        """1 while play runs up the seats, and -1 while it runs down."""
        return self._flow.direction

    @property
    def memory(self) -> Mapping[str, Any]:
        """What the rules have remembered."""
        return self._flow.memory

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, in that order."""
        return self._flow.out

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, in that order."""
        return self._flow.resigned

    @property
    def result(self) -> Result | None:
        """How the game ended; ``None`` until it has."""
        return self._flow.result

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's own hand, sorted; empty for a spectator."""
        return () if self.seat is None else cast(Cards, self._zones[HAND + self.seat])

    @property
    def pile(self) -> tuple[Card, ...]:
        """The pile, bottom to top."""
        return cast(Cards, self._zones[PILE])

    @property
    def top(self) -> Card | None:
        """The card that counts as the top of the pile."""
        return self._setup.basics.top(self.pile)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that the seat has seen happen, from the deal on."""
        return self._events(self.move_number + 1)

    def events_since(self, move_number: int) -> tuple[Event, ...]:
        """Return the events that came after the view with that move number."""
        since = whole_number(move_number, "A move number", 0, MAX_MOVE_NUMBER)
        return self._events(self.move_number - since)

    def cards(self, zone: str, seat: int | None = None) -> tuple[Card | None, ...]:
        """Return the cards in a zone, each ``None`` if it is hidden.

        :param seat: The zone's owner, if it has one and it is not this view's seat.
        :raises SheddingError: if there is no such zone or seat.
        """
        return self._zones[self._slot(zone, seat)]

    def known(self, zone: str, seat: int | None = None) -> tuple[Card, ...]:
        """Return the cards that the seat knows a zone to hold, seen now or earlier."""
        slot = self._slot(zone, seat)
        seen = [card for card in self._zones[slot] if card]
        return tuple(sorted(seen or self._witness.known[slot]))

    def legal_moves(self) -> tuple[Move, ...]:
        """Return every move that the seat may make now."""
        return self._moves

    def sample(self, seed: int | None = None) -> "Game":
        """Make up a whole game that agrees with this view, for a bot to try moves in.

        Known cards stay where they are known to be, and the unseen ones are dealt at
        random. The result depends on the view and the seed alone.
        """
        from shedding._game.game import Game  # It imports this module.

        return Game._resume(self.rules, sampling.sample(self, seed))

    def to_dict(self) -> dict[str, Any]:
        """Return the table and the legal moves as data ready for JSON."""
        return {
            "variant": self.rules.name,
            "seat": self.seat,
            **write_zones(self._setup.layout, self._zones),
            "top": self.top and str(self.top),
            "drawn": card_names(self.drawn),
            "turn": self.turn,
            "phase": self.phase,
            "waiting": list(self.waiting),
            "move_number": self.move_number,
            **write_flow(self._flow),
            "legal_moves": [str(move) for move in self._moves],
        }

    def svg(self) -> str:
        """Draw the table as an SVG picture."""
        return pictures.svg(self)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return pictures.text(self)

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {self.rules.name} for {who}, move {self.move_number}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would recurse through the linked events, and copy the rules' caches.
        *fields, witness, _ = attrs.astuple(self, recurse=False)
        moves = list(witness.backwards())[::-1]
        return _unpickle, (fields, moves, witness.known)

    def _slot(self, zone: str, seat: int | None) -> int:
        return self._setup.layout.find(zone, self.seat if seat is None else seat)

    def _events(self, moves: int) -> tuple[Event, ...]:
        latest = list(itertools.islice(self._witness.backwards(), max(moves, 0)))
        return tuple(itertools.chain.from_iterable(reversed(latest)))


def _unpickle(
    fields: list[Any], moves: Iterable[tuple[Event, ...]], known: tuple[Cards, ...]
) -> View:
    rules, seat, turn, number, drawn, flow, zones, legal = fields
    seen: Seen | None = None
    for events in moves:
        seen = seen, events
    witness, setup = Witness(number, seen, known), rules._setup(flow.players)
    return View(rules, seat, turn, number, drawn, flow, zones, legal, witness, setup)
