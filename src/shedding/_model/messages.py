"""Words for players, and their translations."""

import contextlib
import functools
import importlib.util
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import attrs

from shedding._entry_points import entries_in
from shedding._model.errors import SheddingError
from shedding._words import counted, printable, quote, unknown

if TYPE_CHECKING:
    from gettext import GNUTranslations

#: Where a package keeps a language's compiled catalogue.
COMPILED = "locale/{language}/LC_MESSAGES/shedding.mo"
#: The context of names that come from data, such as those of zones and suits.
WORD = "word"


@attrs.frozen
class Catalogue:
    """All the translations into one language. Of two for one text, the first counts."""

    parts: tuple["GNUTranslations", ...] = ()
    #: Which of a word's forms goes with a number.
    plural: Callable[[int], int] = lambda count: int(count != 1)

    def find(self, english: str, context: str | None = None) -> str | None:
        """Return the translation of a text, if there is one."""
        key = f"{context}\x04{english}" if context else english
        for part in self.parts if english else ():
            # gettext hands back the very object that it has no translation for.
            if (found := part.gettext(key)) is not key:
                return found
        return None


ENGLISH = Catalogue()


def languages() -> tuple[str, ...]:
    """List the codes that ``language=`` takes: English, and all that are installed.

    >>> shedding.languages()
    ('en', 'fi')
    """
    return "en", *sorted({path.parents[1].name for path in _files()} - {"en"})


def catalogue(language: str) -> Catalogue:
    """Return a language's catalogue, or raise SheddingError."""
    if isinstance(language, str) and language == "en":
        return ENGLISH
    if not isinstance(language, str) or language not in languages():
        raise SheddingError(unknown("language", language, languages()))
    return _loaded(language)


@functools.cache
def _loaded(language: str) -> Catalogue:
    # English, which most programs keep to, needs neither of these.
    import gettext
    import struct

    parts = []
    for path in _files():
        if path.parents[1].name == language:
            # A damaged catalogue loses only its own words.
            damaged = OSError, ValueError, LookupError, struct.error
            with contextlib.suppress(*damaged), path.open("rb") as file:
                parts.append(gettext.GNUTranslations(file))
    return Catalogue(
        tuple(parts), getattr(parts and parts[0], "plural", ENGLISH.plural)
    )


@functools.cache
def _files() -> tuple[Path, ...]:
    pattern = COMPILED.format(language="*")
    return tuple(path for folder in _folders() for path in folder.glob(pattern))


def _folders() -> Iterator[Path]:
    entries = entries_in("shedding.locales")
    # By name the core comes first, so that no plugin changes its words.
    for entry in sorted(entries, key=lambda e: (e.value != "shedding", e.value)):
        with contextlib.suppress(ImportError, ValueError):
            if spec := importlib.util.find_spec(entry.value):
                yield from map(Path, spec.submodule_search_locations or ())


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
    translator = Translator.of(names, language)
    if not isinstance(text, str):
        raise SheddingError(f"Only text can be said, not {quote(text)}.")
    return "\n".join(map(printable, translator.say(text).split("\n")))


@attrs.frozen
class Translator:
    """A language, and what the seats are called in it."""

    catalogue: Catalogue = ENGLISH
    names: Mapping[int, str] = attrs.field(factory=dict)
    #: Whether a seat's number serves as its name, and so has a capital.
    in_story: bool = False
    #: In a story, the seat whose deeds are being told.
    subject: int | None = None

    @classmethod
    def of(cls, names: Names, language: str) -> Self:
        """Check a caller's arguments, and make their translator."""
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


_PLAIN = Translator()

_FORMS: dict[str, Callable[[Translator, Any], str]] = {
    "seat": Translator.seat,
    "seats": lambda translator, seats: translator.series(map(translator.seat, seats)),
    "suit": lambda translator, suit: translator.word(_SUITS.get(suit, suit)),
    "ranks": lambda translator, rank: translator.word(_RANKS.get(rank, f"{rank}s")),
    "cards": Translator.cards,
    "word": Translator.word,
    # A zone's name is a label in a picture, but in a deal it says where cards went.
    "dealt": lambda translator, zone: (
        translator.catalogue.find(f"dealt {zone}", WORD) or zone
    ),
    "text": Translator.say,
    "capital": lambda translator, text: translator.capital(translator.say(text)),
    "sentences": lambda translator, items: " ".join(
        f"{translator.capital(translator.say(item))}." for item in items
    ),
    "moves": lambda translator, forms: translator.series(
        [form.replace("CARDS", translator.word("CARDS")) for form in forms], "or"
    ),
    "and": Translator.series,
    "or": lambda translator, items: translator.series(items, "or"),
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
