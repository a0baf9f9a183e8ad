"""Making the moves of a save again, checking each."""

import functools
from collections.abc import Callable

import attrs

from shedding._engine import making
from shedding._engine.choosing import engine_for
from shedding._engine.draft import Draft
from shedding._engine.engine import Engine
from shedding._engine.refusals import absent
from shedding._engine.starting import Deal
from shedding._engine.state import Entry, State
from shedding._formats import positions
from shedding._formats.saves import SavedGame, split_move
from shedding._game.ruleset import Ruleset
from shedding._model.errors import ReplayError, SheddingError
from shedding._model.moves import RESIGN, IllegalMoveError, Refusal
from shedding._plugins.dispatch import Hooks
from shedding._plugins.setup import Setup
from shedding._words import quote


@attrs.frozen
class Record:
    """A game as it is saved, apart from its rules."""

    state: State
    #: ``None`` if it began from a position.
    deal: Deal | None
    #: How many of its first moves were made before some rule was corrected.
    former_moves: int = 0


def opened(rules: Ruleset, saved: SavedGame, *, replay: bool = True) -> Record:
    """Open a saved game, under the rules as they were if it needs them."""
    stored = positions.read_position(rules._setup, saved.position)
    if not replay:
        return Record(stored, None)
    try:
        return _replayed(rules, saved, stored, saved.former_moves)
    except ReplayError as error:
        former = tuple(rule.formerly() for rule in rules.rules)
        if saved.former_moves or former == rules.rules:
            raise
        try:
            return _replayed(rules, saved, stored, len(saved.moves))
        except SheddingError:
            raise error from error.__cause__


def _replayed(rules: Ruleset, saved: SavedGame, stored: State, former: int) -> Record:
    setup_for: Callable[[int], Setup] = rules._setup
    if former:
        hooks = Hooks([rule.formerly() for rule in rules.rules], cached=True)
        setup_for = functools.partial(Setup, hooks)
    state, deal = saved.started(setup_for)
    players = state.flow.seating.players
    engine = rules._engine(players)
    if former:
        old, old_engine = state, engine_for(setup_for(players))
        state = _adopted(engine, old, None)
        for index in range(former):
            old = _moved(old_engine, old, saved, index)
            state = _adopted(engine, old, state.log)
    for index in range(former, len(saved.moves)):
        state = _moved(engine, state, saved, index)

    reached = positions.write_position(engine.setup, state)
    expected = positions.write_position(
        rules._engine(stored.flow.seating.players).setup, stored
    )
    if "last_play" not in saved.position.fields():  # Then it was only guessed.
        expected.pop("last_play", None)
        reached.pop("last_play", None)
    for key in expected | reached:
        if reached.get(key) != expected.get(key):
            raise ReplayError(
                f"In {saved.position.path}.{key}: the moves do not lead to this, "
                "so the file was edited or the rules have changed."
            )
    return Record(state, deal, former)


def _moved(engine: Engine, state: State, saved: SavedGame, index: int) -> State:
    line = saved.moves[index]
    try:
        seat, text = split_move(line)
        seat = engine.setup.layout.seat(seat)
        if text.strip().lower() == RESIGN.verb:
            verdict = absent(state.flow, seat) or RESIGN
        else:
            verdict = engine.check(state, seat, engine.read(text))
        if isinstance(verdict, Refusal):
            raise IllegalMoveError(verdict)
        return engine.make(state, seat, verdict)
    except SheddingError as error:
        raise ReplayError(
            f"In {saved.path}.moves[{index}]: move {state.number + 1}, {quote(line)}, "
            f"is refused. {error}"
        ) from error


def _adopted(engine: Engine, old: State, log: Entry | None) -> State:
    """Take over a state that former rules led to, so that undo need not ask them."""
    draft = Draft(engine.setup, old)
    making.guess_last_play(draft)
    state = attrs.evolve(old, last_play=draft.last_play, log=None, memo=None, listed=())
    assert old.log
    return state.with_log(attrs.evolve(old.log, previous=log, checkpoint=state))
