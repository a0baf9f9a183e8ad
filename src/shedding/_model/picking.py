"""Taking, grouping and choosing among cards."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from shedding._model.cards import Card, Cards

K = TypeVar("K")


def without(held: Cards, cards: Cards) -> Cards:
    """Remove the first copy of each card. Raise ValueError if one is missing."""
    rest = list(held)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


def grouped(cards: Iterable[Card], key: Callable[[Card], K]) -> dict[K, Cards]:
    """Sort cards into groups, each in the order in which its cards came."""
    groups: dict[K, Cards] = {}
    for card in cards:
        name = key(card)
        groups[name] = groups[name] + (card,) if name in groups else (card,)
    return groups


def choices(cards: Cards, size: int) -> Iterable[Cards]:
    """List each different choice of so many of some sorted cards, in order."""
    if len(set(cards)) == len(cards):
        return itertools.combinations(cards, size)
    return _choices_with_twins(cards, size)


def _choices_with_twins(cards: Cards, size: int) -> Iterator[Cards]:
    if size == 0:
        yield ()
        return
    for index in range(len(cards) - size + 1):
        if index == 0 or cards[index] is not cards[index - 1]:
            for rest in _choices_with_twins(cards[index + 1 :], size - 1):
                yield cards[index], *rest
