"""How the hooks' answers add up to a verdict."""

import itertools
import operator
from typing import Any, NamedTuple, TypeAlias

from shedding._engine.facts import Facts
from shedding._model.cards import Cards
from shedding._model.moves import PLAY, Move
from shedding._plugins.answers import Hooks
from shedding._plugins.calling import Answer
from shedding._plugins.setup import Setup, shape
from shedding._plugins.vetting import fault
from shedding.effects import Effect

_VERB = operator.attrgetter("verb")

#: Effects to apply, each group with the rule that asked for it.
Plan: TypeAlias = tuple[Answer[tuple[Effect, ...]], ...]


class Objection(NamedTuple):
    """The hook at which a play failed, and the answer, unless it was the default."""

    hook: str
    answers: tuple[Answer[Any], ...]


#: What a play brings about: a burn, an extra turn, and further effects.
Outcome: TypeAlias = tuple[bool, bool, Plan]


def object_to_play(hooks: Hooks, facts: Facts, cards: Cards) -> Objection | None:
    """Find what stands against playing some held cards of one rank."""
    facts.cards = cards
    if len(cards) > 1:
        answers = hooks.allows_set.answers(facts)
        if not (answers and answers[0].value):
            return Objection("allows_set", answers)
    if facts.top_card and not facts.wild:
        answers = hooks.fits.answers(facts)
        if answers and not answers[0].value:
            return Objection("fits", answers)
    vetoes = hooks.veto_play.answers(facts)
    return Objection("veto_play", vetoes) if vetoes else None


def may_jump(hooks: Hooks, facts: Facts, cards: Cards) -> bool:
    """Tell whether some cards may be played out of turn, if they fit."""
    facts.cards = cards
    return hooks.out_of_turn.latest(facts, False)


def offered(setup: Setup, facts: Facts) -> list[Move]:
    """List the moves that rules offer in this phase, before any veto."""
    phase = facts.phase if facts.phase in setup.phases else None
    moves: dict[object, Move] = {}
    for offers, rule, hook in setup.basics.hooks.offer_moves.answers(facts):
        for move in offers:
            found = setup.kinds.get(shape(move))
            if found is None or found[0] is PLAY:
                problem = f"'{move}' is of no kind that a rule has added."
                raise fault(rule, hook, f"{problem} Return its kind from move_kinds.")
            if found[0].phase == phase:
                moves[move.verb, move.cards, move.choice] = move
    return list(moves.values())


def other_moves(setup: Setup, facts: Facts) -> tuple[Move, ...]:
    """List the legal moves that are not plays."""
    veto, legal = setup.basics.hooks.veto_move, []
    by_verb = "move" not in veto.facts  # Then one verdict serves all moves of a verb.
    for _, group in itertools.groupby(offered(setup, facts), _VERB if by_verb else id):
        moves = list(group)
        facts.move = moves[0]
        if not veto.answers(facts):
            legal += moves
    return tuple(legal)


def outcome_of(hooks: Hooks, facts: Facts) -> Outcome:
    """Work out what the cards that have just landed bring about."""
    if instead := hooks.override_play.answers(facts):
        return False, False, instead
    burned = facts.burned = hooks.burns.latest(facts, False)
    again = hooks.goes_again.latest(facts, burned)
    return burned, again, hooks.after_play.answers(facts)
