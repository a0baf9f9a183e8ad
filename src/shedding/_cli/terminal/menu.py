"""The short list of moves that a person picks from."""

from shedding import Move, View
from shedding.bots._greedy import worths

_SETS_SHOWN = 5


def menu(view: View) -> dict[str, Move]:
    """Label the moves to show. Where suits do not matter, a label leaves them out."""
    rules, entries = view.rules, dict[str, Move]()

    def worth(move: Move) -> int:
        return sum(worths(rules)[card.rank] for card in move.cards)

    def place(move: Move) -> tuple[int, int]:
        if move.verb != "play":
            return len(rules.order), 0
        return rules.order[move.cards[0].rank], len(move.cards)

    for move in sorted(view.legal_moves(), key=place):
        entries.setdefault(label(view, move), move)
    # A choice of several cards, as in a swap, has too many answers to list them all.
    sets = [k for k, m in entries.items() if m.verb != "play" and len(m.cards) > 1]
    best = sorted(sets, key=lambda key: -worth(entries[key]))[:_SETS_SHOWN]
    return {
        key: entries[key] for key in [*(k for k in entries if k not in sets), *best]
    }


def label(view: View, move: Move) -> str:
    """Write a move as the menu has it."""
    if view.rules.suits_matter:
        return str(move)
    closing = [] if move.choice is None else [str(move.choice)]
    return " ".join([move.verb, *(card.rank for card in move.cards), *closing])
