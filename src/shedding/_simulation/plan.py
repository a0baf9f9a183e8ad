"""Checking how many games to play and where, and sharing them out."""

import collections
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from typing import Self, TypeVar

import attrs

from shedding import SheddingError
from shedding._model.checks import MAX_GAMES, MAX_JOBS, whole_number

T = TypeVar("T")

_MOST_DEALS_IN_A_BATCH = 50
_BATCHES_IN_FLIGHT = 256


@attrs.frozen
class Plan:
    """How many games to play, and who does the work."""

    games: int
    jobs: int
    executor: Executor | None

    @classmethod
    def checked(cls, games: int, jobs: int, executor: Executor | None) -> Self:
        """Make a plan from a caller's arguments."""
        games = whole_number(games, "The number of games", 1, MAX_GAMES)
        jobs = whole_number(jobs, "The number of jobs", 1, MAX_JOBS)
        if executor is not None and (jobs > 1 or not hasattr(executor, "submit")):
            raise SheddingError("Give either jobs or a concurrent.futures.Executor.")
        return cls(games, jobs, executor)

    def results(
        self, run: Callable[[range], T], rotations: int
    ) -> Generator[T, None, None]:
        """Run batches of whole deals, in order so that the first failure is fixed."""
        deals = min(self.games // rotations // 200 + 1, _MOST_DEALS_IN_A_BATCH)
        games, size = range(self.games), deals * rotations
        batches = (games[at : at + size] for at in games[::size])
        if self.executor is not None:
            yield from _in_executor(run, batches, self.executor)
        elif self.jobs > 1:
            yield from _in_processes(run, batches, self.jobs)
        else:
            yield from map(run, batches)


def _in_processes(
    run: Callable[[range], T], batches: Iterator[range], jobs: int
) -> Iterator[T]:
    try:  # Only now, as Python in a browser or on a phone has no processes.
        from shedding._simulation.processes import in_processes
    except ImportError as error:
        raise SheddingError("This Python has no processes. Use jobs=1.") from error
    return in_processes(run, batches, jobs)


def _in_executor(
    run: Callable[[range], T], batches: Iterator[range], executor: Executor
) -> Iterator[T]:
    flying = collections.deque[Future[T]]()
    try:
        for batch in batches:
            flying.append(executor.submit(run, batch))
            if len(flying) == _BATCHES_IN_FLIGHT:
                yield flying.popleft().result()
        while flying:
            yield flying.popleft().result()
    finally:
        for future in flying:
            future.cancel()
