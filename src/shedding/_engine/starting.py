"""Starting an engine, from a deal or from a given state, with its first events."""

import functools
import itertools

from shedding import events
from shedding._engine import ending, turns
from shedding._engine.applying import apply
from shedding._engine.facts import Facts
from shedding._engine.shortcuts import FastEngine
from shedding._model.cards import face_order
from shedding._model.layout import STOCK
from shedding._model.shuffler import Shuffler
from shedding._model.state import Flow, Snapshot
from shedding._plugins.setup import Setup

_first_flow = functools.lru_cache(64)(Flow)


def deal(setup: Setup, seed: int, max_moves: int | None) -> FastEngine:
    """Deal a new game. Saves rely on a seed's deal never changing."""
    players = setup.layout.players
    cards, shuffler = Shuffler(seed).shuffle(setup.deck)
    zones = []
    for size in setup.sizes:
        zones.append(cards[:size])
        cards = cards[size:]
    zones[STOCK] = cards
    flow = _first_flow(players, "deal", max_moves=max_moves)
    engine = FastEngine(setup, (0, 0, (), flow, shuffler, tuple(zones)))
    _lay_out(engine)
    dealer = players - 1
    apply(
        engine,
        dealer,
        setup.basics.hooks.after_deal.answers(Facts(setup, engine, dealer)),
    )
    turns.conclude(engine, dealer, None)
    return engine


def resume(setup: Setup, snapshot: Snapshot) -> FastEngine:
    """Take up a state whose hands are not packed, ending it if it is over."""
    engine = FastEngine(setup, snapshot)
    _lay_out(engine)
    flow = engine.flow
    engine.events += [events.Remembered(None, *item) for item in flow.memory.items()]
    engine.events += [events.WentOut(seat) for seat in flow.out]
    engine.events += [events.Resigned(seat) for seat in flow.resigned]
    if flow.direction < 0:
        engine.events.append(events.Reversed(None))
    if not flow.result:
        if ending.is_over(engine):
            ending.finish(engine, "out" if flow.out else "resignation")
        elif engine.number == flow.max_moves:
            ending.cut_short(engine)
    engine.events.append(turns.closing_event(engine))
    return engine


def _lay_out(engine: FastEngine) -> None:
    """Put the engine's cards down anew, so that each zone's are logged and stored."""
    layout, zones = engine.referee.layout, engine.zones
    engine.zones = list(layout.empty)
    for slot in itertools.chain(*layout.owned, layout.shared):
        if cards := zones[slot]:
            cards = (
                tuple(sorted(cards, key=face_order)) if layout.sorted[slot] else cards
            )
            engine.put(events.Dealt, layout.places[slot].seat, cards, None, slot)
