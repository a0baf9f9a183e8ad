"""Judging a move that no rule has advised on, by making it in a sampled game."""

import functools

from shedding import Game, Move, Ruleset, View


@functools.lru_cache(64)
def worths(rules: Ruleset) -> dict[str, int]:
    """Rate how good each rank is to hold: wild ones best, then from high to low."""
    order, wild = rules.order, rules.wild_ranks
    return {rank: order[rank] + len(order) * (rank in wild) for rank in order}


def holdings(view: View) -> list[int]:
    """Count the cards that each seat has yet to shed."""
    zones = [zone.name for zone in view.rules.zones if not zone.shared]
    return [
        sum(len(view.cards(z, seat)) for z in zones) for seat in range(view.players)
    ]


def gain(view: View, sample: Game, move: Move) -> float:
    """Say about how many cards nearer to winning a move brings its seat."""
    trial = sample.copy()
    trial.play(move, view.seat)
    after = trial.view(view.seat)
    winners = after.result.winners if after.result else ()
    # An end that turned on a hidden card may not come in the real game.
    if winners and not trial.last_move_showed(view.seat):
        return 100 if view.seat in winners else -100
    return _standing(after) - _standing(view)


def _standing(view: View) -> float:
    """Favour few cards, and then good ones: above all, those kept for later."""
    held, worth = holdings(view), worths(view.rules)
    own = held.pop(view.seat or 0)
    quality = sum(
        worth[card.rank] * (1 if zone.name == "hand" else 2)
        for zone in view.rules.zones
        if not zone.shared
        for card in view.known(zone.name)
    )
    return sum(held) / len(held) - own + quality / 1000
