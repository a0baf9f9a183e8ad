"""Finding who moves next."""

import enum

from shedding import events
from shedding._engine.draft import Draft
from shedding._engine.judge import Judge
from shedding._model.flow import Flow
from shedding._model.zones import HAND


class Role(enum.Enum):
    """The part that a move has in the flow of a game."""

    #: An ordinary turn, after which the turn passes.
    TURN = enum.auto()
    #: An answer to a question, after which play resumes where it stopped.
    ANSWER = enum.auto()
    #: The deal, a resignation, or a move made at any time. The turn stays.
    ASIDE = enum.auto()


def pass_turn(draft: Draft, seat: int, role: Role) -> None:
    """Settle whose turn comes next, and which questions come before it."""
    flow = draft.flow
    pending = draft.open_questions() if draft.questions else ()
    stage, due = "play" if role is Role.TURN else flow.stage, _due(draft, seat, role)
    starting = stage == "deal" and not pending
    if starting:
        stage, due = "opening", _starter(draft) if due is None else due

    if due is not None:
        due = due if due in flow.seating.active else flow.seating.after[due]
        if starting:
            draft.events.append(events.Started(due))
        if role is not Role.TURN or due != seat:
            due = _skip(draft, due)
        elif not draft.drawn:
            draft.events.append(events.ExtraTurn(seat))

    drawer = flow.turn if role is Role.ASIDE else seat
    if draft.drawn and (pending or due != drawer or _lost_drawn(draft, drawer)):
        draft.drawn = ()
    turn, resume = (pending[0].seats[0], due) if pending else (due, None)
    assert turn is not None
    draft.flow = Flow(
        flow.seating, flow.dealer, turn, stage, pending, resume, flow.memory
    )


def closing_event(flow: Flow) -> events.Event:
    """Make the event that says what the game waits for."""
    if flow.result:
        return events.Ended(flow.result.winner, flow.result)
    return events.TurnBegan(flow.turn, flow.phase, flow.waiting)


def _due(draft: Draft, seat: int, role: Role) -> int | None:
    """Name the seat with the next turn, or ``None`` before the starter is found."""
    flow = draft.flow
    if draft.next is not None:
        return draft.next
    if role is Role.TURN:
        return seat if draft.again or draft.drawn else flow.seating.after[seat]
    return flow.resume if flow.pending or flow.stage == "deal" else flow.turn


def _skip(draft: Draft, due: int) -> int:
    for _ in range(draft.skips):
        draft.events.append(events.Skipped(due))
        due = draft.flow.seating.after[due]
    return due


def _lost_drawn(draft: Draft, seat: int) -> bool:
    return HAND + seat in draft.left and draft.drawn[0] not in draft.cards(HAND + seat)


def _starter(draft: Draft) -> int:
    first = (draft.flow.dealer + 1) % draft.layout.players
    return Judge(draft, first).seat_named_by(draft.setup.hooks.starter, first)
