"""Saving the terminal game without ever overwriting someone else's file."""

import contextlib
import itertools
import os
import shlex
import tempfile
from pathlib import Path

from shedding import Message, SaveError
from shedding._cli.sittings import Sitting


class Saver:
    """Knows which file is this game's own. Its methods return what to tell the user."""

    def __init__(self, resumed: str | None, flags: str) -> None:
        self._path = None if resumed is None else Path(resumed)
        self._flags = flags

    def save(self, sitting: Sitting, name: str = "") -> Message:
        """Save under a name, or else where the game was last saved."""
        path = Path(os.path.expanduser(name)) if name else self._path or _unused(".")
        if path != self._path and os.path.lexists(path):
            template = "{path} already exists. Choose another name."
            raise SaveError(Message("taken", template, path=path))
        try:
            sitting.save(path)
        except SaveError as error:
            why = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
            template = "Cannot write {path}: {why}."
            raise SaveError(Message("unsaved", template, path=path, why=why)) from error
        self._path = path
        file = f"./{path}" if str(path).startswith("-") else str(path)
        command = f"shedding play --resume {shlex.quote(file)} {self._flags}".strip()
        return Message("saved", "Saved. To go on: {command}", command=command)

    def rescue(self, sitting: Sitting) -> Message:
        """Save the game wherever that can be done."""
        with contextlib.suppress(SaveError):
            return self.save(sitting)
        for folder in ".", tempfile.gettempdir():
            with contextlib.suppress(SaveError):
                return self.save(sitting, str(_unused(folder)))
        one_line = " ".join(line.strip() for line in sitting.to_json().splitlines())
        template = "No file can be written. To go on, put this in one: {save}"
        return Message("no-file", template, save=one_line)


def _unused(folder: str) -> Path:
    tails = (f"-{number}" if number > 1 else "" for number in itertools.count(1))
    paths = (Path(folder, f"shedding-save{tail}.json") for tail in tails)
    return next(path for path in paths if not os.path.lexists(path))
