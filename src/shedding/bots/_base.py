"""What all bots have in common, and the random bot."""

import functools
import random
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeAlias

import attrs

from shedding import Move, Ruleset, SheddingError, View
from shedding._model.checks import checked_seed
from shedding._words import quote

#: A function from a view to a move. Asked out of turn, it may decline with ``None``.
Bot: TypeAlias = Callable[[View], Move | str | None]


@attrs.frozen
class SeededBot:
    """A bot with a random generator of its own."""

    #: Fixes the bot's choices. By default they differ from run to run.
    seed: int | None = attrs.field(
        default=None, converter=attrs.converters.optional(checked_seed)
    )
    _rng: random.Random = attrs.field(init=False, eq=False, repr=False)

    @_rng.default
    def _new_rng(self) -> random.Random:
        return random.Random(self.seed)

    def __call__(self, view: View) -> Move | Any:
        """Choose one of the view's legal moves.

        When the game is not waiting for the bot, it may decline with ``None``.

        :raises SheddingError: if the view has no legal move.
        """
        if not isinstance(view, View):
            raise SheddingError(f"A bot takes game.view(seat), not {quote(view)}.")
        moves = view.distinct_moves()
        if not moves:
            raise SheddingError(f"There is no move to choose in {view!r}.")
        return self._choose(view, moves)

    def seeded(self, seed: int) -> Self:
        """Return a fresh bot like this one, with another seed."""
        return attrs.evolve(self, seed=seed)

    def _choose(self, view: View, moves: Sequence[Move]) -> Move | None:
        raise NotImplementedError


@attrs.frozen
class Random(SeededBot):
    """Makes any legal move, each as likely as the next."""

    def _choose(self, view: View, moves: Sequence[Move]) -> Move:
        return self._rng.choice(view.legal_moves())


@functools.lru_cache(64)
def any_time_verbs(rules: Ruleset, players: int) -> frozenset[str]:
    """Return the verbs of the moves that take no turn, such as a call of "uno"."""
    return frozenset(kind.verb for kind in rules.move_kinds(players) if kind.any_time)


@functools.lru_cache(64)
def race_phases(rules: Ruleset, players: int) -> frozenset[str | None]:
    """Return the questions that one seat's answer can close, such as a challenge."""
    return frozenset(kind.phase for kind in rules.move_kinds(players) if kind.closes)
