"""Saving the terminal game, never over moves that it has not loaded."""

import contextlib
import itertools
import os
import tempfile
from pathlib import Path

from shedding import Game, Match, Message, SaveError
from shedding._cli.loading import read_save
from shedding._cli.output import shell_command


class Saver:
    """Knows which files are a game's own. Its methods return what to tell the user.

    A file is its own while it holds what this game read from it or last wrote to it.
    Another terminal may have resumed the same save, and played on.
    """

    def __init__(self, table: Game | Match, flags: list[str]) -> None:
        self._table = table
        self._flags = flags
        self._latest: Path | None = None
        self._contents: dict[str, bytes] = {}

    def adopt(self, path: Path, content: bytes) -> None:
        """Take a file that holds this game as the place to save it."""
        self._latest = path
        self._contents[os.path.realpath(path)] = content

    def save(self, name: str = "") -> Message:
        """Save under a name, or else in the game's own file, or else in a new one."""
        if name:
            path = Path(os.path.expanduser(name))
        elif self._latest and self._may_write(self._latest):
            path = self._latest
        else:
            path = _unused_path(".")
        if not self._may_write(path):
            template = "{path} already exists. Choose another name."
            raise SaveError(Message("taken", template, path=path))

        try:
            self._table.save(path)
        except SaveError as error:
            why = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
            template = "Cannot write {path}: {why}."
            raise SaveError(Message("unsaved", template, path=path, why=why)) from error
        self.adopt(path, read_save(path))

        file = f"./{path}" if str(path).startswith("-") else str(path)
        command = shell_command("shedding", "play", "--resume", file, *self._flags)
        return Message("saved", "Saved. To go on: {command}", command=command)

    def rescue(self) -> Message:
        """Save as usual, or else in a new file here, or else among temporary files."""
        for name in "", str(_unused_path(".")):
            with contextlib.suppress(SaveError):
                return self.save(name)
        return self.save(str(_unused_path(tempfile.gettempdir())))

    def _may_write(self, path: Path) -> bool:
        if not os.path.lexists(path):
            return True
        known = self._contents.get(os.path.realpath(path))
        return known is not None and path.is_file() and known == read_save(path)


def _unused_path(folder: str) -> Path:
    path = Path(folder, "shedding-save.json")
    for number in itertools.count(2):
        if not os.path.lexists(path):
            break
        path = Path(folder, f"shedding-save-{number}.json")
    return path
