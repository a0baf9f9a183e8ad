"""When a seat is out, when a game is over, and with what result."""

import attrs

from shedding._engine.draft import Draft
from shedding._engine.judge import Judge
from shedding._model.flow import Result
from shedding.events import WentOut


def note_who_is_out(draft: Draft) -> None:
    """Take out each seat that has run out of cards, unless a rule makes it wait."""
    waits = draft.setup.hooks.is_out.answered
    for seat in draft.flow.seating.active:
        lost_cards = not draft.left.isdisjoint(draft.layout.owned[seat])
        if (waits or lost_cards) and is_out(draft, seat):
            draft.flow = draft.flow._replace(seating=draft.flow.seating.with_out(seat))
            draft.events.append(WentOut(seat))


def is_out(draft: Draft, seat: int) -> bool:
    if draft.holds_cards(seat):
        return False
    return draft.setup.hooks.is_out.latest(Judge(draft, seat), True)


def is_over(draft: Draft) -> bool:
    """Tell whether the seats that have left the game end it."""
    seating = draft.flow.seating
    if len(seating.active) <= 1:
        return True
    judge = Judge(draft, draft.flow.turn)
    return bool(seating.out) and draft.setup.hooks.is_over.latest(judge, False)


def finish(draft: Draft, reason: str) -> None:
    """End the game by its rules."""
    seating, end = draft.flow.seating, draft.end
    named = () if end is None or end.winner is None else (end.winner,)
    placed = named + seating.out
    unplaced = tuple(seat for seat in seating.active if seat not in placed)
    settled = len(unplaced) <= 1
    rest = unplaced + seating.resigned[::-1] if settled else ()
    order = tuple(dict.fromkeys(placed + rest))
    if end and end.tie:
        order, settled = (), False
    winner, loser = order[0] if order else None, order[-1] if settled else None
    result = Result(
        winner, loser, order, True, end.reason if end else reason, draft.number
    )
    if winner is not None:
        result = attrs.evolve(result, winners=_side_of(draft, winner))
    _stop(draft, attrs.evolve(result, scores=_scores(draft, result)))


def cut_short(draft: Draft) -> None:
    """End the game at its limit of moves."""
    out = draft.flow.seating.out
    _stop(draft, Result(None, None, out, False, "max-moves", draft.number))


def _side_of(draft: Draft, winner: int) -> tuple[int, ...]:
    hook, seats = draft.setup.hooks.side, range(draft.layout.players)
    if not hook.answered:
        return (winner,)
    sides = [hook.latest(Judge(draft, seat), "") for seat in seats]
    partners = [seat for seat in seats if sides[seat] and sides[seat] == sides[winner]]
    return tuple(partners or [winner])


def _scores(draft: Draft, result: Result) -> tuple[int, ...] | None:
    hook, answers = draft.setup.hooks.score, []
    for seat in range(draft.layout.players) if hook.answered else ():
        judge = Judge(draft, seat)
        judge.winners = result.winners
        answers.append(hook.answers(judge))
    return tuple(a[0].value if a else 0 for a in answers) if any(answers) else None


def _stop(draft: Draft, result: Result) -> None:
    draft.drawn = ()
    draft.flow = draft.flow._replace(pending=(), resume=None, result=result)
