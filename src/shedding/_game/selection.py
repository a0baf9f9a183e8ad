"""Finding the legal moves that some clicked cards make, or could still make."""

from collections import Counter
from typing import Any

import attrs

from shedding._model.cards import Card, Cards, card_names
from shedding._model.listing import Listing, Offer, SuitVariants, parts_of
from shedding._model.moves import Move


@attrs.frozen
class Selection:
    """What a seat can do with some chosen cards, as :meth:`View.selection` tells it."""

    #: The chosen cards, in the order in which they were given.
    cards: tuple[Card, ...]
    #: The legal moves of exactly those cards. Where the order of the cards matters,
    #: the move that has them in the given order comes first.
    moves: tuple[Move, ...]
    #: The cards that can join them on the way to a legal move, each listed once. A
    #: chosen card is among them only if another copy of it can join.
    addable: tuple[Card, ...]

    def to_dict(self) -> dict[str, Any]:
        """Return the selection as data ready for JSON."""
        return {
            "cards": card_names(self.cards),
            "moves": [move.to_dict() for move in self.moves],
            "addable": card_names(self.addable),
        }


def select(listing: Listing, cards: Cards) -> Selection:
    """Match some cards against a listing, without spelling out its lazy parts."""
    moves: list[Move] = []
    addable: set[Card] = set()
    for part in parts_of(listing):
        if isinstance(part, Move):
            found, more = _match_move(part, cards)
        elif isinstance(part, Offer):
            found, more = _match_offer(part, cards)
        else:
            found, more = _match_lookalikes(part, cards)
        moves += found
        addable.update(more)

    def unlike_clicks(move: Move) -> tuple[bool, bool]:
        # A game may list only one order of the cards between the first and the last.
        same_ends = (move.cards[:1], move.cards[-1:]) == (cards[:1], cards[-1:])
        return move.ordered and not same_ends, move.ordered and move.cards != cards

    moves.sort(key=unlike_clicks)
    return Selection(cards, tuple(dict.fromkeys(moves)), tuple(sorted(addable)))


# Each of these returns the moves of exactly the cards, and the cards that can join.


def _match_move(move: Move, cards: Cards) -> tuple[list[Move], list[Card]]:
    rest = _left_over(move.cards, cards)
    if rest is None:
        return [], []
    return ([], rest) if rest else ([move], [])


def _match_offer(offer: Offer, cards: Cards) -> tuple[list[Move], list[Card]]:
    rest = _left_over(offer.cards, cards)
    if rest is None:
        return [], []
    is_whole = len(cards) in offer.sizes
    has_room = any(size > len(cards) for size in offer.sizes)
    moves = [Move(offer.verb, cards, offer.choice)] if is_whole else []
    return moves, rest if has_room else []


def _match_lookalikes(
    part: SuitVariants, cards: Cards
) -> tuple[list[Move], list[Card]]:
    rest = _left_over(part.held, cards)
    if rest is None:
        return [], []
    faces = part.faces
    wanted, chosen = Counter(faces.of(part.move.cards)), Counter(faces.of(cards))
    if chosen == wanted:
        return [Move(part.move.verb, cards, part.move.choice)], []
    if not chosen <= wanted:
        return [], []
    missing = wanted - chosen
    return [], [card for card in rest if faces.face(card) in missing]


def _left_over(available: Cards, cards: Cards) -> list[Card] | None:
    """Take some cards from those available, or return ``None`` if one is missing."""
    rest = list(available)
    for card in cards:
        if card not in rest:
            return None
        rest.remove(card)
    return rest
