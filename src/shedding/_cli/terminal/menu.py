"""The numbered list of moves that a person picks from."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from shedding import Move, View
from shedding._cli.terminal.reading import held_cards, open_kinds
from shedding._cli.terminal.vocabulary import Vocabulary, rank_named

_MAX_MOVES = 24
_MAX_SELECTIONS = 5


def arrange(view: View, moves: Iterable[Move]) -> tuple[list[Move], list[Move]]:
    """Order moves, and part those to show from those that wait for ``more``."""
    order, wild = view.rules.order, view.rules.wild_ranks

    def low_plays_first(move: Move) -> tuple[bool, int, list[int]]:
        if move.verb != "play":
            return True, 0, []
        return False, len(move.cards), sorted(order[card.rank] for card in move.cards)

    def worth(move: Move) -> int:
        return sum(order[c.rank] + len(order) * (c.rank in wild) for c in move.cards)

    moves = sorted(moves, key=low_plays_first)
    selections = sorted(filter(_is_selection, moves), key=worth, reverse=True)
    others = [move for move in moves if not _is_selection(move)]
    kept = _some_of_each_kind(others)
    shown = [move for move in others if move in kept] + selections[:_MAX_SELECTIONS]
    more = [move for move in others if move not in kept] + selections[_MAX_SELECTIONS:]
    return shown, more


def true_claims(view: View) -> Iterator[Move]:
    """Pick out of the offers the moves whose choice is the real rank of their cards."""
    for offer in view.offers:
        cards = [card for card in offer.cards if card.rank == rank_named(offer.choice)]
        for size in offer.sizes:
            if size <= len(cards):
                yield Move(offer.verb, cards[:size], offer.choice)


def _is_selection(move: Move) -> bool:
    """Tell a free choice of several cards, as in a swap, which has many answers."""
    return move.verb != "play" and len(move.cards) > 1 and not move.ordered


def _some_of_each_kind(moves: Sequence[Move]) -> set[Move]:
    """Pick the moves to show, taking from each verb and number of cards in turn."""
    groups: dict[tuple[str, int], list[Move]] = {}
    for move in moves:
        groups.setdefault((move.verb, len(move.cards)), []).append(move)
    in_turn = itertools.chain(*itertools.zip_longest(*groups.values()))
    return set(itertools.islice(filter(None, in_turn), _MAX_MOVES))


def numbered(view: View, vocabulary: Vocabulary, moves: list[Move]) -> dict[str, Move]:
    """Number moves, passing over each number that could be typed for something else."""
    kinds = open_kinds(view)
    verbs = {move.verb for move in moves if move.choice is not None and not move.cards}
    choices = {c for kind in kinds if kind.verb in verbs for c in kind.choices}
    held = held_cards(view) if any(kind.cards for kind in kinds) else []

    def names_held_cards(number: int) -> bool:
        patterns = Counter(vocabulary.patterns(str(number), held))
        # Two different ranks, as in 34, make no play.
        if not patterns or len(patterns) == patterns.total() == 2:
            return False
        return all(
            sum(card in pattern for card in held) >= count
            for pattern, count in patterns.items()
        )

    numbers = itertools.count(1)
    menu = {}
    for move in moves:
        for number in numbers:
            is_own = number == move.choice and not move.cards  # As 2 is for 'bid 2'.
            if is_own or not (number in choices or names_held_cards(number)):
                menu[str(number)] = move
                break
    return menu
