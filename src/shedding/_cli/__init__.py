"""The ``shedding`` command."""

import io
import os
import sys
from collections.abc import Sequence

from shedding import SheddingError
from shedding._cli.parser import parse
from shedding._words import printable

_MISTAKE, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            arguments = parse(sys.argv[1:] if argv is None else argv)
            return arguments.run(arguments) or 0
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


def _complain(error: Exception) -> int:
    print(f"shedding: {printable(str(error))}", file=sys.stderr)
    return _MISTAKE
