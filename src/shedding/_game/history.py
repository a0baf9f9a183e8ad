"""A game's past, as linked lists of plain tuples.

Copies of a game share their past, so a copy costs the same however long the game.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

from shedding._engine.shortcuts import FastEngine
from shedding._state.state import Snapshot
from shedding._values.cards import Cards
from shedding._values.moves import Move
from shedding.events import Event

#: The entry before, the seat and its move, the public events, and what they hide. The
#: first entry is the deal, which has no entry before it and no move.
Entry: TypeAlias = tuple[
    "Entry | None", int, Move | None, tuple[Event, ...], tuple[Cards, ...]
]

#: The mark before, and a state. Undo replays from the latest mark, which takes far less
#: memory than a state for every move.
Mark: TypeAlias = tuple["Mark | None", Snapshot]

MOVES_PER_MARK = 32


def backwards(link: Any) -> Iterator[Any]:
    """Walk a linked list from its newest link."""
    while link is not None:
        yield link
        link = link[0]


def latest(link: Any, count: int) -> list[Any]:
    """Return the newest links of a linked list, oldest first."""
    links: list[Any] = []
    while link is not None and len(links) < count:
        links.append(link)
        link = link[0]
    return links[::-1]


def rewind(engine: FastEngine, log: Entry, marks: Mark) -> tuple[FastEngine, Mark]:
    """Return a new engine one move earlier, given the log without that move."""
    target = engine.number - 1
    while marks[0] is not None and marks[1][0] >= target:
        marks = marks[0]
    earlier = FastEngine(engine.referee.setup, marks[1])
    for _, seat, move, _, _ in latest(log, target - earlier.number):
        earlier.make(seat, move)
    return earlier, marks
