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


def seated(bot: object) -> Bot:
    """Return a bot, given as itself or by name."""
    if isinstance(bot, str):
        return named(bot)
    if not callable(bot) or isinstance(bot, type):
        raise SheddingError(
            f"{quote(bot)} is not a bot. Give a name, an instance such as Greedy(), "
            "or a function of a view."
        )
    return bot


def play(game: Game, bots: Sequence[Bot | str]) -> Iterator[tuple[Event, ...]]:
    """Have bots play a game to its end, and yield each move's events as it is made.

    A seat that could play out of turn is asked first, and may decline with ``None``.

    :param bots: A bot, or the name of one, for each seat.
    :raises SheddingError: if a bot's move is refused.
    """
    if not isinstance(game, Game):
        raise SheddingError(f"Bots play a Game, not {quote(game)}.")
    if not isinstance(bots, Sequence) or len(bots) != game.players:
        raise SheddingError(
            f"Give a bot for each of the {game.players} seats, not {quote(bots)}."
        )
    players = list(map(seated, bots))
    while not game.over:
        turn, *others = game.movers
        for seat in [*others, turn] if game.phase == "play" else [turn]:
            view = game.view(seat)
            # With no move to choose from, the default raises the rules' fault.
            move = players[seat](view) if view.legal_moves() else game.default_move()
            if move is not None or seat == turn:
                yield game.play(move, seat)  # type: ignore[arg-type]
                break
