"""What one seat knows of a game."""

import itertools
import random
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Self, cast

import attrs

from shedding._engine import starting
from shedding._engine.state import State
from shedding._formats.positions import write_flow, write_zones
from shedding._game.knowledge import BOX, Knowledge, Lot, Seen, knowledge
from shedding._game.ruleset import Ruleset
from shedding._model import listing as listings
from shedding._model.cards import Card, Cards, MaybeCards, card_names, face_order
from shedding._model.checks import MAX_MOVE_NUMBER, checked_seed, whole_number
from shedding._model.flow import Flow, Result
from shedding._model.listing import Listing, Offer
from shedding._model.messages import Message, Names, Translator, params_of
from shedding._model.moves import LastPlay, Move
from shedding._model.shuffler import Shuffler
from shedding._model.zones import HAND, PILE
from shedding._plugins.setup import Setup
from shedding._text import pictures
from shedding._words import printable
from shedding.events import Event

if TYPE_CHECKING:
    from shedding._game.game import Game


def _story(seen: Seen) -> tuple[tuple[Event, ...], ...]:
    return tuple(earlier.events for earlier in seen.backwards())


def _note_data(note: Message, translator: Translator) -> dict[str, Any]:
    text = printable(translator.capital(translator.say(note)))
    return {"id": note.id, "params": params_of(note), "text": text}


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
    #: The card that the seat to move has drawn to try, if any; ``(None,)`` if unseen.
    drawn: tuple[Card | None, ...]
    #: The play on top of the pile, in a game whose rules ask about it.
    last_play: LastPlay | None
    _setup: Setup = attrs.field(eq=False)
    _flow: Flow
    _max_moves: int | None
    _zones: list[Any] = attrs.field(eq=tuple)
    _moves: Listing
    _seen: Seen = attrs.field(eq=_story)
    #: The class of games, which imports this module.
    _game_class: "type[Game]" = attrs.field(eq=False)

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self._flow.turn

    @property
    def move_number(self) -> int:
        """How many moves have been made."""
        return self._seen.number

    @property
    def dealer(self) -> int:
        """The seat that dealt."""
        return self._flow.dealer

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._flow.seating.players

    @property
    def phase(self) -> str:
        """``"opening"``, ``"play"``, or the name of the question that is open."""
        return self._flow.phase

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats without whose move the game cannot go on."""
        return self._flow.waiting

    @property
    def direction(self) -> int:
        """1 while play runs up the seats, and -1 while it runs down."""
        return self._flow.seating.direction

    @property
    def memory(self) -> Mapping[str, Any]:
        """What the rules have remembered."""
        return self._flow.memory

    @property
    def notes(self) -> tuple[Message, ...]:
        """What the rules have remembered, in words for a player."""
        return tuple(
            note if isinstance(note, Message) else Message(answer.rule.name, note)
            for answer in self._setup.hooks.notes.answers(self)
            for note in answer.value
        )

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, in that order."""
        return self._flow.seating.out

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, in that order."""
        return self._flow.seating.resigned

    @property
    def result(self) -> Result | None:
        """How the game ended; ``None`` until it has."""
        return self._flow.result

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's own hand, sorted; empty for a spectator."""
        if self.seat is None:
            return ()
        return self._setup.layout.hands.unpack(self._zones[HAND + self.seat])

    @property
    def pile(self) -> tuple[Card, ...]:
        """The pile, bottom to top. If it lies face down, each card is ``None``."""
        return cast(Cards, self._setup.layout.seen(self._zones, self.seat, PILE))

    @property
    def top(self) -> Card | None:
        """The card that counts as the top of the pile."""
        pile = self.pile
        return None if None in pile else self._setup.ranking.top(pile)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that the seat has seen happen, from the deal on."""
        return tuple(event for seen in self._since(None) for event in seen.events)

    def events_since(self, move_number: int) -> tuple[Event, ...]:
        """Return the events that came after the view with that move number."""
        since = whole_number(move_number, "A move number", 0, MAX_MOVE_NUMBER)
        return tuple(e for seen in self._since(since) for e in seen.events)

    def event_dicts(
        self, since: int | None = None, *, names: Names = (), language: str = "en"
    ) -> list[dict[str, Any]]:
        """Return events as data ready for JSON, each with its ``move_number``.

        :param since: Give only those that came after the view with this move number.
        """
        return [
            event.to_dict(names=names, language=language) | {"move_number": seen.number}
            for seen in self._since(since)
            for event in seen.events
        ]

    def cards(self, zone: str, seat: int | None = None) -> tuple[Card | None, ...]:
        """Return the cards in a zone, each ``None`` if it is hidden.

        :param seat: The zone's owner, if it has one and it is not this view's seat.
        :raises SheddingError: if there is no such zone or seat.
        """
        layout = self._setup.layout
        slot = layout.find(zone, self.seat if seat is None else seat)
        return layout.seen(self._zones, self.seat, slot)

    def known(self, zone: str, seat: int | None = None) -> tuple[Card, ...]:
        """Return the cards that the seat knows a zone to hold, seen now or earlier."""
        layout = self._setup.layout
        slot = layout.find(zone, self.seat if seat is None else seat)
        if layout.sees[self.seat][slot]:
            known = layout.cards(self._zones, slot)
        else:
            known = self._knowledge.known(slot)
            if layout.shows_last[slot]:
                shown = Counter(filter(None, self._cards(slot)))
                known = tuple((shown | Counter(known)).elements())
        return tuple(sorted(known, key=face_order))

    def legal_moves(self) -> Sequence[Move]:
        """Return every move that the seat may make now, as :meth:`Game.legal_moves`."""
        return listings.handy(self._moves)

    def distinct_moves(self, *, offers: bool = True) -> Sequence[Move]:
        """Return the legal moves, keeping one of those that differ only in suits.

        Where suits matter, the moves are all distinct.

        :param offers: If false, leave out the moves of :attr:`offers`. The rest are
            few enough to look at one by one.
        """
        return listings.distinct(self._moves, self._setup.faces, offers=offers)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The legal moves that are a free choice among cards, and may be very many."""
        return listings.offers_in(self._moves)

    def advice(self, move: Move | str) -> float:
        """Add up what the rules :func:`~shedding.hooks.advise` about a legal move.

        It is above 0 for a move that they favour, and 0 if they have no opinion.
        """
        move = move if isinstance(move, Move) else Move.parse(move)
        return self._setup.hooks.advice.about(move, self)

    @property
    def partners(self) -> tuple[int, ...]:
        """The other seats on this seat's :func:`~shedding.hooks.side`, as things stand.

        It is empty if a rule for sides takes ``table``, as they may then be a secret.
        """
        hook = self._setup.hooks.side
        if self.seat is None or not hook.answered or hook.takes_table:
            return ()
        sides = [
            hook.latest(SimpleNamespace(seat=seat, memory=self.memory), "")
            for seat in range(self.players)
        ]
        own = sides[self.seat]
        return tuple(
            s for s, x in enumerate(sides) if x and x == own and s != self.seat
        )

    def sample(self, seed: int | None = None) -> "Game":
        """Make up a whole game that agrees with this view, for a bot to try moves in.

        Hidden cards are dealt at random to the places where the seat knows that they
        can be. The result depends on the view and the seed alone.
        """
        state = starting.resumed(self._setup, _sample(self, seed))
        return self._game_class._at(self.rules, state)

    def to_dict(self, *, names: Names = (), language: str = "en") -> dict[str, Any]:
        """Return the table and the legal moves as data ready for JSON.

        The notes in it are worded as by :func:`say`.
        """
        translator = Translator.of(names, language)
        layout, moves = self._setup.layout, self.legal_moves()
        if not isinstance(moves, tuple):
            moves = listings.examples(self._moves)
        return {
            "variant": self.rules.name,
            "seat": self.seat,
            **write_zones(layout, [self._cards(s) for s in range(len(self._zones))]),
            "top": self.top and str(self.top),
            "drawn": card_names(self.drawn),
            "turn": self.turn,
            "phase": self.phase,
            "waiting": list(self.waiting),
            "move_number": self.move_number,
            "max_moves": self._max_moves,
            **write_flow(self._setup, self._flow, self.last_play),
            "result": self.result and self.result.to_dict(),
            "legal_moves": [str(move) for move in moves],
            "legal_move_data": [move.to_dict() for move in moves],
            "move_offers": [offer.to_dict() for offer in self.offers],
            "rule_notes": [_note_data(note, translator) for note in self.notes],
        }

    def text(self, *, names: Names = (), language: str = "en") -> str:
        """Write the table as text, a line for each seat. ``str(view)`` is this."""
        return pictures.text(self._scene(names, language))

    def svg(self, *, names: Names = (), language: str = "en") -> str:
        """Draw the table as an SVG picture."""
        return pictures.svg(self._scene(names, language))

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        who = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {self.rules.name} for {who}, move {self.move_number}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would recurse through the linked events.
        fields = {f.alias: getattr(self, f.name) for f in attrs.fields(View)}
        del fields["setup"], fields["seen"]
        return self._unpickled, (fields, self.move_number, _story(self._seen)[::-1])

    @classmethod
    def _unpickled(
        cls, fields: dict[str, Any], number: int, story: Sequence[tuple[Event, ...]]
    ) -> Self:
        seen = None
        for count, events in enumerate(story, number + 1 - len(story)):
            seen = Seen(seen, count, events)
        assert seen
        setup = fields["rules"]._setup(fields["flow"].seating.players)
        return cls(setup=setup, seen=seen, **fields)

    @property
    def _knowledge(self) -> Knowledge:
        setup, seen = self._setup, self._seen
        return seen.known or knowledge(setup.layout, self.seat, setup.deck, seen)

    def _cards(self, slot: int) -> MaybeCards:
        return self._setup.layout.seen(self._zones, self.seat, slot)

    def _since(self, number: int | None) -> list[Seen]:
        moves = self.move_number + 1
        if number is not None:
            moves -= 1 + whole_number(number, "A move number", 0, MAX_MOVE_NUMBER)
        return list(itertools.islice(self._seen.backwards(), max(moves, 0)))[::-1]

    def _scene(self, names: Names, language: str) -> pictures.Scene:
        title = self.rules._recipe.name or self.rules.name
        translator = Translator.of(names, language)
        return pictures.scene_of(self, title, self._setup, translator)


# Far past any game's own shuffles, so that a sample never mirrors a deal of its seed.
_FIRST_SHUFFLE = 10**12


def _sample(view: View, seed: int | None) -> State:
    """Return a whole position that agrees with a view."""
    seed = secrets.randbits(128) if seed is None else checked_seed(seed)
    shuffler, layout = Shuffler(seed, _FIRST_SHUFFLE), view._setup.layout
    knowledge, sees = view._knowledge, layout.sees[view.seat]
    zones: list[Cards] = [()] * len(sees)
    for slot, seen in enumerate(sees):
        if seen:
            zones[slot] = layout.cards(view._zones, slot)
        elif layout.shows_last[slot]:
            zones[slot] = tuple(filter(None, view._cards(slot)))
            knowledge = knowledge.apart_from(slot, zones[slot])

    parcels = {number: parcel.known for number, parcel in knowledge.parcels.items()}
    mixed = set()  # Parcels from several sources, whose order is yet to be drawn.
    for lot, shares in _shares(knowledge, seed).items():
        cards, shuffler = shuffler.shuffle(lot.cards)
        for number, count in shares.items():
            if parcels[number]:
                mixed.add(number)
            parcels[number], cards = parcels[number] + cards[:count], cards[count:]

    for slot, row in knowledge.rows.items():
        for number in reversed(row) if slot != BOX else ():
            cards = parcels[number]
            if not layout.sorted[slot] and (
                number in mixed or len(knowledge.parcels[number].known) > 1
            ):
                cards, shuffler = shuffler.shuffle(cards)
            zones[slot] = cards + zones[slot]
    # A card drawn unseen is in the latest parcel, which comes last.
    drawn = tuple(card or zones[HAND + view.turn][-1] for card in view.drawn)
    flow, limit = view._flow, view._max_moves
    return State(view.move_number, flow, zones, drawn, view.last_play, shuffler, limit)


def _shares(knowledge: Knowledge, seed: int) -> dict[Lot, dict[int, int]]:
    """Settle how many cards of each lot lie in each parcel, within the bounds."""
    shares = {lot: lot.least for lot in knowledge.lots}
    loose = [lot for lot in shares if sum(lot.least.values()) < len(lot.cards)]
    if not loose:
        return shares
    room = Counter({n: parcel.blanks for n, parcel in knowledge.parcels.items()})
    for lot in shares:
        room.subtract(lot.least)
        shares[lot] = Counter(lot.least)
    chance = random.Random(seed).random

    def place(lot: Lot, tried: set[Lot]) -> bool:
        """Place one more card of a lot, moving others along if there is no room."""
        tried.add(lot)
        share = shares[lot]
        allowed = [n for n, most in lot.most.items() if share[n] < most]
        if spots := [n for n in allowed for _ in range(room[n])]:
            number = spots[int(chance() * len(spots))]
            room[number] -= 1
            share[number] += 1
            return True
        for number in sorted(allowed, key=lambda _: chance()):
            for other in loose:
                movable = shares[other][number] > other.least.get(number, 0)
                if movable and other not in tried and place(other, tried):
                    shares[other][number] -= 1
                    share[number] += 1
                    return True
        return False

    # The lots with the fewest places choose first, and so are seldom moved.
    for lot in sorted(loose, key=lambda lot: len(lot.most)):
        for _ in range(len(lot.cards) - sum(lot.least.values())):
            place(lot, set())
    return shares
