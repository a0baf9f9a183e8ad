"""Running the command in a real pseudo-terminal."""

import os
import signal
import sys

import pexpect


def terminal(words, folder=None, **environment):
    """Start ``shedding`` in a terminal of 80 columns."""
    inherited = {
        k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")
    }
    return pexpect.spawn(
        sys.executable,
        ["-m", "shedding", *words.split()],
        cwd=folder,
        env=inherited | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment,
        encoding="utf-8",
        codec_errors="replace",
        dimensions=(24, 80),
        timeout=60,
        # A test run in the background passes on that Ctrl-C is to be ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
