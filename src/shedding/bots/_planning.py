"""Splitting a hand into the plays that will shed it best."""

import functools
from collections import Counter
from collections.abc import Iterable

from shedding import Card, Play, Ruleset

# A hand is one number, with a field of so many bits for each face. The top bit of a
# field is a guard, which a subtraction clears if the hand lacks the cards.
_FIELD = 6
#: In a longer hand the ways to split it are too many to try.
MOST_CARDS = 20


@functools.lru_cache(64)
def _top(rules: Ruleset) -> int:
    """Return the height of the highest card in the deck."""
    return max(rules.order[c.rank] for c in rules.deck(rules.default_players)) or 1


class Plan:
    """What a hand, and each part of it, takes to shed: about one for each lead."""

    def __init__(self, rules: Ruleset, hand: tuple[Card, ...]) -> None:
        self._rules, self._held = rules, Counter(hand)
        rising = sorted(hand, key=lambda card: rules.order[card.rank])
        faces = {card: rules.face(card) for card in rising}
        fields = {face: n for n, face in enumerate(dict.fromkeys(faces.values()))}
        self._bits = {card: 1 << _FIELD * fields[faces[card]] for card in hand}
        self._guards = sum(set(self._bits.values())) << _FIELD - 1
        self._plays = {self._packed(p.cards): p for p in rules.combinations(hand)}
        #: The plays and their burdens, by the field of their lowest card.
        self._starting: dict[int, list[tuple[int, float]]] = {}
        for cards, play in self._plays.items():
            starting = self._starting.setdefault(_lowest(cards), [])
            starting.append((cards, self._of(play)))
        self._burdens = {0: 0.0}

    def covers(self, rules: Ruleset, hand: tuple[Card, ...]) -> bool:
        """Tell whether a hand is what is left of the one that was planned."""
        held = self._held
        return rules is self._rules and all(hand.count(c) <= held[c] for c in hand)

    def reading(self, cards: Iterable[Card]) -> Play | None:
        """Return the play that some cards make, if they make one."""
        return self._plays.get(self._packed(cards))

    def is_last_but_one(self, hand: Iterable[Card], play: Play) -> bool:
        """Tell whether one more play would shed all that a play leaves."""
        return self._packed(hand) - self._packed(play.cards) in self._plays

    def damage(self, hand: Iterable[Card], play: Play) -> float:
        """Count the leads that a play wastes, by breaking better ones up."""
        whole = self._packed(hand)
        left = whole - self._packed(play.cards)
        return self._of(play) + self._burden(left) - self._burden(whole)

    def _packed(self, cards: Iterable[Card]) -> int:
        return sum(map(self._bits.__getitem__, cards))

    def _of(self, play: Play) -> float:
        # A play that is high, or long, is apt to win the lead back.
        height = self._rules.order[play.cards[0].rank] / _top(self._rules)
        return 1 - 1.1 * height**3 if len(play.cards) < 4 else 0.7 - 0.6 * height**3

    def _burden(self, hand: int) -> float:
        if hand not in self._burdens:
            guards, field = self._guards, _lowest(hand)
            ways = [
                burden + self._burden(hand - cards)
                for cards, burden in self._starting.get(field, ())
                if (hand | guards) - cards & guards == guards
            ]
            # A card that is in no play is a burden of its own.
            self._burdens[hand] = (
                min(ways) if ways else 2 + self._burden(hand - (1 << _FIELD * field))
            )
        return self._burdens[hand]


def _lowest(cards: int) -> int:
    return ((cards & -cards).bit_length() - 1) // _FIELD
