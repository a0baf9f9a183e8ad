"""Sitting bots at a game."""

from collections.abc import Iterator, Sequence

from shedding import Game, SheddingError
from shedding._words import quote
from shedding.bots._asking import Asker
from shedding.bots._base import Bot
from shedding.bots._naming import seated
from shedding.events import Event


def play(game: Game, bots: Sequence[Bot | str | None]) -> Iterator[tuple[Event, ...]]:
    """Have bots play until the game ends or waits only for people.

    This is a generator, which yields each move's events as the move is made.

    A seat that may move though the game does not wait for it is asked first. It may
    decline with ``None``, and is not offered the same moves again until the game has
    gone on. Where one answer can close a question, lots are drawn for who is asked.

    :param bots: A bot, or the name of one, for each seat. ``None`` is a person.
    :raises SheddingError: if a bot's move is refused.
    """
    if not isinstance(game, Game):
        raise SheddingError(f"Bots play a Game, not {quote(game)}.")
    if not isinstance(bots, Sequence) or len(bots) != game.players:
        raise SheddingError(
            f"Give a bot for each of the {game.players} seats, not {quote(bots)}."
        )
    players = {seat: seated(bot) for seat, bot in enumerate(bots) if bot is not None}
    asker = Asker(game, people=set(range(game.players)) - players.keys())
    while not game.over:
        seat = asker.next_seat()
        if seat not in players:
            return
        view = game.view(seat)
        try:
            move = players[seat](view)
        except Exception:
            if not view.legal_moves():
                game.default_move(seat)  # It raises the fault, which is the rules'.
            raise
        if (events := asker.answer(move)) is not None:
            yield events
