"""Words for players, kept together with what they were made from."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import attrs

from shedding._model.base_error import SheddingError
from shedding._model.catalogues import ENGLISH, WORD, Catalogue, catalogue
from shedding._words import counted, printable, quote

#: What to call the seats: a name for each in order, or some of them by seat.
Names: TypeAlias = Mapping[int, str] | Sequence[str]

#: A parameter in a template: its name, and then a form or a choice of words.
FIELD = re.compile(r"\{(\w*)(?::(\w+)|([|?])([^{}]*))?\}")
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANKS = {"J": "jacks", "Q": "queens", "K": "kings", "A": "aces", "JK": "jokers"}


class Message(str):
    """English text for a player, which keeps its id and parameters.

    It serves wherever a rule gives text. A client can word the id in its own way, and
    :func:`say` translates the template and puts names in place of seats.

    :param id: A stable name for what is said.
    :param template: The words. ``{name}`` stands for a parameter, and ``{name:form}``
        words it as a ``seat``, ``seats``, a ``suit``, ``ranks``, a number of ``cards``,
        or a list joined by ``and`` or ``or``. See :doc:`/howto/languages` for more.

    >>> due = Message("due", "{who:seat} owes {n:cards}", who=1, n=2)
    >>> due, due.id, due.params
    ('seat 1 owes two cards', 'due', {'who': 1, 'n': 2})
    """

    #: The stable name for what is said.
    id: str
    #: The English words, with braces for the parameters.
    template: str
    #: The values of the parameters.
    params: Mapping[str, Any]

    def __new__(cls, id: str, template: str, /, **params: Any) -> Self:
        text = _PLAIN.fill(template, params) if params else template
        message = super().__new__(cls, text)
        message.id, message.template, message.params = id, template, params
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, str], dict[str, Any]]:
        return (self.id, self.template), dict(self.params)


def say(text: str, *, names: Names = (), language: str = "en") -> str:
    """Word a :class:`Message`, or plain English text, for the players at a table.

    Text that has no translation stays English. Control codes are escaped.

    :param names: What to call the seats. The one called ``"You"`` is spoken to.
    :param language: One of :func:`languages`.
    :raises SheddingError: if the language is unknown.

    >>> waiting = Message("waiting", "The game is waiting for {who:seats}.", who=[1])
    >>> shedding.say(waiting, names=["Aino", "Eero"])
    'The game is waiting for Eero.'
    """
    voice = Voice.of(names, language)
    if not isinstance(text, str):
        raise SheddingError(f"Only text can be said, not {quote(text)}.")
    return "\n".join(map(printable, voice.say(text).split("\n")))


@attrs.frozen
class Voice:
    """A language, and what the seats are called in it."""

    catalogue: Catalogue = ENGLISH
    names: Mapping[int, str] = attrs.field(factory=dict)
    #: Whether a seat's number serves as its name, and so has a capital.
    in_story: bool = False
    #: In a story, the seat whose deeds are being told.
    subject: int | None = None

    @classmethod
    def of(cls, names: Names, language: str) -> Self:
        """Check a caller's arguments, and make their voice."""
        if isinstance(names, str) or not isinstance(names, Mapping | Sequence):
            raise SheddingError(f"Give names in a list or by seat, not {quote(names)}.")
        given = names.items() if isinstance(names, Mapping) else enumerate(names)
        named = {
            seat: printable(quote(name) if isinstance(name, int) else str(name))
            for seat, name in given
            if name is not None and (not isinstance(name, str) or name)
        }
        return cls(catalogue(language), named)

    def say(self, text: str) -> str:
        """Word a message or plain text."""
        if isinstance(text, Message):
            template = self.catalogue.find(text.template) or text.template
            return self.fill(template, text.params)
        return self.catalogue.find(text) or text

    def word(self, name: object) -> str:
        """Translate a name that comes from data, such as that of a zone."""
        if isinstance(name, Message):
            return self.say(name)
        return self.catalogue.find(str(name), WORD) or str(name)

    def fill(self, template: str, params: Mapping[str, Any]) -> str:
        """Put parameters into a template. What they hold is never read as one."""

        def worded(field: re.Match[str]) -> str:
            name, form, sign, choices = field.groups()
            if name not in params and (name or sign != "?"):
                return field[0]
            value = params.get(name, self.subject)
            if sign:
                return self._chosen(value, sign, choices.split("|"))
            if form is None:
                return self.plain(value)
            if form.lower() not in _FORMS:
                return field[0]
            text = _FORMS[form.lower()](self, value)
            return text if form.islower() else self.capital(text)

        return FIELD.sub(worded, template)

    def plain(self, value: object) -> str:
        """Word a parameter that has no form."""
        if isinstance(value, tuple | list):
            return " ".join(map(self.plain, value))
        return self.say(value) if isinstance(value, Message) else str(value)

    def is_you(self, seat: int | None) -> bool:
        """Tell whether a seat is the one that is spoken to."""
        name = "" if seat is None else self.names.get(seat, "")
        return name.lower() in ("you", self.word("you"))

    def seat(self, seat: int) -> str:
        """Name a seat, as in the middle of a sentence."""
        if self.is_you(seat):
            return self.word("you")
        title = self.word("Seat" if self.in_story else "seat")
        return self.names.get(seat) or f"{title} {seat}"

    def series(self, items: Iterable[object], last: str = "and") -> str:
        """Join items as in ``a, b and c``."""
        *head, tail = [self.plain(item) for item in items] or [self.word("none")]
        return f"{', '.join(head)} {self.word(last)} {tail}" if head else tail

    def capital(self, text: str) -> str:
        """Begin a text with a capital, unless it begins with a player's own name."""
        own = (name for seat, name in self.names.items() if not self.is_you(seat))
        if any(re.match(rf"{re.escape(name)}(?!\w)", text) for name in own):
            return text
        return text[:1].upper() + text[1:]

    def cards(self, count: int) -> str:
        """Count cards."""
        template = self.catalogue.find("{count} cards", WORD)
        if template is None:
            return counted(count, "card")
        return self.fill(template, {"count": count})

    def _chosen(self, value: Any, sign: str, choices: list[str]) -> str:
        if sign == "?":
            place = 0 if self.is_you(value) else 1
            shown = self.names.get(value, str(value))
        elif isinstance(value, tuple | list):
            place, shown = self.catalogue.plural(len(value)), self.series(value)
        else:
            count = int(value) if str(value).isdecimal() else 2
            place, shown = self.catalogue.plural(count), self.plain(value)
        return choices[min(place, len(choices) - 1)].replace("#", shown)


_PLAIN = Voice()

_FORMS: dict[str, Callable[[Voice, Any], str]] = {
    "seat": Voice.seat,
    "seats": lambda voice, seats: voice.series(map(voice.seat, seats)),
    "suit": lambda voice, suit: voice.word(_SUITS.get(suit, suit)),
    "ranks": lambda voice, rank: voice.word(_RANKS.get(rank, f"{rank}s")),
    "cards": Voice.cards,
    "word": Voice.word,
    # A zone's name is a label in a picture, but in a deal it says where cards went.
    "dealt": lambda voice, zone: voice.catalogue.find(f"dealt {zone}", WORD) or zone,
    "text": Voice.say,
    "capital": lambda voice, text: voice.capital(voice.say(text)),
    "sentences": lambda voice, items: " ".join(
        f"{voice.capital(voice.say(item))}." for item in items
    ),
    "moves": lambda voice, forms: voice.series(
        [form.replace("CARDS", voice.word("CARDS")) for form in forms], "or"
    ),
    "and": Voice.series,
    "or": lambda voice, items: voice.series(items, "or"),
}


def id_of(text: str, otherwise: str) -> str:
    """Return a message's id. Plain text has none of its own."""
    return text.id if isinstance(text, Message) else otherwise


def params_of(text: str) -> dict[str, Any]:
    """Return a message's parameters as data ready for JSON. Plain text has none."""
    params = text.params if isinstance(text, Message) else {}
    return {name: _as_data(value) for name, value in params.items()}


def _as_data(value: object) -> object:
    if isinstance(value, Message):
        return {"id": value.id, "params": params_of(value)}
    if isinstance(value, tuple | list):
        return [_as_data(item) for item in value]
    return value if value is None or isinstance(value, int) else str(value)
