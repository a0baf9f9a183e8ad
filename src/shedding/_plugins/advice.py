"""Adding up what the rules advise about a move."""

import attrs

from shedding._model.moves import Move
from shedding._plugins.calling import Hook


@attrs.define(weakref_slot=False)
class _Question:
    verb: str
    move: Move
    view: object


class Advice:
    """Bots ask about every move, so what depends on the verb alone is asked once."""

    def __init__(self, hook: Hook[float]) -> None:
        self._by_verb = hook.narrowed(lambda facts: facts <= {"verb"})
        self._by_case = hook.narrowed(lambda facts: facts - {"verb"})
        self._totals: dict[str, float] = {}

    def about(self, move: Move, view: object) -> float:
        question = _Question(move.verb, move, view)
        total = self._totals.get(move.verb)
        if total is None:
            total = sum((answer.value for answer in self._by_verb.ask(question)), 0.0)
            self._totals[move.verb] = total
        for answer in self._by_case.ask(question):
            total += answer.value
        return total
