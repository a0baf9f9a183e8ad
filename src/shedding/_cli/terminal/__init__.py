"""The command that seats a person against bots."""

import importlib.util
import itertools
import shlex
from argparse import Namespace

from shedding import Game, SheddingError, bots
from shedding._cli.choosing import DISTRIBUTION, ruleset
from shedding._cli.terminal.saving import Saver
from shedding._words import counted


def play(arguments: Namespace) -> None:
    """Deal or load a game, and play it at the terminal."""
    if not importlib.util.find_spec("rich"):
        raise SheddingError(
            f"'play' needs the extra {DISTRIBUTION}[terminal]. Run: pip install rich"
        )
    from shedding._cli.terminal.prompt import Prompt
    from shedding._cli.terminal.screen import Screen

    game, seat, seed = _game(arguments), arguments.seat, arguments.seed
    game.view(seat)  # Refuses a seat that the table lacks.
    names = arguments.bots.split(",")
    if len(names) >= game.players:
        raise SheddingError(f"Give at most {counted(game.players - 1, 'bot')}.")
    others = [other for other in range(game.players) if other != seat]
    opponents = {
        other: bots.named(name, None if seed is None else seed ^ other)
        for other, name in zip(others, itertools.cycle(names))
    }
    flags = ["--seat", str(seat)] * (seat != 0)
    flags += ["--bots", arguments.bots] * (names != ["greedy"])
    saver = Saver(arguments.resume, shlex.join(flags))
    Prompt(game, seat, opponents, Screen(letters=arguments.ascii), saver).run()


def _game(arguments: Namespace) -> Game:
    if arguments.resume is None:
        return Game(ruleset(arguments), arguments.players, arguments.seed)
    changes = arguments.variant + arguments.added + arguments.without + arguments.set
    if changes or arguments.players is not None:
        raise SheddingError("A saved game has its own rules and players; give neither.")
    return Game.load(arguments.resume)
