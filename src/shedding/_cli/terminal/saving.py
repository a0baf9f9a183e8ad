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
    """Knows which files are this game's own. Its methods return what to tell the user.

    A file is its own while it holds what this game read from it or last wrote to it.
    Another terminal may have resumed the same save, and played on.
    """

    def __init__(self, flags: list[str]) -> None:
        self._flags = flags
        self._latest: Path | None = None
        self._contents: dict[str, bytes] = {}

    def adopt(self, path: str | Path, content: bytes) -> None:
        """Take a file that holds this game as the place to save it."""
        self._latest = Path(path)
        self._contents[os.path.realpath(path)] = content

    def save(self, table: Game | Match, name: str = "") -> Message:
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
            table.save(path)
        except SaveError as error:
            why = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
            template = "Cannot write {path}: {why}."
            raise SaveError(Message("unsaved", template, path=path, why=why)) from error
        self.adopt(path, read_save(path))

        file = f"./{path}" if str(path).startswith("-") else str(path)
        command = shell_command("shedding", "play", "--resume", file, *self._flags)
        return Message("saved", "Saved. To go on: {command}", command=command)

    def rescue(self, table: Game | Match) -> Message:
        """Save the game wherever that can be done, or else give the save as text."""
        with contextlib.suppress(SaveError):
            return self.save(table)
        for folder in ".", tempfile.gettempdir():
            with contextlib.suppress(SaveError):
                return self.save(table, str(_unused_path(folder)))
        one_line = " ".join(line.strip() for line in table.to_json().splitlines())
        template = "No file can be written. To go on, put this in one: {save}"
        return Message("no-file", template, save=one_line)

    def _may_write(self, path: Path) -> bool:
        if not os.path.lexists(path):
            return True
        if not path.is_file():
            return False
        known = self._contents.get(os.path.realpath(path))
        return known is not None and known == read_save(path)


def _unused_path(folder: str) -> Path:
    path = Path(folder, "shedding-save.json")
    for number in itertools.count(2):
        if not os.path.lexists(path):
            break
        path = Path(folder, f"shedding-save-{number}.json")
    return path
