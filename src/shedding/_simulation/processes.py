"""Worker processes that end with their parent, however it ends.

The standard pool cannot stop a worker in mid-task, and outlives a killed parent.
"""

import contextlib
import itertools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from multiprocessing.connection import wait
from typing import Any, TypeVar

import attrs

from shedding import SheddingError

T = TypeVar("T")

_MOST_ON_WINDOWS = 61
_TOP_LEVEL = (
    "To reach other processes, bots and rules must be defined at the top level of a "
    "module that can be imported, not in a notebook or at the prompt. "
    "Move them, or use jobs=1"
)


@attrs.frozen
class _Failure:
    """An error in a worker. Its traceback cannot travel, so it goes as text."""

    error: Exception
    where: str


def in_processes(
    run: Callable[[range], T], batches: Iterator[range], jobs: int
) -> Generator[T, None, None]:
    """Yield the result of each batch, in order."""
    try:
        task = pickle.dumps(run)
    except Exception as error:
        raise SheddingError(f"{_TOP_LEVEL}: {error}") from error
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    first = list(itertools.islice(batches, jobs))
    workers: dict[Any, multiprocessing.Process] = {}
    try:
        for _ in first:
            _start(workers)
        for result in _share(task, itertools.chain(first, batches), list(workers)):
            if isinstance(result, _Failure):
                raise result.error from Exception(result.where)
            yield result
    finally:
        for worker in workers.values():
            worker.kill()
        for pipe, worker in workers.items():
            worker.join()
            pipe.close()


def _start(workers: dict[Any, multiprocessing.Process]) -> None:
    try:
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            worker = multiprocessing.Process(target=_work, args=(theirs,))
            worker.start()
        workers[ours] = worker
    except (OSError, ImportError, NotImplementedError, AssertionError) as error:
        raise SheddingError(
            f"Cannot start a process here: {error}. Use jobs=1."
        ) from error


def _share(task: bytes, batches: Iterator[range], idle: list[Any]) -> Iterator[Any]:
    """Give each batch to the next pipe that is idle, and yield the replies in order."""
    numbered, due = enumerate(batches), 0
    busy: dict[Any, int] = {}
    replies: dict[int, Any] = {}
    try:
        for pipe in idle:
            pipe.send_bytes(task)
        while True:
            for pipe, (number, batch) in zip(idle, numbered, strict=False):
                pipe.send(batch)
                busy[pipe] = number
            if not busy:
                return
            ready = wait(list(busy))
            idle = [pipe for pipe in busy if pipe in ready]
            replies |= {busy.pop(pipe): pipe.recv() for pipe in idle}
            while due in replies:
                yield replies.pop(due)
                due += 1
    except (EOFError, OSError) as error:
        raise SheddingError(
            "A worker process died: it was killed, ran out of memory, or could not "
            "start. A script must be a file, and must simulate only under "
            'if __name__ == "__main__". Otherwise, use jobs=1.'
        ) from error


def _work(pipe: Any) -> None:
    # Ctrl-C reaches every process, and the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):  # The parent is gone.
        task, run = pipe.recv_bytes(), None
        while True:
            batch = pipe.recv()
            try:
                run = run or _unpickled(task)
                reply = run(batch)
            except Exception as error:
                reply = _Failure(error, traceback.format_exc())
            if sys.stdout:
                sys.stdout.flush()  # A bot may print, and a worker ends by a kill.
            pipe.send(reply)


def _unpickled(task: bytes) -> Any:
    try:
        return pickle.loads(task)
    except Exception as error:
        raise SheddingError(f"{_TOP_LEVEL}: {error}") from error


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
