"""A fixed list of actions, from which every move of a ruleset can be spelt."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from shedding import Card, Move, RulesError, Ruleset

_MOST_REMEMBERED = 10_000


class Spelling(NamedTuple):
    """The actions that make a move."""

    #: One for each card, sorted unless their order has a meaning.
    picks: tuple[int, ...]
    closing: int
    ordered: bool


class Actions:
    """The actions of one table."""

    def __init__(self, rules: Ruleset, players: int) -> None:
        self._faces = {card: rules.face(card) for card in rules.deck(players)}
        #: Whether a play is so many cards of a rank and no more, and so one action.
        self._whole_plays = not rules.has_combinations and all(
            face == card.rank for card, face in self._faces.items()
        )
        self.labels = (*dict.fromkeys(self._every(rules, players)), "(wait)")
        self.wait = len(self.labels) - 1
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        self._spelt: dict[object, Spelling] = {}

    def spell(self, move: Move) -> Spelling:
        key = move.verb, move.cards, move.choice, move.ordered
        spelling = self._spelt.get(key)
        if spelling is None:
            if len(self._spelt) >= _MOST_REMEMBERED:
                self._spelt.clear()
            spelling = self._spelt[key] = self._spelling(move)
        return spelling

    def pick(self, verb: str, card: Card) -> int:
        """Return the action that adds a card to a move."""
        return self._numbers[self._pick(verb, card)]

    def _spelling(self, move: Move) -> Spelling:
        try:
            if move.verb == "play" and self._whole_plays:
                whole = _set(move.cards[0], len(move.cards))
                return Spelling((), self._numbers[whole], False)
            picks = [self.pick(move.verb, card) for card in move.cards]
            closing = self._numbers[_closing(move.verb, bool(picks), move.choice)]
        except KeyError:
            raise RulesError(
                f"'{move}' is offered, but its MoveKind does not list that choice."
            ) from None
        in_order = picks if move.ordered else sorted(picks)
        return Spelling(tuple(in_order), closing, move.ordered)

    def _every(self, rules: Ruleset, players: int) -> Iterator[str]:
        deck = rules.deck(players)
        for kind in rules.move_kinds(players):
            if kind.verb == "play" and self._whole_plays:
                copies = Counter[str]()
                for card in deck:
                    copies[card.rank] += 1
                    yield _set(card, copies[card.rank])
                continue
            yield from (self._pick(kind.verb, card) for card in deck if kind.cards)
            for choice in kind.choices or [None]:
                yield _closing(kind.verb, kind.cards, choice)

    def _pick(self, verb: str, card: Card) -> str:
        return f"{verb} +{self._faces[card]}"


def _set(card: Card, count: int) -> str:
    return " ".join(["play", *[card.rank] * count])


def _closing(verb: str, has_cards: bool, choice: int | str | None) -> str:
    words = [verb, "(done)" if has_cards else None, choice]
    return " ".join(str(word) for word in words if word is not None)
