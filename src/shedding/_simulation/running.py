"""Setting up a simulation, and gathering its figures."""

import contextlib
import itertools
import secrets
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

import shedding
from shedding import Ruleset, SheddingError, Variant
from shedding._model.checks import (
    MAX_GAMES,
    check_function,
    checked_seed,
    whole_number,
)
from shedding._simulation.plan import Plan
from shedding._simulation.report import Report
from shedding._simulation.tally import Loss, Place, Tally
from shedding._simulation.trial import Trial
from shedding.bots import Bot
from shedding.bots._naming import seated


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
    :raises SheddingError: if an argument is wrong, or a worker process dies.

    >>> report = shedding.simulate(
    ...     "mukava", games=100, players=2, bots=["greedy", "random"], seed=1
    ... )
    >>> report.by_bot["greedy"].rate > 0.9
    True
    """
    plan = Plan.checked(games, jobs, executor)
    check_function(progress, "progress")
    trial = trial_of(shedding.rules(rules), players, bots, seed, max_moves)

    total = Tally()
    with contextlib.closing(plan.results(trial.run, trial.rotations)) as tallies:
        for tally in tallies:
            total.add(tally)
            if progress:
                progress(total.games)
    return report_of(trial, total)


def trial_of(
    rules: Ruleset, players: int | None, bots: object, seed: int | None, max_moves: int
) -> Trial:
    """Make a trial from a caller's arguments."""
    max_moves = whole_number(max_moves, "max_moves", 1, MAX_GAMES)
    seed = secrets.randbits(32) if seed is None else checked_seed(seed)
    players = rules.default_players if players is None else players
    rules.deal(players)  # Refuses a number that cannot play.
    return Trial(rules, _seating(bots, int(players)), seed, max_moves)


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


def report_of(trial: Trial, total: Tally) -> Report:
    """Turn the counts of a trial's games into figures."""
    seats, finished = range(len(trial.seating)), total.finished
    names = [name for name, _ in trial.seating]
    return Report(
        rules=str(trial.rules),
        players=len(seats),
        bots=tuple(names),
        seed=trial.seed,
        games=total.games,
        max_moves=trial.max_moves,
        unfinished=total.games - finished,
        by_bot={name: total.win_rate(name) for name in names},
        by_seat=tuple(map(total.win_rate, seats)),
        from_starter=tuple(total.win_rate(Place(place)) for place in seats),
        lengths=dict(sorted(total.lengths.items())),
        events={kind: n / finished for kind, n in sorted(total.events.items())},
        losses_by_bot={name: total.win_rate(Loss(name)) for name in names},
        losses_by_seat=tuple(total.win_rate(Loss(seat)) for seat in seats),
        scores_by_bot={n: total.mean_score(n) for n in names if total.scored},
        scores_by_seat=tuple(total.mean_score(s) for s in seats if total.scored),
    )
