"""What happened in a game, step by step.

An event holds only what its reader may know: a card hidden from them is ``None``.
The events of the deal, and of each move, end with one :class:`TurnBegan` or
:class:`Ended`.
"""

import itertools
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

import attrs

from shedding._model.cards import Card, MaybeCards, Suit, card_names, cards_text
from shedding._model.errors import SheddingError
from shedding._model.flow import Result, as_json
from shedding._model.messages import Message, Names, Translator, id_of, params_of
from shedding._model.zones import Place
from shedding._words import class_slug, printable, quote

__all__ = [
    "Announced",
    "Burned",
    "CardsMoved",
    "Dealt",
    "Drew",
    "Ended",
    "Event",
    "ExtraTurn",
    "Flipped",
    "PickedUp",
    "Played",
    "Refilled",
    "Remembered",
    "Resigned",
    "Revealed",
    "Reversed",
    "Shuffled",
    "Skipped",
    "Started",
    "Transferred",
    "TurnBegan",
    "WentOut",
    "tell",
]


_MOST_NAMED = 4


class Deed(NamedTuple):
    """What one seat did, or with no seat, what happened."""

    seat: int | None
    words: str


def sentences(deeds: Iterable[Deed], translator: Translator) -> str:
    """Make a sentence of each seat's deeds in a row."""
    written = []
    for seat, group in itertools.groupby(deeds, lambda deed: deed.seat):
        teller = attrs.evolve(translator, in_story=True, subject=seat)
        text = teller.series(teller.say(deed.words) for deed in group)
        text = text if seat is None else f"{teller.seat(seat)} {text}"
        written.append(f"{teller.capital(text)}.")
    return printable(" ".join(written))


def zone(place: Place | None) -> str:
    """Name a place in English."""
    name = place.zone if place else "deck"
    owned = place and place.seat is not None and name != "hand"
    return f"the {name} cards" if owned else f"the {name}"


def share_of(cards: Message, zone: str) -> Message:
    """Say what a seat was dealt in one of its zones."""
    where = "in hand" if zone == "hand" else zone
    return Message("share", "{cards} {where:dealt}", cards=cards, where=where)


def few(cards: MaybeCards) -> Message:
    """Name cards if they are few, and otherwise count them."""
    return named(cards if len(cards) <= _MOST_NAMED else (None,) * len(cards))


def named(cards: MaybeCards) -> Message:
    """Name cards, or count them if they are hidden."""
    if cards and None not in cards:
        names = [_name(card) for card in cards if card]
        return Message("cards", "the {cards:and}", cards=names)
    template = "a card" if len(cards) == 1 else "{count:cards}"
    return Message("card-count", template, count=len(cards))


def _name(card: Card) -> str:
    if card.suit is None or isinstance(card.suit, Suit):
        return str(card)
    suit, rank = card.suit.replace("-", " "), card.rank.replace("-", " ")
    template = "{suit:word}" if rank == "any" else "{suit:word} {rank:word}"
    return Message("card", template, suit=suit, rank=rank)


@attrs.frozen(weakref_slot=False)
class Event:
    """The base of all events.

    ``str(event)`` is a sentence, and ``event.type`` a name such as ``"picked-up"``.
    """

    type: ClassVar[str]
    # What the seat did. In English, the past tense suits "You" and a name alike.
    _words: ClassVar[str]

    #: The seat that acted, or that it happened to; ``None`` for the table.
    seat: int | None

    def __init_subclass__(cls) -> None:
        cls.type = class_slug(cls)

    def __str__(self) -> str:
        return sentences(self._deeds(None), Translator())

    def to_dict(self, *, names: Names = (), language: str = "en") -> dict[str, Any]:
        """Return the event as :ref:`data ready for JSON <view-format>`.

        Its ``text`` is worded as by :func:`tell`.
        """
        fields = attrs.asdict(self, recurse=False, filter=lambda f, _: bool(f.eq))
        deeds = self._deeds(None)
        return {
            "type": self.type,
            **{name: _as_data(name, value) for name, value in fields.items()},
            "id": id_of(deeds[0].words, self.type),
            "params": params_of(fields.get("words", "")),
            "text": sentences(deeds, Translator.of(names, language)),
        }

    def _deeds(self, before: "Event | None") -> list[Deed]:
        """Say who did what, leaving out what the seat's event before has said."""
        return [Deed(self.seat, self._phrase(before))]

    def _phrase(self, before: "Event | None") -> str:
        return self._words


def _as_data(name: str, value: Any) -> object:
    if name == "cards":
        return card_names(value)
    if isinstance(value, Place):
        return attrs.asdict(value)
    if isinstance(value, Result):
        return value.to_dict()
    return str(value) if isinstance(value, str) else as_json(value)


@attrs.frozen(weakref_slot=False, repr=False)
class CardsMoved(Event):
    """The base of the events that move cards. No other event moves any."""

    #: The cards, each ``None`` if the reader did not see it.
    cards: tuple[Card | None, ...]
    #: Where they lay; ``None`` in the deal.
    source: Place | None
    #: Where they lie now.
    target: Place

    def __repr__(self) -> str:
        return f"<{type(self).__name__} seat={self.seat} {cards_text(self.cards)}>"

    def _phrase(self, before: Event | None) -> str:
        return self._filled(self._words)

    def _filled(self, words: Any, /, **more: object) -> Message:
        """Put the cards and the places into a message's template."""
        params = {
            "cards": few(self.cards),
            "count": len(self.cards),
            "source": f"from {zone(self.source)}",
            "target": f"to {zone(self.target)}",
            "zone": zone(self.target),
            "to": self.target.seat,
        }
        return Message(words.id, words.template, **params | more)


class Dealt(CardsMoved):
    """A place got its first cards, from the deal or from a position."""

    __slots__ = ()

    def _phrase(self, before: Event | None) -> str:
        if self.seat is None:
            return self._filled(Message("dealt", "{zone:word} began with {cards}"))
        share = share_of(few(self.cards), self.target.zone)
        if isinstance(before, Dealt):
            return share
        return Message("dealt", "got {share}", share=share)


class Played(CardsMoved):
    """A seat played cards."""

    __slots__ = ()

    def _phrase(self, before: Event | None) -> str:
        return Message("played", "played {cards}", cards=named(self.cards))


class Flipped(CardsMoved):
    """A seat turned an unseen card onto the pile."""

    __slots__ = ()
    _words = Message("flipped", "turned up {cards} {source:word}")


class Drew(CardsMoved):
    """A seat drew cards to hand."""

    __slots__ = ()
    _words = Message("drew", "drew {cards} {source:word}")


class Refilled(CardsMoved):
    """A seat's hand was made up from the stock."""

    __slots__ = ()
    _words = Message("refilled", "drew {cards}")


class PickedUp(CardsMoved):
    """A seat took the pile."""

    __slots__ = ()
    _words = Message("picked-up", "picked up the pile of {count:cards}")


class Burned(CardsMoved):
    """A seat burned the pile."""

    __slots__ = ()
    _words = Message("burned", "burned the pile")


class Shuffled(CardsMoved):
    """A place was shuffled: all its cards left it, and came back in a new order."""

    __slots__ = ()

    def _phrase(self, before: Event | None) -> str:
        if isinstance(before, CardsMoved) and before.target == self.target:
            return Message("shuffled", "shuffled it")
        return self._filled(Message("shuffled", "shuffled {zone:word}"))


@attrs.frozen(weakref_slot=False, repr=False)
class Transferred(CardsMoved):
    """A rule moved cards in some other way."""

    #: What for, such as ``"swap"`` or ``"trick"``, if the rule said.
    purpose: str | None = None
    #: The rule's own words for it, with the cards yet to be put in, if it gave any.
    _words_given: Message | None = attrs.field(default=None, eq=False, alias="words")

    def _phrase(self, before: Event | None) -> str:
        if self._words_given:
            return self._filled(self._words_given, **self._words_given.params)
        if self.target.seat not in (None, self.seat):
            template = "gave {cards} to {to:seat}"
        elif self.target.zone == "discard":
            template = "cleared away {cards}"
        elif self.target.zone == "hand":
            template = "took {cards} {source:word}"
        elif not self.source or self.source.zone != "hand":
            template = "moved {cards} {source:word} {target:word}"
        elif isinstance(before, CardsMoved) and before.source == self.target:
            template = "added {cards}"
        else:
            template = "added {cards} {target:word}"
        return self._filled(Message(self.purpose or self.type, template))


@attrs.frozen
class Revealed(Event):
    """A seat showed cards, which stay where they are."""

    #: The cards, each ``None`` if the reader did not see it.
    cards: tuple[Card | None, ...]
    #: Where they lie.
    place: Place
    #: The one seat that was shown them; ``None`` for everybody.
    to: int | None

    def _phrase(self, before: Event | None) -> str:
        template = (
            "showed {cards}" if self.to is None else "showed {cards} to {to:seat}"
        )
        if self.seat is None and not before:
            template = "{zone:word} showed {cards}"
        cards, where = named(self.cards), zone(self.place)
        return Message("revealed", template, cards=cards, to=self.to, zone=where)


class Started(Event):
    """A seat was found to be the starter."""

    __slots__ = ()
    _words = Message("started", "had the first turn")


class ExtraTurn(Event):
    """The seat that moved goes again."""

    __slots__ = ()
    _words = Message("extra-turn", "went again")


class Skipped(Event):
    """A seat lost its turn."""

    __slots__ = ()
    _words = Message("skipped", "missed a turn")


class Reversed(Event):
    """A seat turned the direction of play."""

    __slots__ = ()
    _words = Message("reversed", "turned the direction of play")


class WentOut(Event):
    """A seat has no cards left."""

    __slots__ = ()
    _words = Message("went-out", "went out")


class Resigned(Event):
    """A seat gave up. Its cards stay where they are."""

    __slots__ = ()
    _words = Message("resigned", "resigned")


@attrs.frozen
class Announced(Event):
    """A rule told what a seat did."""

    #: The words that follow the seat's name; often a :class:`~shedding.Message`.
    words: str

    def _phrase(self, before: Event | None) -> str:
        return self.words


@attrs.frozen
class Remembered(Event):
    """A rule changed the game's memory. A view's ``notes`` word it for players."""

    _words = Message("remembered", "the table took note")

    #: The value's name.
    key: str
    #: The new value; ``None`` if the key was forgotten.
    value: Any


@attrs.frozen
class TurnBegan(Event):
    """The game waits for a seat's move."""

    _words = Message("turn-began", "had the move")

    #: The phase that the game is now in.
    phase: str
    #: Every seat that the game waits for.
    waiting: tuple[int, ...]


@attrs.frozen
class Ended(Event):
    """The game is over. ``seat`` is the winner."""

    #: How it ended.
    result: Result

    def _deeds(self, before: Event | None) -> list[Deed]:
        winners, loser = self.result.winners, self.result.loser
        deeds = [Deed(None if winners[1:] else self.seat, self._phrase(before))]
        if loser is not None and loser not in winners:
            deeds.append(Deed(loser, Message("lost", "lost")))
        return deeds

    def _phrase(self, before: Event | None) -> str:
        if not self.result.finished:
            template = "the game reached its limit of moves, unfinished"
            return Message("unfinished", template)
        if self.seat is None:
            return Message("tie", "the game ended in a tie")
        if len(winners := self.result.winners) > 1:
            return Message("side-won", "{seats:seats} won the game", seats=winners)
        return Message("won", "won the game")


def tell(
    events: Iterable[Event], names: Names = (), *, language: str = "en"
) -> list[str]:
    """Tell events as a story, one line a move, leaving out the bookkeeping.

    :param names: What to call the seats, if not "Seat 0" and so on.
    :param language: One of :func:`~shedding.languages`.
    :raises SheddingError: if something is not an event, or the language is unknown.

    >>> game = shedding.testing.position("mukava", "10C 4D", "5S", pile="9H")
    >>> tell(game.play("play 10C"), {0: "You"})
    ['You played the 10C, burned the pile and went again.']
    """
    translator = Translator.of(names, language)
    lines: list[list[Event]] = [[]]
    for event in events if isinstance(events, Iterable) else [events]:
        if not isinstance(event, Event):
            raise SheddingError(f"{quote(event)} is not an event.")
        if not isinstance(event, TurnBegan | Remembered):
            lines[-1].append(event)
        if isinstance(event, TurnBegan | Ended):
            lines.append([])
    return [sentences(_deeds(line), translator) for line in lines if line]


def _deeds(events: list[Event]) -> list[Deed]:
    deeds: list[Deed] = []
    for before, event in zip([None, *events], events, strict=False):
        deeds += event._deeds(before if before and before.seat == event.seat else None)
    return deeds
