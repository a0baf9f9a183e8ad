"""Ranks, suits and cards, and their text."""

import enum
import functools
import operator
import re
import unicodedata
from collections.abc import Iterable
from typing import NoReturn, Self, TypeAlias

import attrs

from shedding._model.checks import MAX_CARD_TEXT
from shedding._model.errors import NotationError
from shedding._words import quote, series


class Rank(enum.StrEnum):
    """A card's rank. It equals its text, such as ``"7"``, and not the number.

    Only a ruleset's ``order`` says which is higher, so ``<`` is a ``TypeError``.

    >>> Rank("q"), Rank(7), Rank.TEN == "10"
    (Rank.QUEEN, Rank.SEVEN, True)
    """

    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"
    JOKER = "JK"

    def __repr__(self) -> str:
        return f"Rank.{self.name}"

    def __lt__(self, other: object) -> NoReturn:
        # As text, "10" would be below "9", and "A" below "K".
        raise TypeError("Ranks have no order of their own. Compare order[rank].")

    __le__ = __gt__ = __ge__ = __lt__

    @classmethod
    def _missing_(cls, value: object) -> Self:
        text = str(value).strip().upper() if isinstance(value, str | int) else ""
        for rank in cls:
            if text in (rank.value, rank.name) or (text, rank.value) == ("T", "10"):
                return rank
        raise _NoSuchMember(f"{quote(value)} is not a rank. Use {series(cls, 'or')}.")


class Suit(enum.StrEnum):
    """A card's suit. It equals its letter.

    >>> Suit("♥"), Suit("spades"), Suit.CLUBS == "C"
    (Suit.HEARTS, Suit.SPADES, True)
    """

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __repr__(self) -> str:
        return f"Suit.{self.name}"

    @property
    def symbol(self) -> str:
        """The suit's sign, such as ``♥``."""
        return "♣♦♥♠"["CDHS".index(self)]

    @classmethod
    def _missing_(cls, value: object) -> Self:
        text = tidy(value).strip().upper() if isinstance(value, str) else ""
        for suit in cls:
            if text in (suit.value, suit.name, suit.name[:-1]):
                return suit
        raise _NoSuchMember(f"{quote(value)} is not a suit. Use {series(cls, 'or')}.")


class _NoSuchMember(NotationError, ValueError):
    """An enum lets only a ValueError through from a failed look-up."""


@functools.total_ordering
@attrs.frozen(init=False, repr=False, eq=False)
class Card:
    """A playing card, made from its text or from a rank and a suit.

    Twin cards from two decks are the same value. Cards sort by face, 2 to A.

    :raises NotationError: if there is no such card.

    >>> Card("t♥"), Card(Rank.QUEEN, Suit.SPADES), Card("joker")
    (Card('10H'), Card('QS'), Card('JK'))
    """

    #: The rank.
    rank: Rank
    #: The suit; a joker has none.
    suit: Suit | None
    _index: int

    # There is one object for each card, so equality and hashing run at C speed.
    def __new__(cls, rank: str | int, suit: str | None = None) -> "Card":
        if suit is not None:
            rank = Rank(rank) + Suit(suit)  # type: ignore[arg-type]
        found = parse_cards(rank)  # type: ignore[arg-type]
        if len(found) != 1:
            _refuse(rank)
        return found[0]

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __str__(self) -> str:
        return self.rank + (self.suit or "")

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._index < other._index


Cards: TypeAlias = tuple[Card, ...]

#: The sort key of a card, faster than ``Card.__lt__``.
face_order = operator.attrgetter("_index")


def _mint(index: int, rank: Rank, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    for name, value in ("rank", rank), ("suit", suit), ("_index", index):
        object.__setattr__(card, name, value)
    return card


_FACES = [(rank, suit) for rank in Rank if rank != Rank.JOKER for suit in Suit]

#: The 52 cards of an ordinary deck.
STANDARD_DECK: Cards = tuple(_mint(i, *face) for i, face in enumerate(_FACES))

_BY_TEXT = {str(card): card for card in STANDARD_DECK}
_BY_TEXT |= {f"T{suit}": _BY_TEXT[f"10{suit}"] for suit in Suit}
_BY_TEXT |= dict.fromkeys(["JK", "JOKER"], _mint(len(_FACES), Rank.JOKER, None))

# Phones add a variation selector to a suit sign, and editors a byte-order mark.
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤,", "CDHSCDHS ", "\ufe0e\ufe0f\ufeff\u200b")
_SPLIT_CARD = re.compile(r"\b(10|[2-9TJQKA])\s+([CDHS])\b", re.IGNORECASE)


def tidy(text: str) -> str:
    """Undo the ways in which people's typing of cards differs from ours."""
    return _SPLIT_CARD.sub(
        r"\1\2", unicodedata.normalize("NFKC", text).translate(_SIGNS)
    )


def is_card(word: str) -> bool:
    """Tell whether a tidied word names a card."""
    return word.upper() in _BY_TEXT


def parse_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Read cards from one string, or from a list of cards or strings.

    :raises NotationError: if something is not a card.

    >>> parse_cards("7c, 10♥  TS")
    (Card('7C'), Card('10H'), Card('10S'))
    """
    if isinstance(cards, str):
        if len(cards) > MAX_CARD_TEXT:
            raise NotationError(f"Card text is limited to {MAX_CARD_TEXT} characters.")
        words = tidy(cards).split()
        return tuple([_BY_TEXT.get(word.upper()) or _refuse(word) for word in words])
    try:
        items = iter(cards)
    except TypeError:
        _refuse(cards)
    return tuple([item if type(item) is Card else _one(item) for item in items])


def _one(item: object) -> Card:
    return Card(item) if isinstance(item, str) else _refuse(item)


def _refuse(text: object) -> NoReturn:
    raise NotationError(
        f"{quote(text)} is not a card. Write a rank and a suit, such as 7C or 10H."
    )


def cards_text(cards: Iterable[Card | None]) -> str:
    """Write cards as text, a hidden one as ``??``."""
    return " ".join([str(card or "??") for card in cards])


def card_names(cards: Iterable[Card | None]) -> list[str | None]:
    """Write cards for JSON, a hidden one as ``None``."""
    return [None if card is None else str(card) for card in cards]


def without(held: Cards, cards: Cards) -> Cards:
    """Remove the first copy of each card. Raise ValueError if one is missing."""
    rest = list(held)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
