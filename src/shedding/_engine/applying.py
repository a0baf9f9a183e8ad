"""What each effect does."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from shedding import effects, events
from shedding._engine.judging import Plan
from shedding._model.cards import Card, without
from shedding._model.errors import RulesError, SheddingError
from shedding._model.layout import DISCARD, HAND, PILE, STOCK
from shedding._model.memory import FrozenMap
from shedding._plugins.vetting import fault

if TYPE_CHECKING:
    from shedding._engine.engine import Engine


@attrs.define
class Detour:
    """What effects have asked of the turn, to be settled when the move is over."""

    next: int | None = None
    asks: tuple[tuple[str, tuple[int, ...]], ...] = ()
    end: effects.End | None = None


def apply(engine: "Engine", seat: int, plan: Plan) -> None:
    """Apply effects for a seat. One that cannot be applied is its rule's fault."""
    for listed, rule, hook in plan:
        for effect in listed:
            try:
                _HANDLERS[type(effect)](engine, seat, effect)
            except RulesError:
                raise
            except SheddingError as error:
                problem = f"its {type(effect).__name__} cannot be applied. {error}"
                raise fault(rule, hook, problem) from error


def _detour(engine: "Engine") -> Detour:
    engine.detour = engine.detour or Detour()
    return engine.detour


def _take(engine: "Engine", slot: int, index: int) -> Card:
    layout = engine.referee.layout
    held = layout.cards(engine.zones, slot)
    if index >= len(held):
        raise SheddingError("The zone has too few cards; check before you offer it.")
    engine.zones[slot] = layout.stored(slot, held[:index] + held[index + 1 :])
    return held[index]


def _transfer(engine: "Engine", seat: int, effect: effects.Transfer) -> None:
    layout, cards = engine.referee.layout, effect.cards
    seat = seat if effect.seat is None else layout.seat(effect.seat)
    source = layout.find(effect.source, seat)
    target = layout.find(effect.target, seat if effect.to is None else effect.to)
    held = order = layout.cards(engine.zones, source)
    if not isinstance(cards, tuple):
        if cards is not None and layout.sorted[source]:
            order, engine.shuffler = engine.shuffler.shuffle(held)
        cards = order[:cards]
    try:
        engine.zones[source] = layout.stored(source, without(held, cards))
    except ValueError:
        raise SheddingError(f"Its cards are not all in {effect.source}.") from None
    _detour(engine)  # Any seat may have run out of cards.
    if cards:
        drew = source == STOCK and effect.target == "hand"
        actor = layout.places[target].seat if drew else seat
        engine.put(
            events.Drew if drew else events.Transferred, actor, cards, source, target
        )


def _take_pile(engine: "Engine", seat: int, effect: effects.TakePile) -> None:
    engine.move_pile(events.PickedUp, seat, HAND + seat)


def _burn(engine: "Engine", seat: int, effect: effects.Burn) -> None:
    engine.move_pile(events.Burned, seat, DISCARD)


def _draw(engine: "Engine", seat: int, effect: effects.Draw) -> None:
    slot = engine.referee.layout.find(effect.zone, seat)
    engine.drawn = (_take(engine, slot, effect.index),)
    engine.put(events.Drew, seat, engine.drawn, slot, HAND + seat)


def _flip(engine: "Engine", seat: int, effect: effects.Flip) -> None:
    slot = engine.referee.layout.find(effect.zone, seat)
    card = _take(engine, slot, effect.index)
    if engine.referee.fits(engine, seat, effect.zone, card):
        engine.land(events.Flipped, seat, (card,), effect.zone, slot)
    else:
        engine.put(events.Flipped, seat, (card,), slot, PILE)
        for instead in effect.otherwise:
            _HANDLERS[type(instead)](engine, seat, instead)


def _shuffle(engine: "Engine", seat: int, effect: effects.Shuffle) -> None:
    layout = engine.referee.layout
    slot = layout.find(effect.zone, seat)
    if layout.sorted[slot]:
        raise SheddingError(f"The zone {effect.zone} is kept sorted.")
    if engine.zones[slot]:
        cards, engine.shuffler = engine.shuffler.shuffle(engine.zones[slot])
        engine.zones[slot] = ()
        engine.put(events.Shuffled, seat, cards, slot, slot)


def _remember(engine: "Engine", seat: int, effect: effects.Remember) -> None:
    if engine.flow.memory.get(effect.key) != effect.value:
        memory = {**engine.flow.memory, effect.key: effect.value}
        kept = {key: memory[key] for key in sorted(memory) if memory[key] is not None}
        engine.flow = engine.flow.but(memory=FrozenMap(kept))
        engine.events.append(events.Remembered(None, effect.key, effect.value))


def _ask(engine: "Engine", seat: int, effect: effects.Ask) -> None:
    if effect.phase not in engine.referee.setup.phases:
        raise SheddingError(
            f"No move answers it. Return a MoveKind with phase={effect.phase!r} "
            "from move_kinds."
        )
    seats = (seat,) if effect.seats is None else effect.seats
    checked = tuple(map(engine.referee.layout.seat, seats))
    _detour(engine).asks += ((effect.phase, checked),)


def _give_turn(engine: "Engine", seat: int, effect: effects.GiveTurn) -> None:
    named = seat if effect.seat is None else effect.seat
    _detour(engine).next = engine.referee.layout.seat(named)


def _skip(engine: "Engine", seat: int, effect: effects.Skip) -> None:
    engine.skips += effect.count


def _reverse(engine: "Engine", seat: int, effect: effects.Reverse) -> None:
    engine.flow = engine.flow.but(direction=-engine.flow.direction)
    engine.events.append(events.Reversed(seat))


def _announce(engine: "Engine", seat: int, effect: effects.Announce) -> None:
    engine.events.append(events.Announced(seat, effect.text))


def _end(engine: "Engine", seat: int, effect: effects.End) -> None:
    if effect.winner is not None:
        engine.referee.layout.seat(effect.winner)
    _detour(engine).end = effect


_HANDLERS: dict[type[effects.Effect], Callable[["Engine", int, Any], None]] = {
    effects.Transfer: _transfer,
    effects.TakePile: _take_pile,
    effects.Burn: _burn,
    effects.Draw: _draw,
    effects.Flip: _flip,
    effects.Shuffle: _shuffle,
    effects.Remember: _remember,
    effects.Ask: _ask,
    effects.GiveTurn: _give_turn,
    effects.Skip: _skip,
    effects.Reverse: _reverse,
    effects.Announce: _announce,
    effects.End: _end,
}
