"""Reading and writing the files that hold saves."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from shedding._model.checks import MAX_JSON_SIZE
from shedding._model.errors import SaveError
from shedding._words import printable


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Read a file, but no more of it than shows that it is too large."""
    if isinstance(path, str) and path.lstrip().startswith("{") and '"' in path:
        raise SaveError("That is a save's text, not its path. Use Game.from_json.")
    try:
        with open(Path(path), "rb") as file:
            return file.read(MAX_JSON_SIZE + 1)
    except (OSError, TypeError, ValueError) as error:
        raise _file_error("read", path, error) from error


def write_file(path: str | os.PathLike[str], text: str) -> None:
    """Write a file whole or not at all."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise ValueError("it is not an ordinary file")
        handle, draft = tempfile.mkstemp(dir=target.parent, suffix=".part")
        try:
            with open(handle, "w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(handle)
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(draft)
    except (OSError, TypeError, ValueError) as error:
        raise _file_error("write", path, error) from error


def _file_error(action: str, path: object, error: Exception) -> SaveError:
    reason = getattr(error, "strerror", None) or error
    return SaveError(printable(f"Cannot {action} {path}: {reason}."))
