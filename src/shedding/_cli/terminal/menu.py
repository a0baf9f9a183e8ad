"""The numbered list of moves that a person picks from."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from shedding import Move, NotationError, View
from shedding._cli.terminal import options
from shedding._cli.terminal.spelling import Spelling
from shedding.bots._trying import worths

_MOVES_SHOWN = 24
_CHOICES_SHOWN = 5


class Menu(NamedTuple):
    """Moves by their keys."""

    #: Those to show.
    shown: dict[str, Move]
    #: Those that are only counted, until the person asks for them.
    more: dict[str, Move]


def menu(view: View, spelling: Spelling, moves: Iterable[Move]) -> Menu:
    """Put some of the person's moves in order, and number them."""
    order, worth = view.rules.order, worths(view.rules)

    def place(move: Move) -> tuple[bool, int, list[int]]:
        if move.verb != "play":
            return True, 0, []
        return False, len(move.cards), sorted(order[c.rank] for c in move.cards)

    ordered = sorted(moves, key=place)
    choices = [move for move in ordered if _is_choice(move)]
    others = [move for move in ordered if not _is_choice(move)]
    choices.sort(key=lambda move: -sum(worth[card.rank] for card in move.cards))
    kept = _varied(others)
    shown = [move for move in others if move in kept] + choices[:_CHOICES_SHOWN]
    more = [move for move in others if move not in kept] + choices[_CHOICES_SHOWN:]
    keyed = list(_keyed(view, spelling, shown + more).items())
    return Menu(dict(keyed[: len(shown)]), dict(keyed[len(shown) :]))


def _is_choice(move: Move) -> bool:
    """Tell a free choice of several cards, as in a swap, which has many answers."""
    return move.verb != "play" and len(move.cards) > 1 and not move.ordered


def _varied(moves: Sequence[Move]) -> set[Move]:
    """Pick those to show, taking from each verb and number of cards in turn."""
    groups: dict[tuple[str, int], list[Move]] = {}
    for move in moves:
        groups.setdefault((move.verb, len(move.cards)), []).append(move)
    in_turn = itertools.chain(*itertools.zip_longest(*groups.values()))
    return set(itertools.islice(filter(None, in_turn), _MOVES_SHOWN))


def _keyed(view: View, spelling: Spelling, moves: Sequence[Move]) -> dict[str, Move]:
    """Number moves, passing over each number that could be typed for something else."""
    kinds, verbs = (
        options.open_kinds(view),
        {move.verb for move in moves if move.choice},
    )
    closing = {choice for k in kinds if k.verb in verbs for choice in k.choices}
    held = options.held(view) if any(kind.cards for kind in kinds) else []

    def names_cards(number: int) -> bool:
        try:
            meanings = Counter(spelling.read([str(number)], held))
        except NotationError:
            return False
        # Different ranks run together are a play only from three up.
        if len(meanings) > 1 and meanings.total() < 3:
            return False
        return all(sum(c in m for c in held) >= n for m, n in meanings.items())

    numbers, keyed = itertools.count(1), dict[str, Move]()
    for move in moves:
        for number in numbers:
            if number == move.choice or not (number in closing or names_cards(number)):
                keyed[str(number)] = move
                break
    return keyed
