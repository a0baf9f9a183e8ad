"""What a play brings about once it has landed, and what each effect does."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from shedding import effects, events
from shedding._engine.draft import Draft, Telling
from shedding._engine.judge import Judge
from shedding._model.cards import Cards, without
from shedding._model.errors import RulesError, SheddingError
from shedding._model.flow import Question, amended
from shedding._model.messages import Message
from shedding._model.moves import LastPlay, Play
from shedding._model.zones import DISCARD, HAND, PILE, STOCK
from shedding._plugins.dispatch import Answer
from shedding._plugins.vetting import fault


def landed(judge: Judge, play: Play) -> None:
    """Bring about what follows from a play. The judge was made before it landed."""
    draft, hooks, seat = judge.board, judge.hooks, judge.seat
    judge.play = play
    if draft.setup.keeps_last_play:
        draft.last_play = _last_play(judge)
    if "last" in hooks.override_play.facts or "last" in hooks.after_play.facts:
        refills = draft.setup.refill and judge.has_stock
        judge.last = not refills and not draft.holds_cards(seat)

    if instead := hooks.override_play.answers(judge):
        draft.again = False
        return apply(draft, seat, instead)
    judge.burned = hooks.burns.latest(judge, False)
    draft.again = hooks.goes_again.latest(judge, judge.burned)
    further = hooks.after_play.answers(judge)
    if judge.burned:
        draft.shift(events.Burned, seat, PILE, DISCARD)
    return apply(draft, seat, further)


def _last_play(judge: Judge) -> LastPlay | None:
    play = judge.play
    if play.target != "pile" or (judge.transparent and judge.last_play):
        return judge.last_play
    known = judge.board.layout.public[PILE] or play.counts_as
    return LastPlay(judge.seat, play.kind, judge.count, judge.strength if known else ())


def apply(
    draft: Draft, seat: int, answers: Iterable[Answer[tuple[effects.Effect, ...]]]
) -> None:
    """Apply effects for a seat. One that cannot be applied is its rule's fault."""
    for listed, rule, hook, _ in answers:
        for effect in listed:
            try:
                _HANDLERS[type(effect)](draft, seat, effect)
            except RulesError:
                raise
            except SheddingError as error:
                problem = f"its {type(effect).__name__} cannot be applied. {error}"
                raise fault(rule, hook, problem) from error


def _whose(draft: Draft, named: int | None, mover: int) -> int:
    return mover if named is None else draft.layout.seat(named)


def _chosen(draft: Draft, slot: int, cards: int | Cards | None) -> Cards:
    """Find the cards that an effect means, in a zone that must have them."""
    held = draft.cards(slot)
    if not isinstance(cards, tuple):
        at_random = cards is not None and draft.layout.sorted[slot]
        return (draft.shuffled(held) if at_random else held)[:cards]
    try:
        without(held, cards)
    except ValueError:
        zone = draft.layout.places[slot].zone
        raise SheddingError(f"Its cards are not all in {zone}.") from None
    return cards


def _transfer(draft: Draft, seat: int, effect: effects.Transfer) -> None:
    layout, cards = draft.layout, effect.cards
    seat = _whose(draft, effect.seat, seat)
    source = layout.find(effect.source, seat)
    target = layout.find(effect.target, _whose(draft, effect.to, seat))
    kind = _transferred(effect.purpose)
    actor: int | None = seat
    if source == STOCK and effect.target == "hand":
        kind, actor = events.Drew, layout.places[target].seat
    if cards is None or (isinstance(cards, int) and not layout.sorted[source]):
        draft.shift(kind, actor, source, target, cards)
    else:
        cards = _chosen(draft, source, cards)
        draft.take(source, cards)
        draft.put(kind, actor, cards, source, target)


def _transferred(purpose: str | None) -> Telling:
    if isinstance(purpose, Message):
        return functools.partial(events.Transferred, purpose=purpose.id, words=purpose)
    return functools.partial(events.Transferred, purpose=purpose)


def _take_pile(draft: Draft, seat: int, effect: effects.TakePile) -> None:
    seat = _whose(draft, effect.seat, seat)
    draft.shift(events.PickedUp, seat, PILE, HAND + seat)


def _burn(draft: Draft, seat: int, effect: effects.Burn) -> None:
    draft.shift(events.Burned, seat, PILE, DISCARD)


def _stocked(draft: Draft, seat: int) -> bool:
    """Remake the stock if it is empty, and tell whether it has a card."""
    hook = draft.setup.hooks.restock
    if not draft.size(STOCK, 1) and hook.answered:
        draft.rest_on(PILE)
        apply(draft, seat, hook.answers(Judge(draft, seat)))
    return draft.size(STOCK, 1) > 0


def _take_stock(draft: Draft, seat: int, effect: effects.TakeStock) -> None:
    seat, wanted = _whose(draft, effect.seat, seat), effect.count
    kind = events.Refilled if effect.until == "full" else events.Drew
    if effect.until == "fits":
        return _draw_until_fit(draft, seat)
    if effect.until == "full":
        wanted -= draft.size(HAND + seat, wanted)
    while wanted and _stocked(draft, seat):
        draft.newest = draft.shift(kind, seat, STOCK, HAND + seat, wanted)
        wanted -= len(draft.newest)
    return None


def _draw_until_fit(draft: Draft, seat: int) -> None:
    table = Judge(draft, seat).table
    while (
        len(draft.newest) == 1
        and not table.fits(draft.newest)
        and _stocked(draft, seat)
    ):
        draft.newest = draft.shift(events.Drew, seat, STOCK, HAND + seat, 1)
        draft.drawn = draft.drawn and draft.newest


def _slot_with(draft: Draft, seat: int, effect: effects.Draw | effects.Flip) -> int:
    slot = draft.layout.find(effect.zone, seat)
    if slot == STOCK:
        _stocked(draft, seat)
    if draft.size(slot, effect.index + 1) <= effect.index:
        raise SheddingError("The zone has too few cards; check before you offer it.")
    return slot


def _draw(draft: Draft, seat: int, effect: effects.Draw) -> None:
    slot = _slot_with(draft, seat, effect)
    card = draft.shift(events.Drew, seat, slot, HAND + seat, 1, effect.index)
    draft.drawn = draft.newest = card


def _flip(draft: Draft, seat: int, effect: effects.Flip) -> None:
    slot = _slot_with(draft, seat, effect)
    card = draft.cards(slot)[effect.index]
    draft.take_at(slot, effect.index, 1)
    judge = Judge(draft, seat)
    judge.zone = effect.zone
    play = judge.fitting((card,))
    draft.put(events.Flipped, seat, (card,), slot, PILE)
    if play:
        return landed(judge, play)
    for instead in effect.otherwise:
        _HANDLERS[type(instead)](draft, seat, instead)
    return None


def _reveal(draft: Draft, seat: int, effect: effects.Reveal) -> None:
    seat = _whose(draft, effect.seat, seat)
    slot = draft.layout.find(effect.zone, seat)
    to = None if effect.to is None else draft.layout.seat(effect.to)
    if cards := _chosen(draft, slot, effect.cards):
        draft.reveal(seat, slot, cards, to)


def _shuffle(draft: Draft, seat: int, effect: effects.Shuffle) -> None:
    slot = draft.layout.find(effect.zone, seat)
    if draft.layout.sorted[slot]:
        raise SheddingError(f"The zone {effect.zone} is kept sorted.")
    if cards := draft.take_at(slot, 0, None):
        draft.put(events.Shuffled, seat, draft.shuffled(cards), slot, slot)


def _remember(draft: Draft, seat: int, effect: effects.Remember) -> None:
    memory, key, value = draft.flow.memory, effect.key, effect.value
    if value is None and key not in memory:
        return
    text = repr(value)  # As text, True differs from 1.
    if repr(memory.get(key)) != text:
        draft.flow = draft.flow._replace(memory=amended(memory, key, value, text))
        draft.events.append(events.Remembered(None, key, value))


def _ask(draft: Draft, seat: int, effect: effects.Ask) -> None:
    if effect.phase not in draft.setup.phases:
        raise SheddingError(
            f"No move answers it. Return a MoveKind with phase={effect.phase!r} "
            "from move_kinds."
        )
    seats = (seat,) if effect.seats is None else effect.seats
    draft.questions += (Question(effect.phase, tuple(map(draft.layout.seat, seats))),)


def _give_turn(draft: Draft, seat: int, effect: effects.GiveTurn) -> None:
    draft.next = _whose(draft, effect.seat, seat)


def _skip(draft: Draft, seat: int, effect: effects.Skip) -> None:
    draft.skips += effect.count


def _reverse(draft: Draft, seat: int, effect: effects.Reverse) -> None:
    draft.flow = draft.flow._replace(seating=draft.flow.seating.reversed())
    draft.events.append(events.Reversed(seat))


def _announce(draft: Draft, seat: int, effect: effects.Announce) -> None:
    draft.events.append(events.Announced(seat, effect.text))


def _end(draft: Draft, seat: int, effect: effects.End) -> None:
    _whose(draft, effect.winner, seat)
    draft.end = effect


_HANDLERS: dict[type[effects.Effect], Callable[[Draft, int, Any], None]] = {
    effects.Transfer: _transfer,
    effects.TakePile: _take_pile,
    effects.TakeStock: _take_stock,
    effects.Burn: _burn,
    effects.Draw: _draw,
    effects.Flip: _flip,
    effects.Reveal: _reveal,
    effects.Shuffle: _shuffle,
    effects.Remember: _remember,
    effects.Ask: _ask,
    effects.GiveTurn: _give_turn,
    effects.Skip: _skip,
    effects.Reverse: _reverse,
    effects.Announce: _announce,
    effects.End: _end,
}
