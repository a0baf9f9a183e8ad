"""The bot that plays as a sensible beginner does."""

import functools
import random
from collections.abc import Iterable, Sequence

import attrs

from shedding import Move, Rank, Ruleset, View
from shedding.bots._base import SeededBot

_GIVING_UP = ("pickup", "pass")


@functools.lru_cache(64)
def worths(rules: Ruleset) -> dict[Rank, int]:
    """Rate how good each rank is to hold: wild ones best, then from high to low."""
    order, wild = rules.order, rules.wild_ranks
    return {rank: order[rank] + len(order) * (rank in wild) for rank in order}


def cost(rules: Ruleset, move: Move) -> float:
    """Rate a move at a glance. The lower, the sooner it should be made."""
    if move.verb != "play":
        return 200 if move.verb in _GIVING_UP else 100
    rank, count = move.cards[0].rank, len(move.cards)
    # Wild cards are spent one at a time, and others all at once.
    return worths(rules)[rank] + (count if rank in rules.wild_ranks else -count) / 100


def preferences(view: View, moves: Sequence[Move], rng: random.Random) -> list[Move]:
    """Sort moves from the most promising to the least."""
    costs = {move: cost(view.rules, move) for move in moves}
    cheapest = min(costs.values())
    tied = [move for move in moves if costs[move] == cheapest]
    rng.shuffle(tied)
    if len(tied) > 1 and tied[0].verb != "play" and any(move.cards for move in tied):
        tied = _by_cards_kept(view, tied, rng)
    elif view.rules.suits_matter:
        tied.sort(key=lambda move: -_suit_length(view, move))
    return tied + sorted(
        (move for move in moves if costs[move] > cheapest), key=costs.__getitem__
    )


def _by_cards_kept(view: View, moves: Iterable[Move], rng: random.Random) -> list[Move]:
    """Try each move, and favour good cards kept: above all, those kept for later."""
    game, worth = view.sample(rng.getrandbits(64)), worths(view.rules)
    seen = [z.name for z in view.rules.zones if not z.shared and z.seen_by != "nobody"]

    # What is worked out here, the copies share.
    own = {move: move for move in game.view(view.seat).legal_moves()}

    def kept(move: Move) -> int:
        trial = game.copy()
        trial.play(own.get(move, move), view.seat)
        held = trial.view(view.seat)
        return sum(
            worth[card.rank] * (1 if zone == "hand" else 2)
            for zone in seen
            for card in held.known(zone)
        )

    return sorted(moves, key=kept, reverse=True)


def _suit_length(view: View, move: Move) -> int:
    """Count the plain cards in hand of the suit that a move plays or names."""
    return sum(
        card.suit == move.cards[0].suit
        if move.cards
        else card.suit.name.lower() == move.choice
        for card in view.hand
        if card.suit and card.rank not in view.rules.wild_ranks
    )


@attrs.frozen
class Greedy(SeededBot):
    """Sheds its lowest cards, keeps wild ones for last, and swaps good ones face up.

    It learns the order of the cards, and which are wild, from the ruleset.

    >>> game = position("mukava", "2C 6D 6H KS", "5S", pile="4H")
    >>> bots.Greedy()(game.view(0))
    <Move play 6D 6H>
    """

    def _choose(self, view: View, moves: Sequence[Move]) -> Move:
        # Bots that always do the same can pass a few cards round for ever.
        if view.move_number > 50 * view.players and self._rng.random() < 0.1:
            moves = [move for move in moves if move.verb == "play"] or moves
            return self._rng.choice(moves)
        return preferences(view, moves, self._rng)[0]
