"""Finding who moves next, in every case but the plain passing of a turn."""

from typing import TYPE_CHECKING

from shedding import events
from shedding._engine import ending
from shedding._engine.applying import Detour, apply
from shedding._engine.facts import Facts
from shedding._model.layout import HAND
from shedding._model.moves import RESIGN, Move
from shedding._model.state import Pending
from shedding._plugins.vetting import fault

if TYPE_CHECKING:
    from shedding._engine.engine import Engine


def conclude(engine: "Engine", seat: int, move: Move | None) -> None:
    """Finish a move whose cards have moved; with no move, finish the deal."""
    referee, out_before = engine.referee, engine.flow.out
    _note_who_is_out(engine)
    if move and referee.hooks.after_move.answered:
        facts = Facts(referee.setup, engine, seat)
        facts.move = move
        apply(engine, seat, referee.hooks.after_move.answers(facts))
        _note_who_is_out(engine)

    detour = engine.detour or Detour()
    reason = "resignation" if move is RESIGN else "out"
    someone_left = move is RESIGN or engine.flow.out != out_before
    if detour.end or (someone_left and ending.is_over(engine)):
        ending.finish(engine, reason, detour.end)
    elif engine.number == engine.flow.max_moves:
        ending.cut_short(engine)
    else:
        _pass_turn(engine, seat, move is not None and move is not RESIGN, detour)
    engine.events.append(closing_event(engine))


def skip(engine: "Engine", due: int) -> int:
    """Pass over the players that effects have skipped, starting with the one due."""
    for _ in range(engine.skips):
        engine.events.append(events.Skipped(due))
        due = engine.flow.after[due]
    return due


def closing_event(engine: "Engine") -> events.Event:
    """Make the event that says what the game waits for."""
    flow = engine.flow
    if flow.result:
        return events.Ended(flow.result.winner, flow.result)
    if flow.phase == "play":
        return engine.referee.turn_events[engine.turn]
    return events.TurnBegan(engine.turn, flow.phase, flow.waiting(engine.turn))


def _note_who_is_out(engine: "Engine") -> None:
    for seat in engine.flow.active:
        if not (engine.zones[HAND + seat] or engine.holds_cards(seat)):
            engine.flow = engine.flow.but(out=(*engine.flow.out, seat))
            engine.events.append(events.WentOut(seat))


def _pass_turn(engine: "Engine", seat: int, moved: bool, detour: Detour) -> None:
    flow = engine.flow
    took_turn = moved and not flow.pending
    pending = _still_pending(engine, seat if moved else None, detour)
    stage = "play" if took_turn else flow.stage

    if detour.next is not None:
        due: int | None = detour.next
    elif took_turn:
        due = seat if engine.again or engine.drawn else flow.after[seat]
    else:
        due = flow.resume if flow.pending or stage == "deal" else engine.turn
    starting = stage == "deal" and not pending
    if starting:
        stage, due = "opening", _starter(engine) if due is None else due

    if due is not None:
        due = due if due in flow.active else flow.after[due]
        if starting:
            engine.events.append(events.Started(due))
        if took_turn and due == seat:
            if not engine.drawn:
                engine.events.append(events.ExtraTurn(seat))
        else:
            due = skip(engine, due)

    if engine.drawn:
        drawer = seat if moved else engine.turn
        hand = engine.referee.layout.cards(engine.zones, HAND + drawer)
        if pending or due != drawer or engine.drawn[0] not in hand:
            engine.drawn = ()
    if pending:
        engine.turn, resume = pending[0][1][0], due
    else:
        assert due is not None
        engine.turn, resume = due, None
    if (stage, pending, resume) != (flow.stage, flow.pending, flow.resume):
        engine.flow = flow.but(stage=stage, pending=pending, resume=resume)


def _still_pending(
    engine: "Engine", mover: int | None, detour: Detour
) -> tuple[Pending, ...]:
    flow = engine.flow
    queue = []
    for place, (phase, seats) in enumerate(flow.pending + detour.asks):
        answered = mover if flow.pending and place == 0 else None
        if left := tuple([s for s in seats if s != answered and s in flow.active]):
            queue.append((phase, left))
    return tuple(queue)


def _starter(engine: "Engine") -> int:
    referee = engine.referee
    for seat, rule, hook in referee.hooks.starter.answers(
        Facts(referee.setup, engine, 0)
    ):
        if not 0 <= seat < referee.layout.players:
            raise fault(rule, hook, f"there is no seat {seat}. Seats count from 0.")
        return seat
    return 0
