"""Going back a move, by making the moves since a checkpoint again."""

from shedding._engine.engine import Engine
from shedding._engine.state import Entry, State

# A state for every move would take ten times the memory of the record itself.
_BETWEEN_CHECKPOINTS = 32


def state_after(engine: Engine, entry: Entry) -> State:
    """Return the state that an entry of the record led to."""
    since: list[Entry] = []
    while entry.checkpoint is None and entry.previous:
        since.append(entry)
        entry = entry.previous
    assert entry.checkpoint
    state = entry.checkpoint
    for entry in reversed(since):
        assert entry.move
        state = engine.make(state, entry.seat, entry.move)
        if state.number % _BETWEEN_CHECKPOINTS == 0:
            state = entry.checkpoint = state.with_log(None)
    return state.with_log(entry)
