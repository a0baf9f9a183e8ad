"""Sharing a simulation out among workers, and gathering its figures."""

import collections
import concurrent.futures
import contextlib
import itertools
import pickle
import secrets
import signal
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Executor, Future
from typing import Any

import shedding
from shedding import Ruleset, SheddingError, Variant
from shedding._model.checks import (
    MAX_GAMES,
    MAX_JOBS,
    check_function,
    checked_seed,
    whole_number,
)
from shedding._simulation.report import Report
from shedding._simulation.tally import Tally
from shedding._simulation.trial import Trial
from shedding.bots import Bot
from shedding.bots._seating import seated

_MOST_DEALS_IN_A_BATCH = 50
_BATCHES_IN_FLIGHT = 256


def simulate(
    rules: Ruleset | Variant | str,
    games: int,
    *,
    players: int | None = None,
    bots: str | Bot | Iterable[str | Bot] | Mapping[str, str | Bot] = "greedy",
    seed: int | None = None,
    max_moves: int = 5_000,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Have bots play many games, and report who wins, how fast, and what happens.

    Each deal is played once for each different rotation of the bots round the table.
    The same seed gives the same report, however the work is split.

    :param players: The number of seats; by default the allowed number nearest to four.
    :param bots: Bots or their names, repeated until the seats are full. A mapping
        gives them labels. One with a ``seeded(seed)`` method is remade for each game.
    :param seed: Fixes every deal and every built-in bot; by default a new one.
    :param max_moves: The cap past which a game counts as unfinished.
    :param jobs: How many processes play.
    :param executor: Plays the games in place of ``jobs``. It is not shut down.
    :param progress: Called now and then with the number of games played so far.
    :raises SimulationError: if a bot or a plugin fails. It names the game's seed.
    :raises SheddingError: if an argument is wrong.

    >>> report = shedding.simulate(
    ...     "mukava", games=100, players=2, bots=["greedy", "random"], seed=1
    ... )
    >>> report.by_bot["greedy"].rate > 0.9
    True
    """
    games = whole_number(games, "The number of games", 1, MAX_GAMES)
    jobs = whole_number(jobs, "The number of jobs", 1, MAX_JOBS)
    max_moves = whole_number(max_moves, "max_moves", 1, MAX_GAMES)
    check_function(progress, "progress")
    if executor is not None and (jobs > 1 or not hasattr(executor, "submit")):
        raise SheddingError("Give either jobs or a concurrent.futures.Executor.")
    seed = secrets.randbits(32) if seed is None else checked_seed(seed)
    ruleset = shedding.rules(rules)
    players = ruleset.default_players if players is None else players
    ruleset.deal(players)  # Refuses a number that cannot play.
    trial = Trial(ruleset, _seating(bots, int(players)), seed, max_moves)

    total = Tally()
    with contextlib.closing(_run(trial, games, jobs, executor)) as tallies:
        for tally in tallies:
            total.add(tally)
            if progress:
                progress(total.games)
    return _report(trial, total)


def _seating(bots: object, players: int) -> tuple[tuple[str, Bot], ...]:
    if isinstance(bots, str):
        bots = bots.split(",")
    entries: list[tuple[str, Any]]
    if not isinstance(bots, Mapping):
        listed = list(bots) if isinstance(bots, Iterable) else [bots]
        entries = [(_label(bot, listed), bot) for bot in listed]
    else:
        entries = [(str(label), bot) for label, bot in bots.items()]
    if not 1 <= len(entries) <= players:
        raise SheddingError(f"Give 1 to {players} bots, not {len(entries)}.")
    labelled = [(label, seated(bot)) for label, bot in entries]
    return tuple(itertools.islice(itertools.cycle(labelled), players))


def _label(bot: object, among: list[object]) -> str:
    """Name a bot, with a number if a different one before it has the same name."""

    def name(bot: object) -> str:
        given = bot if isinstance(bot, str) else getattr(bot, "__name__", None)
        return (given or type(bot).__name__).strip().lower()

    namesakes: list[object] = []
    for other in among:
        if name(other) == name(bot) and other not in namesakes:
            namesakes.append(other)
    index = 0 if isinstance(bot, str) else namesakes.index(bot)
    return f"{name(bot)} {index + 1}" if index else name(bot)


def _processes(jobs: int, trial: Trial) -> Executor:
    try:
        pickle.dumps(trial)
    except Exception as error:
        raise SheddingError(
            "To reach other processes, bots and rules must be defined at the top level "
            f"of a module: {error}"
        ) from error
    # At Ctrl-C the workers then stop at once, and without a traceback each.
    quietly = signal.SIGINT, signal.SIG_DFL
    return concurrent.futures.ProcessPoolExecutor(jobs, None, signal.signal, quietly)


def _run(
    trial: Trial, games: int, jobs: int, executor: Executor | None
) -> Generator[Tally, None, None]:
    """Yield the batches' tallies in order, so that the first failure never varies."""
    deals = min(games // trial.rotations // 200 + 1, _MOST_DEALS_IN_A_BATCH)
    size = deals * trial.rotations
    batches = (range(at, min(at + size, games)) for at in range(0, games, size))
    if executor is None and jobs == 1:
        yield from map(trial.run, batches)
        return
    pool = _processes(jobs, trial) if executor is None else executor
    flying = collections.deque[Future[Tally]]()
    try:
        for batch in batches:
            flying.append(pool.submit(trial.run, batch))
            if len(flying) == _BATCHES_IN_FLIGHT:
                yield flying.popleft().result()
        while flying:
            yield flying.popleft().result()
    finally:
        if executor is None:
            # First, as a pool whose workers have died trips over cancelled futures.
            pool.shutdown(cancel_futures=True)
        for future in flying:
            future.cancel()


def _report(trial: Trial, total: Tally) -> Report:
    seats, finished = range(len(trial.seating)), total.lengths.total()
    return Report(
        rules=str(trial.rules),
        players=len(seats),
        bots=tuple(name for name, _ in trial.seating),
        seed=trial.seed,
        games=total.games,
        max_moves=trial.max_moves,
        unfinished=total.games - finished,
        by_bot={name: total.win_rate(name) for name, _ in trial.seating},
        by_seat=tuple(map(total.win_rate, seats)),
        from_starter=tuple(total.win_rate(("starter", place)) for place in seats),
        lengths=dict(sorted(total.lengths.items())),
        events={kind: n / finished for kind, n in sorted(total.events.items())},
    )
