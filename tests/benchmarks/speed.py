"""This checkout's speed, beside the release's and other engines'.

    python tests/benchmarks/speed.py
    python tests/benchmarks/speed.py --baseline PYTHON --games mukava --work checked

Games are whole, for four players where four can play, and the time includes the deal.
Moves are uniformly random, except the greedy bots'. "Cold" is the first twenty games of
a fresh process, and "warm" the median of short rounds after a warm-up. A ratio above 1
means that this checkout is the faster.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from installing import CHECKOUT, RELEASE, install_checkout, install_release
from measuring import machine, ratio
from peers import PEERS
from sides import Side, time_in_turns

KINDS = {
    "checked": "legal_moves(), then a checked play()",
    "distinct": "distinct_moves(), then a checked play(); Dou Dizhu only",
    "view": "the moves taken from view(seat)",
    "text": "legal_moves(), then play(text, seat, move_number), as a host does",
    "playout": "view.sample().playout()",
    "greedy": "greedy bots, through bots.play()",
    "environment": "steps of the PettingZoo environment; Mukava has two players",
    "start": "the import, and the first game of a fresh process",
}
ROW = "{:<14}{:<12}{:<11}{:>10}{:>7}{:>11}{:>7}{:>12}"


def read_arguments():
    kinds = "\n".join(f"  {kind:<13}{about}" for kind, about in KINDS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"kinds of work:\n{kinds}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add(
        "--baseline",
        metavar="PYTHON",
        help=f"a Python that has {RELEASE}; the checkout then runs in this one. By "
        "default each gets a temporary environment, which is fairer to 'start'",
    )
    add("--games", nargs="+", metavar="GAME", help="default: all that are installed")
    add("--work", nargs="+", choices=KINDS, default=list(KINDS), metavar="KIND")
    add("--warm-up", type=float, default=2, metavar="SECONDS", help="default: 2")
    add("--rounds", type=int, default=15, metavar="N", help="default: 15")
    add("--no-peers", action="store_true", help="leave out OpenSpiel and RLCard")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds takes 1 or more")
    return arguments


def both_sides(baseline, folder):
    if baseline:
        ours = Side("checkout", sys.executable, CHECKOUT / "src")
        return ours, Side(RELEASE, baseline)
    ours = Side("checkout", install_checkout(folder))
    return ours, Side(RELEASE, install_release(folder))


def print_work(sides, game, kind, arguments):
    if (game, kind) in PEERS and not arguments.no_peers:
        name, _ = PEERS[game, kind]
        sides = [*sides, Side(name, sys.executable, engine="peer")]
    timings, lacking = time_in_turns(
        sides, game, kind, arguments.warm_up, arguments.rounds
    )
    ours = timings.get(sides[0])
    for side in sides:
        labels = (game, kind) if side is sides[0] else ("", "")
        if side in lacking:
            print_row(*labels, side.name, f"lacks {lacking[side]}", "", "", "", "")
            continue
        timing, cold, warm = timings[side], "", ""
        if ours and timing is not ours:
            cold = f"{ours.cold.rate / timing.cold.rate:.2f}"
            warm = f"{ratio(ours.warm_rates, timing.warm_rates):.2f}"
        rates = f"{timing.cold.rate:,.0f}", cold, f"{timing.warm_rate:,.0f}", warm
        print_row(*labels, side.name, *rates, f"{timing.moves_a_game:,.0f}")


def print_start(sides, game, rounds):
    # The first process of each may have to compile its modules, so it is left out.
    _, *runs = [[side.start_up(game) for side in sides] for _ in range(rounds + 1)]
    seconds = [list(zip(*of_side, strict=True)) for of_side in zip(*runs, strict=True)]
    for side, times in zip(sides, seconds, strict=True):
        cells = []
        for ours, theirs in zip(seconds[0], times, strict=True):
            cells.append(f"{1000 * statistics.median(theirs):.1f}")
            cells.append("" if side is sides[0] else f"{ratio(theirs, ours):.2f}")
        print_row(game if side is sides[0] else "", "", side.name, *cells, "")


def print_row(*cells):
    print(ROW.format(*cells).rstrip(), flush=True)


def compare(ours, release, arguments):
    installed, released = ours.games(), release.games()
    games = arguments.games or installed
    if unknown := [game for game in games if game not in installed]:
        sys.exit(f"Not installed: {' '.join(unknown)}. Try: {' '.join(installed)}.")
    sides = {game: [ours, release] if game in released else [ours] for game in games}
    cells = [
        (game, kind)
        for game in games
        for kind in arguments.work
        if kind != "start" and (kind != "distinct" or (game, kind) in PEERS)
    ]
    print(machine())
    if cells:
        print("\nMoves or steps a second, and the checkout's ratio to each side")
        print_row("game", "work", "side", "cold", "ratio", "warm", "ratio", "a game")
    for game, kind in cells:
        print_work(sides[game], game, kind, arguments)
    if "start" in arguments.work:
        print("\nMilliseconds in a fresh process, and the checkout's ratio of speed")
        print_row("game", "", "side", "import", "ratio", "1st game", "ratio", "")
        for game in games:
            print_start(sides[game], game, arguments.rounds)


def main():
    arguments = read_arguments()
    with tempfile.TemporaryDirectory() as folder:
        compare(*both_sides(arguments.baseline, Path(folder)), arguments)


if __name__ == "__main__":
    main()
