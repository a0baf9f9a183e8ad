"""Words for players, kept together with what they were made from."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Self

from shedding._words import counted, series

_FIELD = re.compile(r"\{(\w+)(?::(\w+))?\}")
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANKS = {"J": "jacks", "Q": "queens", "K": "kings", "A": "aces", "JK": "jokers"}


class Message(str):
    """English text for a player, which keeps its id and parameters.

    It serves wherever a rule gives text. A client can word the id in its own way, and
    the library can translate the template and put names in place of seats.

    :param id: A stable name for what is said.
    :param template: The words. ``{name}`` stands for a parameter, and ``{name:form}``
        words it as a ``seat``, ``seats``, a ``suit``, ``ranks``, a number of ``cards``,
        or a list joined by ``and`` or ``or``.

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
        def worded(field: re.Match[str]) -> str:
            name, form = field.groups()
            return (
                _FORMS[form](params[name])
                if name in params and form in _FORMS
                else field[0]
            )

        message = super().__new__(cls, _FIELD.sub(worded, template))
        message.id, message.template, message.params = id, template, params
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, str], dict[str, Any]]:
        return (self.id, self.template), dict(self.params)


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


def _plain(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


_FORMS: dict[str | None, Callable[[Any], str]] = {
    None: _plain,
    "seat": lambda seat: f"seat {seat}",
    "seats": lambda seats: series(f"seat {seat}" for seat in seats),
    "suit": lambda suit: _SUITS.get(suit, suit),
    "ranks": lambda rank: _RANKS.get(rank, f"{rank}s"),
    "cards": lambda count: counted(count, "card"),
    "capital": _capital,
    "sentences": lambda items: " ".join(f"{_capital(item)}." for item in items),
    "and": series,
    "or": lambda items: series(items, "or"),
}
