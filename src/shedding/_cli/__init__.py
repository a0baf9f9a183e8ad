"""The ``shedding`` command: running it, and turning its outcome into an exit status."""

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
from shedding._cli.arguments import parse
from shedding._cli.output import warn

_MISTAKE = 2
# A shell reports death by a signal as 128 plus the signal's number.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_TERMINATED = 143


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
            # A closed pipe must fail here, where it is caught, and not at exit.
            if sys.stdout:
                sys.stdout.flush()
    except SheddingError as error:
        warn(str(error))
        return _MISTAKE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python would otherwise try the dead stream again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        warn(str(error))
        return _MISTAKE


def _run(arguments: Namespace) -> int:
    if arguments.command == "play":  # It answers signals itself, by saving the game.
        return arguments.run(arguments) or 0
    try:
        with _raising_on_sigterm():
            return arguments.run(arguments) or 0
    except _Terminated:
        warn("Terminated.")
        return _TERMINATED
    except KeyboardInterrupt:
        warn("Interrupted.")
        return _INTERRUPTED


@contextlib.contextmanager
def _raising_on_sigterm() -> Iterator[None]:
    def terminate(*_: object) -> NoReturn:
        raise _Terminated

    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTERM, terminate)
            stack.callback(signal.signal, signal.SIGTERM, before or signal.SIG_DFL)
        yield
