"""How well the bots play two-player Mukava: python tests/benchmarks/strength.py

It takes about half an hour, nearly all of it the search bot's.
"""

import statistics
import time

from measuring import machine, report

import shedding
from shedding.bots import Search


class Timed:
    """A bot that notes how long each real choice takes."""

    def __init__(self, bot, seconds):
        self.bot, self.seconds = bot, seconds

    def seeded(self, seed):
        return Timed(self.bot.seeded(seed), self.seconds)

    def __call__(self, view):
        start = time.perf_counter()
        move = self.bot(view)
        if len(view.legal_moves()) > 1:
            self.seconds.append(time.perf_counter() - start)
        return move


def duel(games, bots, at_least):
    name, rival = bots
    found = shedding.simulate("mukava", games, players=2, bots=bots, seed=1)
    print(f"{name}: {found.by_bot[name]}, {found.unfinished} unfinished")
    share = found.by_bot[name].wins / games
    report(f"{name} against {rival}, share of {games} games", share, at_least=at_least)


def main():
    print(machine())
    duel(1000, {"greedy": "greedy", "random": "random"}, 0.9)
    seconds = []
    duel(400, {"search": Timed(Search(), seconds), "greedy": "greedy"}, 0.6)
    report("search, mean seconds a move", statistics.mean(seconds), at_most=1)
    report("search, slowest move", max(seconds), at_most=1)


if __name__ == "__main__":
    main()
