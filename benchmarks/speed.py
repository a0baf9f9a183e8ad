"""This checkout's speed, alone or beside something else.

    python benchmarks/speed.py
    python benchmarks/speed.py --against peers
    python benchmarks/speed.py --against release --games mukava --work checked greedy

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

import attrs
from installing import CHECKOUT, RELEASE, install_checkout, install_release
from measuring import machine, ratio
from peers import PEERS
from sides import Side, time_in_turns

KINDS = {
    "checked": "legal_moves(), then a checked play()",
    "distinct": "distinct_moves(), then a checked play()",
    "view": "the moves taken from view(seat)",
    "text": "legal_moves(), then play(text, seat, move_number), as a host does",
    "playout": "view.sample().playout()",
    "greedy": "greedy bots, through bots.play()",
    "environment": "steps of the PettingZoo environment; Mukava has two players",
    "start": "the import, and the first game of a fresh process",
}
ROW = "{:<25}{:<12}{:<11}{:>10}{:>7}{:>11}{:>7}{:>12}"


def read_arguments():
    kinds = "\n".join(f"  {kind:<13}{about}" for kind, about in KINDS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"kinds of work:\n{kinds}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add(
        "--against",
        choices=["release", "reference", "peers"],
        help="the last release, the reference engine, or RLCard and OpenSpiel",
    )
    add(
        "--baseline",
        metavar="PYTHON",
        help=f"a Python that has {RELEASE}; the checkout then runs in this one. By "
        "default each gets a temporary environment, which is fairer to 'start'",
    )
    add("--games", nargs="+", metavar="GAME", help="default: all that are installed")
    add("--work", nargs="+", choices=KINDS, default=["checked"], metavar="KIND")
    add("--warm-up", type=float, default=15, metavar="SECONDS", help="default: 15")
    add("--rounds", type=int, default=15, metavar="N", help="default: 15")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds takes 1 or more")
    return arguments


def sides_of(arguments, folder):
    """Return the checkout, and what it is set against unless that is a peer."""
    ours = Side("checkout", sys.executable, CHECKOUT / "src")
    if arguments.against == "reference":
        return [ours, attrs.evolve(ours, name="reference", accelerator="off")]
    if arguments.against != "release":
        return [ours]
    if arguments.baseline:
        return [ours, Side(RELEASE, arguments.baseline)]
    return [
        Side("checkout", install_checkout(folder)),
        Side(RELEASE, install_release(folder)),
    ]


def print_work(sides, game, kind, arguments):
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


def compare(sides, arguments):
    peers = arguments.against == "peers"
    games = arguments.games or (PEERS if peers else sides[0].games())
    kinds = [kind for kind in arguments.work if kind != "start"]
    print(machine())
    if kinds:
        print("\nMoves or steps a second, and the checkout's ratio to each side")
        print_row("game", "work", "side", "cold", "ratio", "warm", "ratio", "a game")
    for game in games:
        if peers:
            name, kind, _ = PEERS[game]
            peer = Side(name, sys.executable, engine="peer")
            print_work([*sides, peer], game, kind, arguments)
        else:
            for kind in kinds:
                print_work(sides, game, kind, arguments)
    if "start" in arguments.work:
        print("\nMilliseconds in a fresh process, and the checkout's ratio of speed")
        print_row("game", "", "side", "import", "ratio", "1st game", "ratio", "")
        for game in games:
            print_start(sides, game, arguments.rounds)


def main():
    arguments = read_arguments()
    with tempfile.TemporaryDirectory() as folder:
        compare(sides_of(arguments, Path(folder)), arguments)


if __name__ == "__main__":
    main()
