"""Saving the terminal game without ever overwriting someone else's file."""

import contextlib
import itertools
import os
import shlex
import tempfile
from pathlib import Path

from shedding import Game, SaveError


class Saver:
    """Knows which file is this game's own. Its methods return what to tell the user."""

    def __init__(self, resumed: str | None, flags: str) -> None:
        self._path = None if resumed is None else Path(resumed)
        self._flags = flags

    def save(self, game: Game, name: str = "") -> str:
        """Save under a name, or else where the game was last saved."""
        path = Path(os.path.expanduser(name)) if name else self._path or _unused(".")
        if path != self._path and os.path.lexists(path):
            raise SaveError(f"{path} already exists. Choose another name.")
        game.save(path)
        self._path = path
        command = f"shedding play --resume {shlex.quote(str(path))} {self._flags}"
        return f"Saved. To go on: {command.strip()}"

    def rescue(self, game: Game) -> str:
        """Save the game wherever that can be done."""
        with contextlib.suppress(SaveError):
            return self.save(game)
        for folder in ".", tempfile.gettempdir():
            with contextlib.suppress(SaveError):
                return self.save(game, str(_unused(folder)))
        one_line = " ".join(line.strip() for line in game.to_json().splitlines())
        return f"No file can be written. To go on, put this in one: {one_line}"


def _unused(folder: str) -> Path:
    tails = (f"-{number}" if number > 1 else "" for number in itertools.count(1))
    paths = (Path(folder, f"shedding-save{tail}.json") for tail in tails)
    return next(path for path in paths if not os.path.lexists(path))
