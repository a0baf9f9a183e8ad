"""How much does starting matter, and what does four-burns do to a game's length?

python examples/fairness.py [PICTURE] [GAMES]
"""

import os
import sys

from matplotlib import rc_context
from matplotlib.figure import Figure

import shedding

TABLES = {
    "Mukava": shedding.rules("mukava"),
    "Mukava, no four-burns": shedding.rules("mukava", without="four-burns"),
    "China hand": shedding.rules("china-hand"),
    "China hand, four-burns": shedding.rules("china-hand", "four-burns"),
}


def plot(reports: dict[str, shedding.Report]) -> Figure:
    figure = Figure(figsize=(6, 6.5), layout="constrained")
    wins, lengths = figure.subplots(2)
    for shift, name, colour in (-0.06, "Mukava", "C0"), (0.06, "China hand", "C1"):
        rates = reports[name].from_starter
        wins.errorbar(
            [place + shift for place in range(4)],
            [100 * r.rate for r in rates],
            [
                [100 * (r.rate - r.low) for r in rates],
                [100 * (r.high - r.rate) for r in rates],
            ],
            fmt="o",
            color=colour,
            capsize=3,
            label=name,
        )
    wins.axhline(25, color="grey", linewidth=0.8)
    wins.set_xticks(range(4), ["starter", "second", "third", "fourth"])
    wins.set(title="Wins by place, with 95% intervals", ylabel="% of games won")
    wins.legend()

    for (name, report), style in zip(
        reports.items(), ["C0-", "C0:", "C1:", "C1-"], strict=True
    ):
        moves = range(30, 201)
        over = [
            sum(n for length, n in report.lengths.items() if length <= m) for m in moves
        ]
        lengths.plot(moves, [100 * n / report.games for n in over], style, label=name)
    lengths.set(title="Length of a game", xlabel="moves", ylabel="% of games over")
    lengths.legend()
    return figure


def main(picture: str = "fairness.svg", games: str = "20000") -> None:
    reports = {}
    for name, rules in TABLES.items():
        reports[name] = report = shedding.simulate(
            rules,
            int(games),
            players=4,
            bots="greedy",
            seed=1,
            jobs=os.cpu_count() or 1,
        )
        print(
            f"{name}: the starter wins {report.from_starter[0]}; "
            f"mean {report.mean_length:.1f} moves, median {report.median_length}; "
            f"{report.unfinished} unfinished"
        )
    with rc_context({"svg.fonttype": "none"}):  # Text stays text, in a small file.
        plot(reports).savefig(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
