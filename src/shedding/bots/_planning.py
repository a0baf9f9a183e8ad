"""Splitting a hand into the plays that will shed it best."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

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


class Planned(NamedTuple):
    """A play that a hand could make."""

    #: Its cards, packed.
    cards: int
    #: What it takes to shed: about one, for a lead, and less if it wins the lead back.
    burden: float
    play: Play


class Plan:
    """What a hand, and each part of it, takes to shed."""

    def __init__(self, rules: Ruleset, hand: tuple[Card, ...]) -> None:
        self._rules, order = rules, rules.order
        rising = sorted(hand, key=lambda card: order[card.rank])
        faces = {card: rules.face(card) for card in rising}
        fields = {face: n for n, face in enumerate(dict.fromkeys(faces.values()))}
        self._bits = {card: 1 << _FIELD * fields[faces[card]] for card in hand}
        self._guards = sum(set(self._bits.values())) << _FIELD - 1
        self._whole = self._hand = self._packed(hand)
        self._plays: dict[int, Planned] = {}
        #: The same plays, by the field of their lowest card.
        self._starting: list[list[Planned]] = [[] for _ in fields]
        top = _top(rules)
        for play in rules.combinations(hand):
            cards, power = (
                self._packed(play.cards),
                (order[play.cards[0].rank] / top) ** 3,
            )
            burden = 1 - 1.1 * power if len(play.cards) < 4 else 0.7 - 0.6 * power
            self._plays[cards] = Planned(cards, burden, play)
        for planned in self._plays.values():
            self._starting[_lowest(planned.cards)].append(planned)
        self._burdens = {0: 0.0}

    def follow(self, rules: Ruleset, hand: tuple[Card, ...]) -> bool:
        """Take up what is left of the planned hand. Tell whether it is that."""
        if rules is not self._rules or not self._bits.keys() >= set(hand):
            return False
        self._hand, guards = self._packed(hand), self._guards
        return (self._whole | guards) - self._hand & guards == guards

    def reading(self, cards: Iterable[Card]) -> Planned | None:
        """Return the play that some cards make, if they make one."""
        return self._plays.get(self._packed(cards))

    def is_last_but_one(self, planned: Planned) -> bool:
        """Tell whether one more play would shed all that a play leaves."""
        return self._hand - planned.cards in self._plays

    def damage(self, planned: Planned) -> float:
        """Count the leads that a play wastes, by breaking better ones up."""
        left = self._hand - planned.cards
        return planned.burden + self._burden(left) - self._burden(self._hand)

    def _packed(self, cards: Iterable[Card]) -> int:
        return sum(map(self._bits.__getitem__, cards))

    def _burden(self, hand: int) -> float:
        known = self._burdens
        if hand not in known:
            guards, field, least = self._guards, _lowest(hand), None
            guarded = hand | guards
            for cards, burden, _ in self._starting[field]:
                if guarded - cards & guards == guards:
                    left = hand - cards
                    burden += known[left] if left in known else self._burden(left)
                    if least is None or burden < least:
                        least = burden
            if least is None:  # A card that is in no play is a burden of its own.
                least = 2 + self._burden(hand - (1 << _FIELD * field))
            known[hand] = least
        return known[hand]


def _lowest(cards: int) -> int:
    return ((cards & -cards).bit_length() - 1) // _FIELD
