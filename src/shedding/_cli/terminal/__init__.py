"""The command ``play``: seating people and bots at a game in the terminal."""

import importlib.util
import itertools
import sys
from argparse import Namespace
from pathlib import Path

from shedding import Game, Match, SheddingError, bots
from shedding._cli import loading
from shedding._cli.output import Narrator, current_game
from shedding._cli.terminal.saving import Saver
from shedding._words import counted, quote


def play(arguments: Namespace) -> None:
    """Deal or load a game or a match, and play it at the terminal."""
    if sys.stdin is None or sys.stdout is None:
        raise SheddingError("'play' needs input and output, and one is closed.")
    if not importlib.util.find_spec("rich"):
        extra = f"{loading.DISTRIBUTION}[terminal]"
        raise SheddingError(f"'play' needs the extra {extra}. Run: pip install rich")
    from shedding._cli.terminal.screen import Screen
    from shedding._cli.terminal.session import Session

    narrator = Narrator.of(arguments)
    table, saver = _deal_or_resume(arguments)
    narrator.check_names(table.players)
    seats = _seat_players(arguments, current_game(table))
    screen = Screen(table.rules, table.players, narrator, letters=arguments.ascii)
    Session(table, seats, screen, saver).run()


def _deal_or_resume(arguments: Namespace) -> tuple[Game | Match, Saver]:
    flags = _resume_flags(arguments)
    if arguments.resume is None:
        if arguments.stored:
            raise SheddingError("--stored goes with --resume FILE.")
        table = loading.deal(arguments, arguments.seed)
        return table, Saver(table, flags)

    if arguments.without or arguments.set or arguments.players is not None:
        raise SheddingError("A saved game has its own rules and players; give neither.")
    if arguments.hands is not None or arguments.target is not None:
        raise SheddingError("A save has its own end; give no --hands or --target.")
    content = loading.read_save(arguments.resume)
    table = loading.open_save(arguments, content)
    saver = Saver(table, flags)
    # With --stored the file's moves are not loaded, so it must not be written over.
    if not arguments.stored:
        saver.adopt(Path(arguments.resume), content)
    return table, saver


def _seat_players(arguments: Namespace, game: Game) -> list[bots.Bot | None]:
    """Give each seat its bot, or None for a person."""
    try:
        people = {int(seat) for seat in arguments.seat.split(",")}
    except ValueError:
        given = quote(arguments.seat)
        raise SheddingError(f"--seat takes numbers, as in 0,2, not {given}.") from None
    for seat in people:
        game.view(seat)  # Refuses a seat that the table lacks.

    others = [seat for seat in range(game.players) if seat not in people]
    names = arguments.bots.split(",")
    if len(names) > max(len(others), 1):
        raise SheddingError(f"Give at most {counted(max(len(others), 1), 'bot')}.")
    seats: list[bots.Bot | None] = [None] * game.players
    for seat, name in zip(others, itertools.cycle(names)):
        seed = None if arguments.seed is None else arguments.seed ^ seat
        seats[seat] = bots.named(name, seed)
    return seats


def _resume_flags(arguments: Namespace) -> list[str]:
    """List the words of the command line that a save does not record."""
    words = loading.own_code_flags(arguments)
    if arguments.ascii:
        words.append("--ascii")
    defaults = {"seat": "0", "bots": "greedy", "language": None, "names": ""}
    for name, default in defaults.items():
        value = getattr(arguments, name)
        if value == default:
            continue
        if value.startswith("-"):  # On its own, it would be read as a flag.
            words.append(f"--{name}={value}")
        else:
            words += [f"--{name}", value]
    return words
