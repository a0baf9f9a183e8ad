"""When a game is over, and with what result."""

from typing import TYPE_CHECKING

from shedding._engine.facts import Facts
from shedding._model.result import Result
from shedding.effects import End

if TYPE_CHECKING:
    from shedding._engine.engine import Engine


def is_over(engine: "Engine") -> bool:
    """Tell whether the seats that have left the game end it."""
    if len(engine.flow.active) <= 1:
        return True
    facts = Facts(engine.referee.setup, engine, engine.turn)
    return bool(engine.flow.out) and engine.referee.hooks.is_over.latest(facts, False)


def finish(engine: "Engine", reason: str, end: End | None = None) -> None:
    """End the game by its rules."""
    flow = engine.flow
    named = () if end is None or end.winner is None else (end.winner,)
    placed = named + flow.out
    unplaced = tuple(seat for seat in flow.active if seat not in placed)
    settled = len(unplaced) <= 1
    order = tuple(dict.fromkeys(placed + (unplaced + flow.resigned[::-1]) * settled))
    _stop(
        engine,
        Result(
            winner=order[0] if order else None,
            loser=order[-1] if settled else None,
            order=order,
            finished=True,
            reason=end.reason if end else reason,
            moves=engine.number,
            scores=_scores(engine),
        ),
    )


def cut_short(engine: "Engine") -> None:
    """End the game at its limit of moves."""
    _stop(
        engine, Result(None, None, engine.flow.out, False, "max-moves", engine.number)
    )


def _scores(engine: "Engine") -> tuple[int, ...] | None:
    referee = engine.referee
    if not referee.hooks.score.answered:
        return None
    answers = [
        referee.hooks.score.answers(Facts(referee.setup, engine, seat))
        for seat in range(referee.layout.players)
    ]
    return tuple(a[0].value if a else 0 for a in answers) if any(answers) else None


def _stop(engine: "Engine", result: Result) -> None:
    engine.drawn = ()
    engine.flow = engine.flow.but(pending=(), resume=None, result=result)
