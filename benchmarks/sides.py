"""The sides of a comparison, and having their processes take turns."""

import contextlib
import json
import statistics
import subprocess
from pathlib import Path

import attrs
from installing import environment

HERE = Path(__file__).parent
COLD_GAMES = 20
ROUND_SECONDS = 0.1
# Every round has deals of its own, the same for each side.
SEEDS_A_ROUND = 1_000_000


@attrs.frozen
class Side:
    """A Python, and which engine it runs."""

    name: str
    python: str
    source: Path | None = None
    engine: str = "shedding"
    accelerator: str = "on"

    def run(self, *words):
        command, env = [self.python, *words], environment(self.source)
        return subprocess.check_output(command, env=env, text=True).split()

    def games(self):
        return self.run("-c", "import shedding; print(*shedding.variants())")

    def start_up(self, game):
        """Return the seconds of the import, and of the first game."""
        return tuple(map(float, self.run(HERE / "start_up.py", game)))

    def start(self, game, kind):
        return subprocess.Popen(
            [self.python, HERE / "worker.py", self.engine, game, kind],
            env=environment(self.source) | {"SHEDDING_ACCELERATOR": self.accelerator},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )


@attrs.frozen
class Round:
    games: int
    moves: int
    seconds: float

    @property
    def rate(self):
        return self.moves / self.seconds


@attrs.frozen
class Timing:
    """How one side did at one kind of work."""

    cold: Round
    warm: list[Round]

    @property
    def warm_rates(self):
        return [played.rate for played in self.warm]

    @property
    def warm_rate(self):
        return statistics.median(self.warm_rates)

    @property
    def moves_a_game(self):
        played = total([self.cold, *self.warm])
        return played.moves / played.games


def total(rounds):
    return Round(*map(sum, zip(*map(attrs.astuple, rounds), strict=True)))


def time_in_turns(sides, game, kind, warm_up, rounds):
    """Time some work in a fresh process for each side: first cold, and then warm.

    Only one process works at a time, and turns are short, so that a machine's changes
    of pace fall on all alike. Return the timings, and the packages that sides lack.
    """
    with contextlib.ExitStack() as stack:
        workers, lacking = {}, {}
        for side in sides:
            worker = stack.enter_context(side.start(game, kind))
            if missing := read(worker)["missing"]:
                lacking[side] = missing
            else:
                workers[side] = worker
        seeds = [n * SEEDS_A_ROUND for n in range(2, rounds + 2)]
        cold = take_turns(workers, range(COLD_GAMES), 0)
        take_turns(workers, [SEEDS_A_ROUND], warm_up)
        warm = take_turns(workers, seeds, ROUND_SECONDS)
    return {side: Timing(total(cold[side]), warm[side]) for side in workers}, lacking


def take_turns(workers, first_seeds, seconds):
    rounds, order = {side: [] for side in workers}, list(workers)
    for first_seed in first_seeds:
        for side in order:
            print(json.dumps([first_seed, seconds]), file=workers[side].stdin)
            workers[side].stdin.flush()
            rounds[side].append(Round(**read(workers[side])))
        order.reverse()
    return rounds


def read(worker):
    line = worker.stdout.readline()
    if not line:
        raise SystemExit(f"This process failed: {' '.join(map(str, worker.args))}")
    return json.loads(line)
