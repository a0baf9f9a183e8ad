"""What happened in a game, step by step.

An event holds only what its reader may know: a card hidden from them is ``None``.
The events of the deal, and of each move, end with one :class:`TurnBegan` or
:class:`Ended`.
"""

from shedding.events._kinds import (
    Announced,
    Burned,
    CardsMoved,
    Dealt,
    Drew,
    Ended,
    Event,
    ExtraTurn,
    Flipped,
    PickedUp,
    Played,
    Refilled,
    Remembered,
    Resigned,
    Revealed,
    Reversed,
    Shuffled,
    Skipped,
    Started,
    Transferred,
    TurnBegan,
    WentOut,
)
from shedding.events._story import tell

__all__ = [
    "Announced",
    "Burned",
    "CardsMoved",
    "Dealt",
    "Drew",
    "Ended",
    "Event",
    "ExtraTurn",
    "Flipped",
    "PickedUp",
    "Played",
    "Refilled",
    "Remembered",
    "Resigned",
    "Revealed",
    "Reversed",
    "Shuffled",
    "Skipped",
    "Started",
    "Transferred",
    "TurnBegan",
    "WentOut",
    "tell",
]
