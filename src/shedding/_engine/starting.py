"""The first state of a game, from a deal or from a position, with its first events."""

import itertools
from collections.abc import Sequence

import attrs

from shedding import events
from shedding._engine import ending, making, turns
from shedding._engine.applying import apply
from shedding._engine.draft import Draft
from shedding._engine.judge import Judge
from shedding._engine.state import State
from shedding._model.cards import Cards, face_order
from shedding._model.flow import Flow, Result, Seating, seated
from shedding._model.shuffler import Shuffler
from shedding._model.zones import STOCK
from shedding._plugins.setup import Setup


@attrs.frozen
class Deal:
    """All that fixes a new game, besides its rules."""

    players: int
    seed: int
    max_moves: int | None
    dealer: int
    #: How the hand before it ended, in a match.
    previous: Result | None = None


def dealt(setup: Setup, deal: Deal) -> State:
    """Deal a new game. Saves rely on a seed's deal never changing."""
    layout, dealer = setup.layout, deal.dealer
    cards, shuffler = Shuffler(deal.seed).shuffle(setup.deck)
    zones: list[Cards] = [()] * len(layout.places)
    for place, size in zip(layout.places, setup.sizes, strict=True):
        if place.seat is not None:
            seat = (dealer + 1 + place.seat) % deal.players
            zones[layout.slots[place.zone][seat]], cards = cards[:size], cards[size:]
    zones[STOCK] = cards
    flow = Flow(seated(deal.players), dealer, (dealer + 1) % deal.players, "deal")
    draft = _laid_out(setup, State(0, flow, zones, (), None, shuffler, deal.max_moves))
    judge = Judge(draft, dealer)
    judge.previous = deal.previous
    apply(draft, dealer, setup.hooks.after_deal.answers(judge))
    ending.note_who_is_out(draft)
    making.conclude(draft, dealer, turns.Role.ASIDE, "out")
    return _first(draft)


def resumed(setup: Setup, position: State) -> State:
    """Take up a state whose zones are all plain cards, ending it if it is over."""
    draft = _laid_out(setup, position)
    flow, seating = draft.flow, draft.flow.seating
    draft.events += [events.Remembered(None, *item) for item in flow.memory.items()]
    draft.events += [events.WentOut(seat) for seat in seating.out]
    draft.events += [events.Resigned(seat) for seat in seating.resigned]
    if seating.direction < 0:
        draft.events.append(events.Reversed(None))
    if not flow.result and ending.is_over(draft):
        ending.finish(draft, "out" if seating.out else "resignation")
    elif not flow.result and draft.number == position.max_moves:
        ending.cut_short(draft)
    draft.last_play = position.last_play
    making.guess_last_play(draft)
    draft.events.append(turns.closing_event(draft.flow))
    return _first(draft)


def seating_in(setup: Setup, position: State) -> Seating:
    """Return a position's seating, with the seats that have no cards gone out."""
    draft, seating = _laid_out(setup, position), position.flow.seating
    for seat in seating.active:
        if ending.is_out(draft, seat):
            seating = seating.with_out(seat)
    return seating


def _laid_out(setup: Setup, position: State) -> Draft:
    """Put a position's cards down, so that each zone's are told of and stored."""
    layout = setup.layout
    zones: Sequence[Cards] = position.zones
    draft = Draft(setup, position)
    draft.zones = list(layout.empty)
    for slot in itertools.chain(*layout.owned, layout.shared):
        if cards := zones[slot]:
            if layout.sorted[slot]:
                cards = tuple(sorted(cards, key=face_order))
            draft.put(events.Dealt, layout.places[slot].seat, cards, None, slot)
            if layout.shows_last[slot]:
                draft.reveal(layout.places[slot].seat, slot, cards[-1:], None)
    return draft


def _first(draft: Draft) -> State:
    state = draft.finished(0, None)
    assert state.log
    state.log.checkpoint = state.with_log(None)
    return state
