"""Reading and writing the files that hold saves and rules."""

import contextlib
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from shedding._model.checks import MAX_JSON_SIZE
from shedding._model.errors import SaveError, SheddingError
from shedding._words import printable, quote

_DRAFT = ".part"


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Read a save's file, but no more of it than shows that it is too large."""
    if isinstance(path, str) and path.lstrip().startswith("{") and '"' in path:
        raise SaveError("That is a save's text, not its path. Use Game.from_json.")
    return read_start(path, MAX_JSON_SIZE + 1, SaveError)


def read_start(
    path: str | os.PathLike[str], size: int, error: type[SheddingError]
) -> bytes:
    """Read at most so many bytes of a file."""
    try:
        with open(Path(path), "rb") as file:
            return file.read(size)
    except (OSError, TypeError, ValueError) as cause:
        raise error(_problem("read", path, cause)) from cause


def write_file(path: str | os.PathLike[str], text: str) -> None:
    """Write a file whole or not at all, and so that it outlasts a power cut."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise ValueError("it is not an ordinary file")
        # A checksum, as the name itself may be as long as a name can be.
        prefix = f".shedding-{zlib.crc32(os.fsencode(target.name)):08x}-"
        with _tidying(target.parent, prefix):
            while not _replace(target, text, prefix):
                pass
        _sync(target.parent)
    except (OSError, TypeError, ValueError) as cause:
        raise SaveError(_problem("write", path, cause)) from cause


@contextlib.contextmanager
def _tidying(folder: Path, prefix: str) -> Iterator[None]:
    """Remove the drafts that killed processes left.

    A marker stands while a save is under way. Only if it is there already must the
    folder, which may be huge, be searched.
    """
    marker, littered = folder / f"{prefix}{_DRAFT}", False
    try:
        marker.touch(exist_ok=False)
    except FileExistsError:
        littered = True
    try:
        yield
    finally:
        drafts = folder.glob(f"{prefix}?*{_DRAFT}") if littered else ()
        for litter in *drafts, marker:
            with contextlib.suppress(OSError):
                litter.unlink()


def _replace(target: Path, text: str, prefix: str) -> bool:
    """Put a draft in the target's place, unless another save takes it for litter."""
    handle, draft = tempfile.mkstemp(_DRAFT, prefix, target.parent)
    try:
        with open(handle, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except FileNotFoundError:
        if os.path.exists(draft):
            raise
        return False
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
    return True


def _sync(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows and some file systems cannot.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _problem(action: str, path: object, error: Exception) -> str:
    reason = getattr(error, "strerror", None) or error
    shown = path if isinstance(path, str | os.PathLike) else quote(path)
    return printable(f"Cannot {action} {shown}: {reason}.")
