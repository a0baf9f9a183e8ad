"""Checking one move from scratch, and saying what is wrong with it."""

from collections import Counter

import attrs

from shedding._engine import judging
from shedding._engine.facts import Facts
from shedding._engine.referee import Referee
from shedding._model.cards import Card, Cards, cards_text
from shedding._model.errors import NotationError, Refusal
from shedding._model.moves import COMMON_VERBS, RESIGN, Move
from shedding._model.state import State
from shedding._plugins.calling import Answer
from shedding._plugins.setup import Setup, shape
from shedding._words import counted, quote, series, unknown


def read_move(setup: Setup, given: Move | str) -> Move:
    """Return a move that this game can judge, or raise NotationError."""
    move = given if isinstance(given, Move) else Move.parse(given)
    if found := setup.kinds.get(shape(move)):
        return _spelt_out(move, found[0].choices)
    verbs = {verb for verb, _, _ in setup.kinds}
    if move.verb == RESIGN.verb:
        raise NotationError("Resigning is not a move to play; it has its own command.")
    if move.verb not in verbs | COMMON_VERBS:
        raise NotationError(unknown("move", move.verb, verbs))
    forms = [kind for kind, _ in setup.kinds.values() if kind.verb == move.verb]
    if forms and all(kind.cards for kind in forms):
        if move.choice is not None:
            Card(str(move.choice))  # Raises the error for what was meant as a card.
        if not move.cards:
            raise NotationError(f"Name the cards, as in '{move.verb} 7C'.")
    return move


def _spelt_out(move: Move, choices: tuple[int | str, ...]) -> Move:
    if not isinstance(move.choice, str) or move.choice in choices:
        return move
    meant = [choice for choice in choices if str(choice).startswith(move.choice)]
    if len(meant) != 1:
        raise NotationError(unknown("choice", move.choice, map(str, choices)))
    return attrs.evolve(move, choice=meant[0])


def absent(state: State, seat: int) -> Refusal | None:
    """Refuse a seat that has no part in the game any more."""
    if state.flow.result:
        return Refusal("game-over", "The game is over.")
    if seat not in state.flow.active:
        return Refusal("not-playing", "You are no longer in the game.")
    return None


def why_not(referee: Referee, state: State, seat: int, move: Move) -> Refusal | None:
    """Find the refusal of a move. It says nothing that the seat cannot see."""
    flow = state.flow
    if refusal := absent(state, seat):
        return refusal
    if seat not in flow.waiting(state.turn):
        return _out_of_turn(referee, state, seat, move)
    if shape(move) not in referee.setup.kinds:
        kinds = referee.setup.kinds.values()
        like = [f"'{kind}'" for kind, _ in kinds if kind.verb == move.verb]
        advice = f" Write {series(like, 'or')}." if like else ""
        message = f"This game has no move like {quote(str(move))}.{advice}"
        return Refusal("no-such-move", message)
    kind, owner = referee.setup.kinds[shape(move)]
    if kind.phase != (flow.phase if flow.pending else None):
        return _wrong_phase(referee.setup, state, move)
    zone, _, held, blind = referee.source(state, seat)
    if flow.pending:
        zone, blind = "hand", 0
    facts = Facts(referee.setup, state, seat, zone, blind)
    if move.verb == "play":
        return _play(referee, state, facts, held, move.cards)
    if not flow.pending:
        facts.can_play = any(m.verb == "play" for m in referee.moves(state, seat)[:1])
    if move not in judging.offered(referee.setup, facts):
        refusal = Refusal("not-offered", f"You cannot '{move}' now. {kind.help}", owner)
        return _not_held(referee, state, seat, move.cards) or refusal
    facts.move = move
    vetoes = referee.hooks.veto_move.answers(facts)
    return _vetoed(vetoes[0]) if vetoes else None


def _out_of_turn(
    referee: Referee, state: State, seat: int, move: Move
) -> Refusal | None:
    if move.verb == "play" and move.choice is None and referee.may_cut_in(state, seat):
        zone, _, held, blind = referee.source(state, seat)
        facts = Facts(referee.setup, state, seat, zone, blind)
        refused = _play(referee, state, facts, held, move.cards)
        if not refused and judging.may_jump(referee.hooks, facts, move.cards):
            return None
    awaited = series(f"seat {other}" for other in state.flow.waiting(state.turn))
    return Refusal("not-your-turn", f"The game is waiting for {awaited}.")


def _wrong_phase(setup: Setup, state: State, move: Move) -> Refusal:
    if not state.flow.pending:
        owner = setup.kinds[shape(move)][1]
        return Refusal("wrong-phase", f"Now is not the time to '{move.verb}'.", owner)
    due = [
        found for found in setup.kinds.values() if found[0].phase == state.flow.phase
    ]
    forms = series((f"'{kind}'" for kind, _ in due), "or")
    return Refusal("wrong-phase", f"First you must answer with {forms}.", due[0][1])


def _play(
    referee: Referee, state: State, facts: Facts, held: int, cards: Cards
) -> Refusal | None:
    if facts.blind:
        return Refusal("face-down", "Your cards lie face down; you cannot name one.")
    if not Counter(cards) <= Counter(referee.hands.unpack(held)):
        return _not_held(referee, state, facts.seat, cards) or _not_yet(state, facts)
    if cards[0].rank != cards[-1].rank:
        return Refusal("mixed-ranks", "Cards played together must be of one rank.")
    objection = judging.object_to_play(referee.hooks, facts, cards)
    if objection is None:
        return None
    if objection.hook == "veto_play":
        return _vetoed(objection.answers[0])
    if objection.hook == "fits":
        code = "does-not-fit"
        message = f"You cannot play {cards_text(cards)} on {facts.top_card}."
    else:
        code = "no-sets"
        message = f"You cannot play {counted(len(cards), 'card')} together."
    if not objection.answers:
        return Refusal(code, message)
    rule = objection.answers[0].rule
    return Refusal(code, f"{message} {rule.describe()}", rule.name)


def _not_held(
    referee: Referee, state: State, seat: int, cards: Cards
) -> Refusal | None:
    layout = referee.layout
    seen = [slot for slot in layout.owned[seat] if layout.sees[seat][slot]]
    held = Counter(card for slot in seen for card in layout.cards(state.zones, slot))
    for card in Counter(cards) - held:
        if not held[card]:
            return Refusal("not-held", f"You have no {card} to use.")
        return Refusal("named-twice", f"You name {card} more often than you hold it.")
    return None


def _not_yet(state: State, facts: Facts) -> Refusal:
    if state.drawn and facts.seat == state.turn:
        return Refusal("not-drawn", "You may play only the card that you drew.")
    where = "hand" if facts.zone == "hand" else f"{facts.zone} cards"
    return Refusal("wrong-zone", f"You must play from your {where} now.")


def _vetoed(answer: Answer[str | Refusal]) -> Refusal:
    reason, name = answer.value, answer.rule.name
    if isinstance(reason, str):
        return Refusal(name, reason, name)
    return attrs.evolve(reason, rule=name)
