"""What happened in a game, step by step.

An event holds only what its reader may know: a card hidden from them is ``None``.
The events of the deal, and of each move, end with one :class:`TurnBegan` or
:class:`Ended`.
"""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import attrs

from shedding._model.cards import Card, card_names, cards_text
from shedding._model.errors import SheddingError
from shedding._model.memory import as_json
from shedding._model.messages import Names
from shedding._model.result import Result
from shedding._model.zones import Place
from shedding._words import class_slug, counted, printable, quote, series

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

_Names: TypeAlias = Mapping[int, str]


@attrs.frozen(weakref_slot=False)
class Event:
    """The base of all events.

    ``str(event)`` is a sentence, and ``event.type`` a name such as ``"picked-up"``.
    """

    type: ClassVar[str]
    # What the seat did. The past tense suits "You" and a name alike.
    _deed: ClassVar[str]

    #: The seat that acted, or that it happened to; ``None`` for the table.
    seat: int | None

    def __init_subclass__(cls) -> None:
        cls.type = class_slug(cls)

    def __str__(self) -> str:
        return _sentence(self.seat, [self], {})

    def to_dict(self, *, names: Names = (), language: str = "en") -> dict[str, Any]:
        """Return the event's type, fields and sentence as data ready for JSON."""
        fields = {k: as_json(v) for k, v in attrs.asdict(self, recurse=False).items()}
        return {"type": self.type, **fields, "text": str(self)}

    def _phrase(self, names: _Names) -> str:
        return self._deed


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

    def to_dict(self, *, names: Names = (), language: str = "en") -> dict[str, Any]:
        """Return the event with its cards as text and its places as dicts."""
        return super().to_dict() | {
            "cards": card_names(self.cards),
            "source": self.source and attrs.asdict(self.source),
            "target": attrs.asdict(self.target),
        }

    def _phrase(self, names: _Names) -> str:
        return self._deed.format(
            cards=_spoken(self.cards),
            number=counted(len(self.cards), "card"),
            source=_zone(self.source),
            target=_zone(self.target),
        )


class Dealt(CardsMoved):
    """A place got its first cards, from the deal or from a position."""

    __slots__ = ()

    def _phrase(self, names: _Names) -> str:
        if self.seat is None:
            return f"{_zone(self.target)} began with {_spoken(self.cards)}"
        where = "in hand" if self.target.zone == "hand" else self.target.zone
        return f"got {_spoken(self.cards)} {where}"


class Played(CardsMoved):
    """A seat played cards."""

    __slots__ = ()
    _deed = "played {cards}"


class Flipped(CardsMoved):
    """A seat turned an unseen card onto the pile."""

    __slots__ = ()
    _deed = "turned up {cards} from {source}"


class Drew(CardsMoved):
    """A seat drew cards to hand."""

    __slots__ = ()
    _deed = "drew {cards} from {source}"


class Refilled(CardsMoved):
    """A seat's hand was made up from the stock."""

    __slots__ = ()
    _deed = "drew {cards}"


class PickedUp(CardsMoved):
    """A seat took the pile."""

    __slots__ = ()
    _deed = "picked up the pile of {number}"


class Burned(CardsMoved):
    """A seat burned the pile."""

    __slots__ = ()
    _deed = "burned the pile"


class Shuffled(CardsMoved):
    """A place was shuffled: all its cards left it, and came back in a new order."""

    __slots__ = ()
    _deed = "shuffled {target}"


@attrs.frozen(weakref_slot=False, repr=False)
class Transferred(CardsMoved):
    """A rule moved cards in some other way."""

    #: What for, such as ``"swap"`` or ``"trick"``, if the rule said.
    purpose: str | None = None

    def _phrase(self, names: _Names) -> str:
        cards, source, target = _spoken(self.cards), self.source, self.target
        if target.seat not in (None, self.seat):
            return f"gave {cards} to {_name(target.seat, names)}"
        if target.zone == "discard":
            return f"cleared away {cards}"
        if target.zone == "hand":
            return f"took {cards} from {_zone(source)}"
        if source and source.zone == "hand":
            return f"added {cards} to {_zone(target)}"
        return f"moved {cards} from {_zone(source)} to {_zone(target)}"


@attrs.frozen
class Revealed(Event):
    """A seat showed cards, which stay where they are."""

    #: The cards, each ``None`` if the reader did not see it.
    cards: tuple[Card | None, ...]
    #: Where they lie.
    place: Place
    #: The one seat that was shown them; ``None`` for everybody.
    to: int | None

    def to_dict(self, *, names: Names = (), language: str = "en") -> dict[str, Any]:
        """Return the event with its cards as text and its place as a dict."""
        cards, place = card_names(self.cards), attrs.asdict(self.place)
        return super().to_dict() | {"cards": cards, "place": place}

    def _phrase(self, names: _Names) -> str:
        to = "" if self.to is None else f" to {_name(self.to, names)}"
        return f"showed {_spoken(self.cards)}{to}"


class Started(Event):
    """A seat was found to be the starter."""

    __slots__ = ()
    _deed = "had the first turn"


class ExtraTurn(Event):
    """The seat that moved goes again."""

    __slots__ = ()
    _deed = "went again"


class Skipped(Event):
    """A seat lost its turn."""

    __slots__ = ()
    _deed = "missed a turn"


class Reversed(Event):
    """A seat turned the direction of play."""

    __slots__ = ()
    _deed = "turned the direction of play"


class WentOut(Event):
    """A seat has no cards left."""

    __slots__ = ()
    _deed = "went out"


class Resigned(Event):
    """A seat gave up. Its cards stay where they are."""

    __slots__ = ()
    _deed = "resigned"


@attrs.frozen
class Announced(Event):
    """A rule told what a seat did."""

    #: The words that follow the seat's name.
    words: str

    def _phrase(self, names: _Names) -> str:
        return self.words


@attrs.frozen
class Remembered(Event):
    """A rule changed the game's memory."""

    #: The value's name.
    key: str
    #: The new value; ``None`` if the key was forgotten.
    value: Any

    def _phrase(self, names: _Names) -> str:
        if self.value is None:
            return f"the table forgot {self.key}"
        return f"the table noted {self.key}: {self.value}"


@attrs.frozen
class TurnBegan(Event):
    """The game waits for a seat's move."""

    #: The phase that the game is now in.
    phase: str
    #: Every seat that the game waits for.
    waiting: tuple[int, ...]

    def _phrase(self, names: _Names) -> str:
        return "had the move"


@attrs.frozen
class Ended(Event):
    """The game is over. ``seat`` is the winner."""

    #: How it ended.
    result: Result

    def to_dict(self, *, names: Names = (), language: str = "en") -> dict[str, Any]:
        """Return the event with its result as a dict."""
        return super().to_dict() | {"result": self.result.to_dict()}

    def _phrase(self, names: _Names) -> str:
        if not self.result.finished:
            return "the game reached its limit of moves, unfinished"
        return "the game ended in a tie" if self.seat is None else "won the game"


def tell(
    events: Iterable[Event], names: Names = (), *, language: str = "en"
) -> list[str]:
    """Tell events as a story, one line a move, leaving out the bookkeeping.

    :param names: What to call the seats, if not "Seat 0" and so on.
    :raises SheddingError: if something is not an event.

    >>> game = shedding.testing.position("mukava", "10C 4D", "5S", pile="9H")
    >>> tell(game.play("play 10C"), {0: "You"})
    ['You played the 10C, burned the pile and went again.']
    """
    lines: list[list[Event]] = [[]]
    if not isinstance(names, Mapping | Sequence):
        raise SheddingError(f"Give names in a list or by seat, not {quote(names)}.")
    named = names if isinstance(names, Mapping) else dict(enumerate(names))
    for event in events if isinstance(events, Iterable) else [events]:
        if not isinstance(event, Event):
            raise SheddingError(f"{quote(event)} is not an event.")
        if not isinstance(event, TurnBegan | Remembered):
            lines[-1].append(event)
        if isinstance(event, TurnBegan | Ended):
            lines.append([])
    return [
        " ".join(
            _sentence(seat, deeds, named)
            for seat, deeds in itertools.groupby(line, lambda event: event.seat)
        )
        for line in lines
        if line
    ]


def _sentence(seat: int | None, events: Iterable[Event], names: _Names) -> str:
    phrases = [event._phrase(names) for event in events]
    text = series([phrases[0], *itertools.starmap(_brief, itertools.pairwise(phrases))])
    if seat is None:
        return printable(f"{text[:1].upper()}{text[1:]}.")
    return printable(f"{_name(seat, names)} {text}.")


def _brief(before: str, phrase: str) -> str:
    """Leave out of a phrase the verb or the place that the one before it has said."""
    if before.startswith("got "):
        return phrase.removeprefix("got ")
    _, _, place = before.partition(" from ")
    return phrase.removesuffix(f" to {place}")


def _name(seat: int | None, names: _Names) -> str:
    return names[seat] if seat is not None and seat in names else f"Seat {seat}"


def _zone(place: Place | None) -> str:
    name = place.zone if place else "deck"
    owned = place and place.seat is not None and name != "hand"
    return f"the {name} cards" if owned else f"the {name}"


def _spoken(cards: tuple[Card | None, ...]) -> str:
    if None in cards or len(cards) > 4:
        return "a card" if len(cards) == 1 else counted(len(cards), "card")
    return f"the {series(cards)}"
