"""The command that seats a person against bots."""

import importlib.util
import itertools
import shlex
from argparse import Namespace

from shedding import SheddingError, bots
from shedding._cli import sittings
from shedding._cli.choosing import DISTRIBUTION
from shedding._cli.terminal.saving import Saver
from shedding._cli.terminal.spelling import Spelling
from shedding._cli.voice import Voice
from shedding._words import counted

#: The flags that a save does not record, with their defaults.
_KEPT = {"seat": 0, "bots": "greedy", "language": "en", "names": ""}


def play(arguments: Namespace) -> None:
    """Deal or load a game or a match, and play it at the terminal."""
    if not importlib.util.find_spec("rich"):
        raise SheddingError(
            f"'play' needs the extra {DISTRIBUTION}[terminal]. Run: pip install rich"
        )
    from shedding._cli.terminal.evening import Evening
    from shedding._cli.terminal.screen import Screen

    seat, seed = arguments.seat, arguments.seed
    voice, sitting = Voice.of(arguments, you=seat), _sitting(arguments)
    sittings.present(sitting).view(seat)  # Refuses a seat that the table lacks.
    voice.check(sitting.players)
    names = arguments.bots.split(",")
    if len(names) >= sitting.players:
        raise SheddingError(f"Give at most {counted(sitting.players - 1, 'bot')}.")
    others = [other for other in range(sitting.players) if other != seat]
    opponents = {
        other: bots.named(name, None if seed is None else seed ^ other)
        for other, name in zip(others, itertools.cycle(names))
    }
    spelling = Spelling(sitting.rules, sitting.players, voice)
    screen = Screen(spelling, letters=arguments.ascii)
    saver = Saver(arguments.resume, _flags(arguments))
    Evening(sitting, seat, opponents, screen, saver).run()


def _sitting(arguments: Namespace) -> sittings.Sitting:
    if arguments.resume is None:
        if arguments.stored:
            raise SheddingError("--stored goes with --resume FILE.")
        return sittings.dealt(arguments, arguments.seed)
    changes = arguments.variant + arguments.added + arguments.without + arguments.set
    if changes or arguments.players is not None:
        raise SheddingError("A saved game has its own rules and players; give neither.")
    if arguments.hands is not None or arguments.target is not None:
        raise SheddingError("A save has its own end; give no --hands or --target.")
    return sittings.opened(arguments.resume, stored=arguments.stored)


def _flags(arguments: Namespace) -> str:
    words = ["--ascii"] if arguments.ascii else []
    for name, default in _KEPT.items():
        if (value := str(getattr(arguments, name))) != str(default):
            # On its own, a value that begins with a dash would be read as a flag.
            apart = not value.startswith("-")
            words += [f"--{name}", value] if apart else [f"--{name}={value}"]
    return shlex.join(words)
