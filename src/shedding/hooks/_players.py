"""Hooks that speak to players. They never change the game."""

from collections.abc import Iterable, Mapping
from typing import Any

from shedding._model.moves import Move
from shedding.hooks._markers import hookspec


@hookspec
def notes(memory: Mapping[str, Any]) -> Iterable[str] | None:
    """Word what the rule remembers, for the terminal, the pictures and hosts.

    Raw memory is never shown to a player. A :class:`~shedding.Message` can be
    translated.

    >>> class Hush(Rule):
    ...     @hookimpl
    ...     def notes(self, memory):
    ...         return ["Nobody may speak"] if memory.get("hush") else None
    >>> game = position(rules("mukava", Hush()), "4C", "5S", memory={"hush": True})
    >>> game.view(0).notes
    ('Nobody may speak',)
    """


@hookspec
def advise(verb: str, move: Move, view: Any) -> float | None:
    """Tell bots how good a legal move is, from -1 for a last resort to 1 for a must.

    The rules' answers are added up, as :meth:`View.advice <shedding.View.advice>`. Bots
    shed low cards first, and make another move only if there is no play. Against that,
    0.01 weighs as much as a rank, and 0.7 puts such a move level with the lowest play.
    The search bot does not try a move that is 0.6 or more behind the best.

    ``view`` is the seat's :class:`~shedding.View`, so advice can give no secret away.

    >>> class SaveFives(Rule):
    ...     @hookimpl
    ...     def advise(self, move):
    ...         return -0.2 if any(card.rank == "5" for card in move.cards) else None
    >>> view = position(rules("mukava", SaveFives()), "5C 9C", "5S").view(0)
    >>> view.advice("play 5C"), bots.Greedy()(view)
    (-0.2, <Move play 9C>)
    """
