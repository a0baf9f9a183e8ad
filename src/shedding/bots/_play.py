"""Seating bots at a game: finding them by name, and asking each for its moves."""

import importlib
import os
import random
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import cast

from shedding import Game, Move, SheddingError
from shedding._words import printable, quote, slug, unknown
from shedding.bots._base import Bot, Random, any_time_verbs, race_phases
from shedding.bots._greedy import Greedy
from shedding.bots._search import Search
from shedding.events import Event

_BUILT_IN = {"random": Random, "greedy": Greedy, "search": Search}
_FORMS = *_BUILT_IN, "search:budget=N", "search:seconds=S", "module:name"


def play(game: Game, bots: Sequence[Bot | str | None]) -> Iterator[tuple[Event, ...]]:
    """Have bots play until the game ends, or until it waits only for people.

    This is a generator: nothing happens until you iterate over it. It yields the events
    of each move as the move is made.

    A bot that may move out of turn is asked first. It may decline with ``None``, and is
    not offered the same moves again until the game has gone on. Where one answer can
    close a question, lots are drawn for which bot is asked first.

    :param bots: For each seat a bot, the name of one, or ``None`` for a person.
    :raises SheddingError: if a bot's move is refused.

    >>> game = Game("crazy-eights", players=3, seed=1, dealer=0)
    >>> story = list(bots.play(game, [None, "greedy", "greedy"]))
    >>> game.turn
    0
    """
    if not isinstance(game, Game):
        raise SheddingError(f"Bots play a Game, not {quote(game)}.")
    if not isinstance(bots, Sequence) or len(bots) != game.players:
        raise SheddingError(
            f"Give a bot for each of the {game.players} seats, not {quote(bots)}."
        )
    seated = [None if bot is None else to_bot(bot) for bot in bots]
    people = [seat for seat, bot in enumerate(seated) if bot is None]
    scheduler = Scheduler(game, people)

    while (seat := scheduler.next_seat()) is not None:
        bot = seated[seat]
        if bot is None:
            return
        view = game.view(seat)
        try:
            move = bot(view)
        except Exception:
            # A seat with no move is the fault of the rules. default_move() says so.
            if not view.legal_moves():
                game.default_move(seat)
            raise
        events = scheduler.play(move)
        if events is not None:
            yield events


class Scheduler:
    """Decides which seat is asked next, when several may move."""

    def __init__(self, game: Game, people: Collection[int] = ()) -> None:
        self._game, self._people = game, people
        self._any_time = any_time_verbs(game.rules, game.players)
        self._races = race_phases(game.rules, game.players)
        self._seat, self._may_decline = game.turn, False
        #: The moves that seats have been offered out of turn, and the move number
        #: for which that holds. They are not offered again until it changes.
        self._offered: set[tuple[int, Move]] = set()
        self._offered_at = game.move_number

    def next_seat(self) -> int | None:
        """Return the seat to ask, or ``None`` if the game is over.

        It is a person's seat only if no bot is left to ask.
        """
        game = self._game
        movers = game.movers
        if len(movers) > 1:
            self._seat, self._may_decline = self._choose_among(movers)
        elif movers:
            self._seat, self._may_decline = movers[0], False
        else:
            return None
        return self._seat

    def play(self, move: Move | str | None) -> tuple[Event, ...] | None:
        """Make the move of the seat that was asked. Return ``None`` if it declined."""
        if move is None and self._may_decline:
            return None
        events = self._game.play(move, self._seat)  # type: ignore[arg-type]

        # A move that takes no turn does not renew the offers. If it did, bots could
        # make such moves for ever, and the seat whose turn it is would never be asked.
        if self._offered and Move.parse(str(move)).verb in self._any_time:
            self._offered_at += 1
        return events

    def _choose_among(self, movers: Sequence[int]) -> tuple[int, bool]:
        """Return the seat to ask, and whether it is asked out of turn."""
        game = self._game
        if game.move_number != self._offered_at:
            self._offered.clear()
            self._offered_at = game.move_number
        waiting = game.view(None).waiting

        # Moves out of turn come first, because the next move would end the chance.
        for seat in movers:
            if seat not in waiting and seat not in self._people:
                offered = {(seat, move) for move in game.distinct_moves(seat)}
                if not offered <= self._offered:
                    self._offered |= offered
                    return seat, True

        # In a race the first answer may be the only one, so no seat is always first.
        seats = [seat for seat in waiting if seat not in self._people] or waiting
        if game.phase in self._races:
            return random.Random(game.move_number).choice(seats), False
        return seats[0], False


def named(name: str, seed: int | None = None) -> Bot:
    """Make a bot from its name.

    The built-in ones are ``random``, ``greedy``, ``search``, ``search:budget=N`` and
    ``search:seconds=S``. ``module:name`` is a bot of your own, or a class that makes
    one with no arguments. The module is imported, from the current folder if it is not
    installed, so do not pass on a name that a stranger has given you.

    :raises SheddingError: if there is no such bot.

    >>> bots.named("search:budget=50", seed=3)
    Search(seed=3, budget=50)
    """
    name = name if isinstance(name, str) else quote(name)
    text = slug(name)
    if text in _BUILT_IN:
        return _BUILT_IN[text](seed)

    # slug() has turned any spaces round the ":" and the "=" into hyphens.
    if found := re.fullmatch(r"search:-?budget-?=-?([0-9]{1,9})", text):
        return Search(seed, budget=int(found[1]))
    if found := re.fullmatch(r"search:-?seconds-?=-?([0-9]{0,9}\.?[0-9]{1,9})", text):
        return Search(seed, seconds=float(found[1]))

    found = re.fullmatch(r"(\w+(?:\.\w+)*):(\w+)", name.strip())
    if not found or text.startswith("search:"):
        raise SheddingError(unknown("bot", name, _FORMS))
    bot = _import_bot(found[1], found[2])
    return bot if seed is None else reseeded(bot, seed)


def to_bot(bot: object) -> Bot:
    """Check a bot that a caller has given, as itself or by name."""
    if isinstance(bot, str):
        return named(bot)
    if not callable(bot) or isinstance(bot, type):
        raise SheddingError(
            f"{quote(bot)} is not a bot. Give a name, an instance such as Greedy(), "
            "or a function of a view."
        )
    return bot


def reseeded(bot: Bot, seed: int) -> Bot:
    """Return a fresh bot with this seed, or the same bot if it takes no seed."""
    return cast(Bot, bot.seeded(seed)) if hasattr(bot, "seeded") else bot


def _import_bot(module: str, name: str) -> Bot:
    # An installed command does not look in the current folder, as "python -m" does.
    # The folder stays on the path, so that worker processes find the module too.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = getattr(importlib.import_module(module), name)
        bot = found() if isinstance(found, type) else found
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        message = f"Cannot load the bot {module}:{name}. {problem}"
        raise SheddingError(printable(message)) from error
    if not callable(bot):
        raise SheddingError(
            f"{module}:{name} is {quote(bot)}, not a function of a view."
        )
    return cast(Bot, bot)
