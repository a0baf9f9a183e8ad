"""A game's past, in chapters that its copies share.

A copy therefore costs the same however long the game. Each chapter starts with a state,
from which undo replays: that takes far less memory than a state for every move.
"""

from collections.abc import Iterator
from typing import TypeAlias

from shedding._engine.engine import Entry
from shedding._engine.shortcuts import FastEngine
from shedding._model.state import Snapshot

#: The chapter before, the state at the start, and the moves.
Chapter: TypeAlias = tuple["Chapter | None", Snapshot, tuple[Entry, ...]]

CHAPTER_LENGTH = 32


class History:
    """The deal, the closed chapters, and the open one."""

    __slots__ = ("closed", "deal", "first", "recent", "start")

    def __init__(self, first: Snapshot, deal: Entry) -> None:
        self.first = self.start = first
        self.deal = deal
        self.closed: Chapter | None = None
        self.recent: list[Entry] = []

    def copy(self) -> "History":
        twin = History(self.first, self.deal)
        twin.closed, twin.start, twin.recent = self.closed, self.start, self.recent[:]
        return twin

    def close_chapter(self, state: Snapshot) -> None:
        closed = self.closed, self.start, tuple(self.recent)
        self.closed, self.start, self.recent = closed, state, []

    def backwards(self) -> Iterator[Entry]:
        """Walk from the last move back to the deal."""
        yield from reversed(self.recent)
        chapter = self.closed
        while chapter:
            chapter, _, entries = chapter
            yield from reversed(entries)
        yield self.deal

    def rewound(self, engine: FastEngine) -> tuple["History", FastEngine]:
        """Return a new history and engine, one move earlier."""
        past = self.copy()
        if not past.recent and past.closed:
            past.closed, past.start, entries = past.closed
            past.recent = list(entries)
        past.recent.pop()
        earlier = FastEngine(engine.referee.setup, past.start)
        for seat, move, _, _ in past.recent:
            assert move
            earlier.make(seat, move)
        return past, earlier
