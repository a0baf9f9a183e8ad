"""The commands that play many games."""

import contextlib
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import Any

import shedding
from shedding import Ruleset, testing
from shedding._cli.choosing import names, playable, ruleset
from shedding._words import printable, series, span

_BAR_WIDTH = 40


def simulate(arguments: Namespace) -> None:
    """Print the statistics of many games."""
    _study(arguments, shedding.simulate, ruleset(arguments))


def compare(arguments: Namespace) -> None:
    """Print how two rulesets differ. A change to the rules applies to both."""
    tables = (ruleset(arguments, [table]) for table in arguments.variant)
    _study(arguments, shedding.compare, *tables)


def _study(arguments: Namespace, run: Callable[..., Any], *tables: Ruleset) -> None:
    for table in dict.fromkeys(tables):
        playable(table, arguments)
    with _progress_bar(arguments.games) as progress:
        report = run(
            *tables,
            arguments.games,
            players=arguments.players,
            bots=arguments.bots,
            seed=arguments.seed,
            max_moves=arguments.max_moves,
            jobs=arguments.jobs,
            progress=progress,
        )
    print(json.dumps(report.to_dict(), indent=2) if arguments.json else report)


def check(arguments: Namespace) -> int:
    """Run the conformance kit, and return 1 if it finds a fault."""
    rules, skipped = ruleset(arguments), names(arguments.skip)
    counts = rules.player_counts if arguments.players is None else [arguments.players]
    try:
        moves = testing.check(
            rules,
            games=arguments.games,
            players=counts,
            seed=arguments.seed or 0,
            skip=skipped,
        )
    except testing.ConformanceError as error:
        print(error)
        return 1
    games = arguments.games * len(counts)
    print(printable(f"{rules} passes with {span(counts)} players."))
    print(f"Games: {games:,}. Moves: {moves:,}.")
    print(f"Checks: {series(name for name in testing.CHECKS if name not in skipped)}.")
    return 0


@contextlib.contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], None] | None]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return

    def draw(done: int) -> None:
        bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, ".")
        print(f"\r[{bar}] {done:,}/{total:,}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        print(f"\r{' ' * 79}\r", end="", file=sys.stderr, flush=True)
