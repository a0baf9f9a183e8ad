"""What all bots are, and the simplest one."""

import random
from collections.abc import Callable, Sequence
from typing import Any, Self, TypeAlias

import attrs

from shedding import Move, SheddingError, View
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
    _rng: random.Random = attrs.field(
        init=False,
        eq=False,
        repr=False,
        default=attrs.Factory(lambda bot: random.Random(bot.seed), takes_self=True),
    )

    def __call__(self, view: View) -> Move | Any:
        """Choose one of the view's legal moves.

        A seat that is not waited for, and has only a poor move of a kind that may be
        made at any time, declines with ``None``.

        :raises SheddingError: if it has none.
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
