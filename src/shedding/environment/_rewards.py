"""What each seat is paid for a game."""

import statistics

from shedding import Game


def rewards(game: Game) -> list[float]:
    """Return what each seat is paid for a game. The rewards add up to 0."""
    result, players = game.result, game.players
    if result is None or not result.finished:
        return [0.0] * players

    # With scores, a seat gets the points by which it did better than the mean.
    if result.scores:
        mean = statistics.fmean(result.scores)
        if game.rules.scoring.low_wins:
            return [mean - score for score in result.scores]
        return [score - mean for score in result.scores]

    # With sides, each winner gets 1, and the others share the cost.
    winners = len(result.winners)
    if winners == players:
        return [0.0] * players
    if winners > 1:
        loss = -winners / (players - winners)
        return [1.0 if seat in result.winners else loss for seat in range(players)]

    # Otherwise places pay from 1 down to -1, and seats with no place share the rest.
    prizes = [1 - 2 * place / (players - 1) for place in range(players)]
    placed = dict(zip(result.order, prizes, strict=False))
    rest = prizes[len(placed) :]
    share = statistics.mean(rest) if placed and rest else 0.0
    return [placed.get(seat, share) for seat in range(players)]
