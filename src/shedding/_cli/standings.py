"""How a game ended, and how a match stands, in words."""

from collections.abc import Iterable, Iterator

from shedding import Match, Message, Result


def of_game(result: Result) -> Iterator[Message]:
    """Say what a result holds besides who won and who lost."""
    if len(result.order) > 2:
        yield Message("order", "Finishing order: {seats:seats}.", seats=result.order)
    if result.scores:
        scores = _points(enumerate(result.scores))
        yield Message("scores", "Scores: {scores:and}.", scores=scores)


def heading(match: Match) -> Message:
    """Say which hand is being played, and what ends the match."""
    hand = len(match.results) + (not match.game.over)
    template = "Hand {hand} of {hands}, in a match to {target} points."
    if match.target is None:
        template = "Hand {hand} of {hands}."
    elif match.hands is None:
        template = "Hand {hand}, in a match to {target} points."
    return Message("hand", template, hand=hand, hands=match.hands, target=match.target)


def of_match(match: Match) -> Iterator[Message]:
    """Give the totals, best first, and at the end the winners."""
    sign = 1 if match.rules.scoring.low_wins else -1
    totals = _points(sorted(enumerate(match.totals), key=lambda pair: sign * pair[1]))
    template = "Standings after {hands|# hand|# hands}: {totals:and}."
    if match.results:
        yield Message("standings", template, hands=len(match.results), totals=totals)
    if len(match.winners) == 1:
        yield Message("match-won", "{seat:Seat} won the match.", seat=match.winners[0])
    elif match.winners:
        template = "The match is a tie between {seats:seats}."
        yield Message("match-tied", template, seats=match.winners)


def _points(points: Iterable[tuple[int, int]]) -> list[Message]:
    template = "{points} for {seat:seat}"
    return [Message("points", template, seat=seat, points=n) for seat, n in points]
