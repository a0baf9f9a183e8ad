"""Moves and their text."""

import functools
import itertools
import re
from collections.abc import Iterable

import attrs

from shedding._model.cards import (
    Card,
    Rank,
    Suit,
    face_order,
    is_card,
    parse_cards,
    tidy,
)
from shedding._model.checks import MAX_CARDS, MAX_MOVE_TEXT, whole_number
from shedding._model.errors import NotationError
from shedding._words import quote

_WORD = re.compile(r"[a-z][a-z-]{0,39}")
_NUMBER = re.compile(r"[0-9]{1,9}")


@functools.lru_cache(256)
def _is_word(text: str) -> bool:
    return bool(_WORD.fullmatch(text)) and not is_card(text)


def _word(text: str) -> str:
    if isinstance(text, str) and _is_word(text):
        return text
    raise NotationError(
        f"{quote(text)} is not a word of a move. Use lower-case letters and hyphens."
    )


def _sorted_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    return tuple(sorted(parse_cards(cards), key=face_order))


def _choice(choice: int | str | None) -> int | str | None:
    if choice is None or (type(choice) is int and 0 <= choice < 10**9):
        return choice
    if isinstance(choice, Rank | Suit):
        return choice.name.lower()
    return _word(choice)  # type: ignore[arg-type]


@attrs.frozen(repr=False, weakref_slot=False)
class Move:
    """A move: a verb, then any cards, then perhaps a number or a word.

    Every kind of move has this shape, so a plugin's moves get their text, and
    their place in saves, for free.

    :raises NotationError: if a part could not be written as text and read back.

    >>> Move("play", "7H 7C") == Move.parse("Play 7♣, 7h")
    True
    >>> str(Move("flip", choice=2))
    'flip 2'
    """

    #: The first word, such as ``"play"``. A word is lower-case letters and hyphens.
    verb: str = attrs.field(converter=_word)
    #: The cards that the move names, sorted.
    cards: tuple[Card, ...] = attrs.field(default=(), converter=_sorted_cards)
    #: A closing number or word, as in ``flip 2`` or ``suit hearts``. A rank or a suit
    #: becomes its name, which ``Rank`` or ``Suit`` reads back.
    choice: int | str | None = attrs.field(default=None, converter=_choice)

    @classmethod
    def combinations(
        cls, verb: str, cards: str | Iterable[Card | str], size: int
    ) -> list["Move"]:
        """List a move for each distinct set of so many of some cards.

        >>> Move.combinations("give", "7C 7C KS", 2)
        [<Move give 7C 7C>, <Move give 7C KS>]
        """
        whole, moves = cls(verb, cards), []
        size = whole_number(size, "The size", 0, MAX_CARDS, NotationError)
        for chosen in dict.fromkeys(itertools.combinations(whole.cards, size)):
            move = object.__new__(cls)  # Its parts are checked and sorted already.
            _set_verb(move, verb)
            _set_cards(move, chosen)
            _set_choice(move, None)
            moves.append(move)
        return moves

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move.

        :raises NotationError: if the text does not have the shape of a move.
        """
        if not isinstance(text, str):
            raise NotationError(f"A move is a Move or text, not {quote(text)}.")
        if len(text) > MAX_MOVE_TEXT:
            raise NotationError(f"Move text is limited to {MAX_MOVE_TEXT} characters.")
        verb, *words = tidy(text).lower().split() or [""]
        if not _is_word(verb):
            raise NotationError(
                f"{quote(text)} is not a move. Start with a verb, as in 'play 7C'."
            )
        choice: int | str | None = None
        if words and _NUMBER.fullmatch(words[-1]):
            choice = int(words.pop())
        elif words and _is_word(words[-1]):
            choice = words.pop()
        return cls(verb, " ".join(words).upper(), choice)

    def __str__(self) -> str:
        closing = () if self.choice is None else (self.choice,)
        return " ".join(map(str, (self.verb, *self.cards, *closing)))

    def __repr__(self) -> str:
        return f"<Move {self}>"


_set_verb, _set_cards, _set_choice = (
    getattr(Move, name).__set__ for name in ("verb", "cards", "choice")
)


def _choices(choices: Iterable[int | str]) -> tuple[int | str, ...]:
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise NotationError(f"choices takes a list, not {quote(choices)}.")
    return tuple(c for c in map(_choice, choices) if c is not None)


@attrs.frozen
class MoveKind:
    """One form of move that a rule adds to a game.

    >>> str(MoveKind("give", "Give a card away.", cards=True, phase="exchange"))
    'give CARDS'
    """

    #: The move's first word.
    verb: str = attrs.field(converter=_word)
    #: What the move does, for the rule sheet and for refusals.
    help: str
    #: Whether the move names cards.
    cards: bool = attrs.field(default=False, kw_only=True)
    #: Every number or word that may close the move.
    choices: tuple[int | str, ...] = attrs.field(
        default=(), converter=_choices, kw_only=True
    )
    #: The :class:`~shedding.effects.Ask` that it answers; ``None`` on an ordinary turn.
    phase: str | None = attrs.field(default=None, kw_only=True)

    def __str__(self) -> str:
        numbered = all(isinstance(choice, int) for choice in self.choices)
        closing = "N" if numbered else "|".join(map(str, self.choices))
        parts = [self.verb, self.cards and "CARDS", self.choices and closing]
        return " ".join(str(part) for part in parts if part)


#: The one kind of move that every game has.
PLAY = MoveKind("play", "Put cards of one rank on the pile.", cards=True)

#: How a resignation stands in a game's history. It is never a legal move.
RESIGN = Move("resign")

#: Verbs of the notation, which can be read even in a game that lacks them.
COMMON_VERBS = frozenset({"play", "keep", "up", "pickup", "draw", "flip"})
