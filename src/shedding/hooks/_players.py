"""Hooks that speak to players. They never change the game."""

from collections.abc import Iterable, Mapping
from typing import Any

from shedding.hooks._markers import hookspec


@hookspec
def notes(memory: Mapping[str, Any]) -> Iterable[str] | None:
    """Word what the rule remembers, for the terminal, the pictures and hosts.

    Raw memory is never shown to a player. A :class:`~shedding.Message` can be translated.

    >>> class Hush(Rule):
    ...     @hookimpl
    ...     def notes(self, memory):
    ...         return ["Nobody may speak"] if memory.get("hush") else None
    >>> position(rules("mukava", Hush()), "4C", "5S", memory={"hush": True}).view(0).notes
    ('Nobody may speak',)
    """
