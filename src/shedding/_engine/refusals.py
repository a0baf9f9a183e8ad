"""Putting one move before the judge, and wording what is wrong with it."""

from collections import Counter
from collections.abc import Iterable

import attrs

from shedding._engine.judge import Judge, Objection, in_order
from shedding._engine.reading import move_of
from shedding._model.cards import Card, Cards
from shedding._model.checks import as_int
from shedding._model.errors import NotationError
from shedding._model.flow import Flow
from shedding._model.messages import Message
from shedding._model.moves import (
    COMMON_VERBS,
    RESIGN,
    SET,
    Move,
    Play,
    Refusal,
    as_written,
    refusal,
    shape_of,
)
from shedding._plugins.dispatch import Answer
from shedding._plugins.setup import PLAY_SHAPE, OwnedKind, Setup
from shedding._words import nearest, quote

_SETS = {
    1: Message("single", "a single card"),
    2: Message("pair", "a pair"),
    3: Message("triple", "a triple"),
}


def read_move(setup: Setup, given: Move | str) -> Move:
    """Return a move that this game can judge, or raise NotationError."""
    move = given if isinstance(given, Move) else Move.parse(given)
    if found := setup.shapes.get(shape_of(move)):
        return _spelt_out(move, found.kind.choices)
    verbs = {shape.verb for shape in setup.shapes}
    if move.verb == RESIGN.verb:
        template = "Resigning is not a move to play; it has its own command."
        raise NotationError(Message("resign-apart", template))
    if move.verb not in verbs | COMMON_VERBS:
        raise NotationError(_unknown("move", move.verb, verbs))
    forms = [shape for shape in setup.shapes if shape.verb == move.verb]
    if forms and all(shape.has_cards for shape in forms):
        if move.choice is not None:
            # It was meant as a card, such as SA, or else this raises the error.
            return Move(move.verb, (*as_written(move), Card(str(move.choice))))
        if not move.cards:
            template = "Name the cards, as in '{verb} 7C'."
            raise NotationError(Message("no-cards", template, verb=move.verb))
    return move


def _spelt_out(move: Move, choices: tuple[int | str, ...]) -> Move:
    if not isinstance(move.choice, str) or move.choice in choices:
        return move
    meant = [choice for choice in choices if str(choice).startswith(move.choice)]
    if len(meant) != 1:
        raise NotationError(_unknown("choice", move.choice, map(str, choices)))
    return Move(move.verb, as_written(move), meant[0])


def _unknown(what: str, name: str, valid: Iterable[str]) -> Message:
    names = sorted(set(valid))
    near = nearest(name, names)
    template = "Unknown {what:word} '{name}'. Choose from {names:or}."
    if near:
        template = "Unknown {what:word} '{name}'. Did you mean {names:or}?"
    return Message(
        f"unknown-{what}", template, what=what, name=name, names=near or names
    )


def no_such_seat(players: int, seat: object) -> Refusal | None:
    """Refuse what a caller has given as a seat, unless it is one."""
    if as_int(seat) in range(players):
        return None
    template = "A seat must be a whole number from 0 to {last}, not {seat}."
    return refusal("no-such-seat", template, last=players - 1, seat=quote(seat))


def stale(now: int, meant: object) -> Refusal | None:
    """Refuse a move that was meant for another move number, if one was given."""
    if meant is None or as_int(meant) == now:
        return None
    template = "That was meant for move number {meant}; the game is at {now}."
    if as_int(meant) is None:
        template = "That was meant for {meant}, which is not a whole number."
    return refusal("stale-move", template, meant=quote(meant), now=now)


def absent(flow: Flow, seat: int) -> Refusal | None:
    """Refuse a seat that has no part in the game any more."""
    if flow.result:
        return refusal("game-over", "The game is over.")
    if seat not in flow.seating.active:
        return refusal("not-playing", "You are no longer in the game.")
    return None


def check(judge: Judge, move: Move) -> Move | Refusal:
    """Return a move as the game lists it, or its refusal.

    A refusal says nothing that the seat cannot see.
    """
    if refused := absent(judge.board.flow, judge.seat):
        return refused
    shape = shape_of(move)
    owned = judge.open_kinds().get(shape)
    if not owned and not (shape == PLAY_SHAPE and judge.may_cut_in()):
        return _untimely(judge, move)
    judge.find_zone()
    if owned and shape != PLAY_SHAPE:
        return _check_other(judge, in_order(move, owned.kind.ordered), owned)
    verdict = _check_play(judge, move)
    return verdict if owned or isinstance(verdict, Move) else _untimely(judge, move)


def _untimely(judge: Judge, move: Move) -> Refusal:
    flow, setup = judge.board.flow, judge.setup
    known = setup.shapes.get(shape_of(move))
    alike = [owned.kind for owned in setup.kinds if owned.kind.verb == move.verb]
    closed = [kind for kind in alike if kind.closes and kind.phase != flow.question]
    if closed and (closed == alike or (flow.pending and judge.jumped)):
        return refusal("too-late", "The time to '{verb}' has passed.", verb=move.verb)
    if judge.jumped:
        template = "The game is waiting for {seats:seats}."
        return refusal("not-your-turn", template, seats=flow.waiting)
    if not known:
        template = "This game has no move like {move}."
        if alike:
            template = "This game has no move like {move}. Write {forms:moves}."
        forms = tuple(dict.fromkeys(f"'{kind}'" for kind in alike))
        return refusal("no-such-move", template, move=quote(str(move)), forms=forms)
    if not flow.pending:
        template = "Now is not the time to '{verb}'."
        return refusal("wrong-phase", template, known.owner, verb=move.verb)
    due = [owned for owned in setup.kinds if owned.kind.phase == flow.question]
    forms = tuple(f"'{owned.kind}'" for owned in due)
    template = "First you must answer with {forms:moves}."
    why = Message("answer-first", template, forms=forms)
    return Refusal("wrong-phase", why, due[0].owner)


def _check_other(judge: Judge, move: Move, owned: OwnedKind) -> Move | Refusal:
    if PLAY_SHAPE in judge.open_kinds():
        judge.can_play = bool(judge.legal_plays())
    if any(move == o if isinstance(o, Move) else move in o for o in judge.offers()):
        vetoes = judge.vetoes(move)
        return _vetoed(vetoes[0]) if vetoes else move
    judge.asked_move, judge.offered = move, False
    if reasons := judge.hooks.veto_unoffered.answers(judge):
        return _vetoed(reasons[0])
    template = "You cannot '{move}' now. {help:text}"
    return _not_held(judge, move.cards) or refusal(
        "not-offered", template, owned.owner, move=str(move), help=owned.kind.help
    )


def _check_play(judge: Judge, move: Move) -> Move | Refusal:
    if judge.blind:
        return refusal("face-down", "Your cards lie face down; you cannot name one.")
    held = judge.playable_cards()
    if any(move.cards.count(card) > held.count(card) for card in move.cards):
        return _not_held(judge, move.cards) or _not_yet(judge)
    plays = judge.readings(move)
    for play in plays:
        if judge.allows(play):
            return move_of(play)
    if plays:
        objection = judge.objection(plays[0]) or Objection("out_of_turn")
        return _objected(judge, plays[0], objection)
    if judge.hooks.combinations.answered:
        template = "The cards {cards} make no combination that can be played."
        return refusal("no-combination", template, cards=move.cards)
    return refusal("mixed-ranks", "Cards played together must be of one rank.")


def _objected(judge: Judge, play: Play, objection: Objection) -> Refusal:
    if objection.hook == "veto_play":
        return _vetoed(objection.answers[0])
    code, last = "does-not-fit", judge.last_play
    if objection.hook == "allows_set":
        code, template = "no-sets", "You cannot play {count:cards} together."
        why = Message(code, template, count=len(play.cards))
    elif objection.hook == "follows" and last:
        code = code if play.kind == last.kind == SET else "wrong-kind"
        ours, theirs = _named(play.kind, len(play.cards)), _named(last.kind, last.count)
        if ours == theirs:
            template = "It must have {count:cards}, as the last play had."
            why = Message("wrong-length", template, count=last.count)
        else:
            template = "{kind:capital} cannot be played on {last}."
            why = Message("wrong-kind", template, kind=ours, last=theirs)
    else:
        under = (
            judge.pile[-last.count :] if last and last.kind != SET else judge.top_card
        )
        template = "You cannot play {cards} on {top}."
        why = Message(code, template, cards=play.cards, top=under)
    if not objection.answers or code == "wrong-kind":
        return Refusal(code, why, *(answer.rule.name for answer in objection.answers))
    rule = objection.answers[0].rule
    # What the rule itself remembers, such as a suit that was named, may be the cause.
    said = [a for a in judge.hooks.notes.answers(judge) if a.rule is rule]
    notes = tuple(note for answer in said for note in answer.value)
    template = "{why} {notes:sentences} {rule:text}" if notes else "{why} {rule:text}"
    params = {**why.params, "why": why, "notes": notes, "rule": rule.describe()}
    return Refusal(code, Message(why.id, template, **params), rule.name)


def _named(kind: str, count: int) -> Message:
    if kind == SET:
        return _SETS.get(count) or Message(SET, "a set of {count:cards}", count=count)
    article = "an" if kind[:1] in "aeiou" else "a"
    return Message(kind, "{name:word}", name=f"{article} {kind.replace('-', ' ')}")


def _not_held(judge: Judge, cards: Cards) -> Refusal | None:
    layout, seat = judge.board.layout, judge.seat
    seen = [slot for slot in layout.owned[seat] if layout.sees[seat][slot]]
    held = Counter(card for slot in seen for card in judge.board.cards(slot))
    for card in Counter(cards) - held:
        if not held[card]:
            return refusal("not-held", "You have no {card} to use.", card=card)
        template = "You name {card} more often than you hold it."
        return refusal("named-twice", template, card=card)
    return None


def _not_yet(judge: Judge) -> Refusal:
    if judge.drawn:
        return refusal("not-drawn", "You may play only the card that you drew.")
    if judge.zone == "hand":
        return refusal("wrong-zone", "You must play from your hand now.", zone="hand")
    template = "You must play from your {zone:word} cards now."
    return refusal("wrong-zone", template, zone=judge.zone)


def _vetoed(answer: Answer[str | Refusal]) -> Refusal:
    reason, name = answer.value, answer.rule.name
    if isinstance(reason, str):
        return Refusal(reason.id if isinstance(reason, Message) else name, reason, name)
    return attrs.evolve(reason, rule=name)
