"""A fixed list of actions, from which every move of a ruleset can be spelt."""

from collections import Counter
from collections.abc import Iterable, Iterator

from shedding import Card, Move, RulesError, Ruleset


class Actions:
    """The actions of one table, and the moves that they make."""

    def __init__(self, rules: Ruleset, players: int) -> None:
        self._suits_matter = rules.suits_matter
        self.labels = (*dict.fromkeys(self._every(rules, players)), "(wait)")
        self.wait = len(self.labels) - 1
        self._numbers = {label: number for number, label in enumerate(self.labels)}

    def options(
        self, moves: Iterable[Move], picked: Counter[int]
    ) -> dict[int, Move | None]:
        """Map each action that can come next to the move it makes, if it makes one."""
        reachable: dict[int, dict[frozenset[tuple[int, int]], Move | None]] = {}
        for move in moves:
            picks, closing = self._spell(move)
            if not picked <= picks:
                continue
            left, key = picks - picked, frozenset([*picks.items(), (closing, 0)])
            for action in left or [closing]:
                last = left.total() <= 1
                reachable.setdefault(action, {}).setdefault(key, move if last else None)
        # A move's last card makes it, unless another move could still be meant.
        return {
            action: next(iter(ways.values())) if len(ways) == 1 else None
            for action, ways in reachable.items()
        }

    def _spell(self, move: Move) -> tuple[Counter[int], int]:
        """Return the actions that pick a move's cards, and the one that closes it."""
        try:
            if move.verb == "play" and not self._suits_matter:
                whole = _set(move.cards[0], len(move.cards))
                return Counter(), self._numbers[whole]
            picks = (self._numbers[self._pick(move.verb, card)] for card in move.cards)
            closing = _closing(move.verb, bool(move.cards), move.choice)
            return Counter(picks), self._numbers[closing]
        except KeyError:
            raise RulesError(
                f"'{move}' is offered, but its MoveKind does not list that choice."
            ) from None

    def _every(self, rules: Ruleset, players: int) -> Iterator[str]:
        deck = rules.deck(players)
        for kind in rules.move_kinds(players):
            if kind.verb == "play" and not self._suits_matter:
                copies = Counter[str]()
                for card in deck:
                    copies[card.rank] += 1
                    yield _set(card, copies[card.rank])
                continue
            yield from (self._pick(kind.verb, card) for card in deck if kind.cards)
            for choice in kind.choices or [None]:
                yield _closing(kind.verb, kind.cards, choice)

    def _pick(self, verb: str, card: Card) -> str:
        return f"{verb} +{card if self._suits_matter else card.rank}"


def _set(card: Card, count: int) -> str:
    return " ".join(["play", *[card.rank] * count])


def _closing(verb: str, has_cards: bool, choice: int | str | None) -> str:
    words = [verb, "(done)" if has_cards else None, choice]
    return " ".join(str(word) for word in words if word is not None)
