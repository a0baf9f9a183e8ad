"""Telling events as a story."""

from collections.abc import Iterable

from shedding._model.errors import SheddingError
from shedding._model.messages import Names, Voice
from shedding._words import quote
from shedding.events._kinds import Ended, Event, Remembered, TurnBegan
from shedding.events._phrases import Deed, sentences


def tell(
    events: Iterable[Event], names: Names = (), *, language: str = "en"
) -> list[str]:
    """Tell events as a story, one line a move, leaving out the bookkeeping.

    :param names: What to call the seats, if not "Seat 0" and so on.
    :param language: One of :func:`~shedding.languages`.
    :raises SheddingError: if something is not an event, or the language is unknown.

    >>> game = shedding.testing.position("mukava", "10C 4D", "5S", pile="9H")
    >>> tell(game.play("play 10C"), {0: "You"})
    ['You played the 10C, burned the pile and went again.']
    """
    voice = Voice.of(names, language)
    lines: list[list[Event]] = [[]]
    for event in events if isinstance(events, Iterable) else [events]:
        if not isinstance(event, Event):
            raise SheddingError(f"{quote(event)} is not an event.")
        if not isinstance(event, TurnBegan | Remembered):
            lines[-1].append(event)
        if isinstance(event, TurnBegan | Ended):
            lines.append([])
    return [sentences(_deeds(line), voice) for line in lines if line]


def _deeds(events: list[Event]) -> list[Deed]:
    deeds: list[Deed] = []
    for before, event in zip([None, *events], events, strict=False):
        deeds += event._deeds(before if before and before.seat == event.seat else None)
    return deeds
