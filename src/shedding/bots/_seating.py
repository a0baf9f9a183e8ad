"""Finding bots by name, and sitting them at a game."""

import re
from collections.abc import Iterator, Sequence

from shedding import Game, SheddingError
from shedding._words import quote, slug, unknown
from shedding.bots._base import Bot, Random
from shedding.bots._greedy import Greedy
from shedding.bots._search import Search
from shedding.events import Event

_BY_NAME = {"random": Random, "greedy": Greedy, "search": Search}


def named(name: str, seed: int | None = None) -> Bot:
    """Make a built-in bot: ``random``, ``greedy``, ``search`` or ``search:budget=N``.

    :raises SheddingError: if there is no such bot.

    >>> bots.named("search:budget=50", seed=3)
    Search(seed=3, budget=50)
    """
    text = slug(str(name))
    if found := re.fullmatch(r"search:-?budget-?=-?([0-9]{1,9})", text):
        return Search(seed, budget=int(found[1]))
    if text not in _BY_NAME:
        raise SheddingError(unknown("bot", name, [*_BY_NAME, "search:budget=N"]))
    return _BY_NAME[text](seed)


def play(game: Game, bots: Sequence[Bot]) -> Iterator[tuple[Event, ...]]:
    """Have bots play a game to its end, and yield each move's events as it is made.

    A seat that could play out of turn is asked first, and may decline with ``None``.

    :param bots: One for each seat.
    :raises SheddingError: if a bot's move is refused.
    """
    if len(bots) != game.players or not all(map(callable, bots)):
        raise SheddingError(
            f"Give a bot for each of the {game.players} seats, not {quote(bots)}."
        )
    while not game.over:
        turn, *others = game.movers
        for seat in [*others, turn] if game.phase == "play" else [turn]:
            move = bots[seat](game.view(seat))
            if move is not None or seat == turn:
                yield game.play(move, seat)  # type: ignore[arg-type]
                break
