"""The ``shedding`` command."""

import contextlib
import io
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import NoReturn

from shedding import SheddingError
from shedding._cli.parser import parse
from shedding._words import printable

_MISTAKE, _INTERRUPTED, _PIPE_CLOSED, _TERMINATED = 2, 130, 141, 143


class _Terminated(KeyboardInterrupt):
    """SIGTERM arrived. It unwinds as Ctrl-C does, so that workers are stopped."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(parse(sys.argv[1:] if argv is None else argv))
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except SheddingError as error:
        return _complain(error)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python would otherwise try the dead stream again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return _PIPE_CLOSED if isinstance(error, BrokenPipeError) else _complain(error)


def _run(arguments: Namespace) -> int:
    if arguments.command == "play":  # It answers signals itself, by saving the game.
        if sys.stdin is None or sys.stdout is None:
            raise SheddingError("'play' needs input and output, and one is closed.")
        return arguments.run(arguments) or 0
    try:
        with _unwinding_on_sigterm():
            return arguments.run(arguments) or 0
    except _Terminated:
        return _complain("Terminated.", _TERMINATED)
    except KeyboardInterrupt:
        return _complain("Interrupted.", _INTERRUPTED)


@contextlib.contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    def unwind(*_: object) -> NoReturn:
        raise _Terminated

    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTERM, unwind)
            stack.callback(signal.signal, signal.SIGTERM, before or signal.SIG_DFL)
        yield


def _complain(problem: object, status: int = _MISTAKE) -> int:
    if sys.stderr:
        print(f"shedding: {printable(str(problem))}", file=sys.stderr)
    return status
