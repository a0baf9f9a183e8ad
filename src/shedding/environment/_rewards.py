"""What each seat is paid for a finished game. The rewards add up to 0."""

import statistics

from shedding import Result, Scoring


def rewards(result: Result, scoring: Scoring, players: int) -> list[float]:
    """Follow the score if the rules ask for that, or else the sides or the places."""
    if result.scores:
        mean, sign = statistics.fmean(result.scores), -1 if scoring.low_wins else 1
        return [sign * (score - mean) for score in result.scores]
    if (won := len(result.winners)) > 1:
        if won == players:
            return [0.0] * players
        loss = -won / (players - won)
        return [1.0 if seat in result.winners else loss for seat in range(players)]
    return _by_place(result, players)


def _by_place(result: Result, players: int) -> list[float]:
    """Give 1 for first place down to -1 for last. Unplaced seats share the rest."""
    prizes = [1 - 2 * place / (players - 1) for place in range(players)]
    won = dict(zip(result.order, prizes, strict=False))
    share = statistics.mean(prizes[len(won) :] or [0.0]) if won else 0.0
    return [won.get(seat, share) for seat in range(players)]
