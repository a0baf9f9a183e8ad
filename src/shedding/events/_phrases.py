"""The pieces that a story's sentences are made of."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from shedding._model.cards import Card, MaybeCards, Suit
from shedding._model.messages import Message, Voice
from shedding._model.zones import Place
from shedding._words import printable

_MOST_NAMED = 4


class Deed(NamedTuple):
    """What one seat did, or with no seat, what happened."""

    seat: int | None
    words: str


def sentences(deeds: Iterable[Deed], voice: Voice) -> str:
    """Make a sentence of each seat's deeds in a row."""
    written = []
    for seat, group in itertools.groupby(deeds, lambda deed: deed.seat):
        teller = attrs.evolve(voice, in_story=True, subject=seat)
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
