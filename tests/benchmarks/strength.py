"""How well the bots play: python tests/benchmarks/strength.py

At its default sizes it takes hours, nearly all of them the search bot's. The matches
against RLCard need the extra "benchmark".
"""

import argparse
import statistics
import time

from measuring import machine

import shedding
from shedding import Game, bots


class Timed:
    """A bot that notes the processor time of each real choice."""

    def __init__(self, bot, seconds):
        self.bot, self.seconds = bot, seconds

    def seeded(self, seed):
        return Timed(self.bot.seeded(seed), self.seconds)

    def __call__(self, view):
        start = time.process_time()
        move = self.bot(view)
        if len(view.distinct_moves()) > 1:
            self.seconds.append(time.process_time() - start)
        return move


def verdict(met):
    return "met" if met else "MISSED"


def against_the_rest(game, name, rival, games, players=None):
    """Seat one bot among rivals, and play each deal with it in every seat."""
    players = players or shedding.rules(game).default_players
    games, seconds = max(games // players, 1) * players, []
    seating = {name: Timed(bots.named(name), seconds)}
    seating |= {f"{rival} {n}": rival for n in range(1, players)}
    found = shedding.simulate(
        game, games, players=players, bots=seating, seed=1, max_moves=1500
    )
    # Where a side wins, there is more than one winner to a game.
    fair = statistics.mean(rate.rate for rate in found.by_bot.values())
    own = found.by_bot[name]
    print(
        f"{game}, {players} players, {name} against {rival}, {games} games, "
        f"{found.unfinished} unfinished: {own}; fair share {fair:.1%}: "
        f"{verdict(own.low > fair)}. Seconds a choice: mean "
        f"{statistics.mean(seconds):.2f}, most {max(seconds):.2f}",
        flush=True,
    )
    return own


def greedy(arguments):
    for game in arguments.games:
        against_the_rest(game, "greedy", "random", arguments.size or 1000)
    if "mukava" in arguments.games:
        own = against_the_rest("mukava", "greedy", "random", arguments.size or 1000, 2)
        print(f"90% in two-player Mukava: {verdict(own.rate >= 0.9)}")


def search(arguments):
    for game in arguments.games:
        against_the_rest(game, "search", "greedy", arguments.size or 400)


def doudizhu(arguments):
    """Play each deal as the landlord, and as both partners, after a bid of three."""
    from rlcard_bots import doudizhu_rule_v1, seed_rlcard

    name, deals = arguments.bot, (arguments.size or 400) // 2
    wins = {"landlord": 0, "partners": 0}
    seed_rlcard(1)
    for seed in range(deals):
        for side in wins:
            game = Game("dou-dizhu", seed=seed)
            ours = [s for s in range(3) if (s == game.turn) == (side == "landlord")]
            game.play("bid 3")
            seating = [
                bots.named(name, 3 * seed + seat) if seat in ours else doudizhu_rule_v1
                for seat in range(3)
            ]
            list(bots.play(game, seating))
            wins[side] += ours[0] in game.result.winners
    share = sum(wins.values()) / (2 * deals)
    print(
        f"{name} against doudizhu-rule-v1, {deals} deals from both sides: {wins}, "
        f"{share:.1%}; 70%: {verdict(share >= 0.7)}"
    )


def uno(arguments):
    from rlcard_bots import UnoRuleV1, seed_rlcard

    seed_rlcard(1)
    games, seating = arguments.size or 4000, {"greedy": "greedy", "rule": UnoRuleV1()}
    own = shedding.simulate("uno", games, players=2, bots=seating, seed=1).by_bot[
        "greedy"
    ]
    print(
        f"greedy against uno-rule-v1, {games} games: {own}; "
        f"even: {verdict(own.rate >= 0.5)}"
    )


MATCHES = {match.__name__: match for match in (greedy, uno, doudizhu, search)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add, games = parser.add_argument, list(shedding.variants())
    add("--matches", nargs="+", choices=MATCHES, default=list(MATCHES))
    add("--games", nargs="+", choices=games, default=games, metavar="GAME")
    add("--size", type=int, help="the number of games in each match")
    add("--bot", default="search", help="who plays doudizhu-rule-v1")
    arguments = parser.parse_args()
    print(machine())
    for name in arguments.matches:
        MATCHES[name](arguments)


if __name__ == "__main__":
    main()
