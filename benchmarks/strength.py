"""How well the bots play: python benchmarks/strength.py

At its default sizes it takes about two hours, nearly all of them the search bot's. The
matches against RLCard need the extra "benchmark".
"""

import argparse
import random
import statistics
import time

from measuring import machine

import shedding
from shedding import Game, bots

MAX_MOVES = 1500
#: How many games the search bot plays: more where they are short, or luck is strong.
SEARCH_GAMES = {
    "mukava": 400,
    "china-hand": 320,
    "piina": 320,
    "president": 320,
    "big-two": 320,
    "dou-dizhu": 300,
    "crazy-eights": 1600,
    "uno": 600,
    "ristiseiska": 800,
}
USUAL_SEARCH_GAMES = 160


class Timed:
    """A bot that notes the processor time of each real choice."""

    def __init__(self, bot, seconds):
        self.bot, self.seconds = bot, seconds

    def __call__(self, view):
        start = time.process_time()
        move = self.bot(view)
        if len(view.distinct_moves()) > 1:
            self.seconds.append(time.process_time() - start)
        return move


def verdict(met):
    return "met" if met else "MISSED"


def interval(values):
    """Give a mean, and the reach of its 95% interval by Student's t."""
    count = len(values)
    quantile = 1.96 + 2.4 / (count - 1) + 3 / (count - 1) ** 2
    return statistics.mean(values), quantile * statistics.stdev(values) / count**0.5


def share(values):
    mean, reach = interval(values)
    return f"{mean:.1%} ({max(mean - reach, 0):.1%} to {min(mean + reach, 1):.1%})"


def winners(game, seating):
    """Play until the game is won, which may be long before its loser is known."""
    for events in bots.play(game, seating):
        gone = [event.seat for event in events if event.type == "went-out"]
        if gone and not game.over:
            return gone[:1]
    return game.result.winners


def against_the_rest(game, name, rival, games, players=None):
    """Seat one bot among rivals, and play each deal with it in every seat."""
    players = players or shedding.rules(game).default_players
    won, fair, seconds, undecided = [], [], [], 0
    for seed in range(max(games // players, 2)):
        outcomes = []
        for own in range(players):
            # A seat keeps its seed, so that a deal's games differ only through the bot.
            seating = [bots.named(rival, 100 * seed + s) for s in range(players)]
            seating[own] = Timed(bots.named(name, 100 * seed + own), seconds)
            outcomes.append(winners(Game(game, players, seed, MAX_MOVES), seating))
        won.append(sum(own in side for own, side in enumerate(outcomes)) / players)
        # Where a side wins, there is more than one winner to a game.
        fair.append(sum(map(len, outcomes)) / players**2)
        undecided += sum(not side for side in outcomes)
    edge, reach = interval([w - f for w, f in zip(won, fair, strict=True)])
    print(
        f"{game}, {players} players, {name} against {rival}, {len(won) * players} "
        f"games, {undecided} with no winner: won {statistics.mean(won):.1%}, fair "
        f"share {statistics.mean(fair):.1%}, edge {edge:+.1%} ± {reach:.1%}: "
        f"{verdict(edge > reach)}. Seconds a choice: mean "
        f"{statistics.mean(seconds):.2f}, most {max(seconds):.2f}, "
        f"{sum(s >= 1 for s in seconds)} of {len(seconds)} over one",
        flush=True,
    )
    return statistics.mean(won)


def greedy(arguments):
    for game in arguments.games:
        against_the_rest(game, "greedy", "random", arguments.size or 400)
    if "mukava" in arguments.games:
        won = against_the_rest("mukava", "greedy", "random", arguments.size or 400, 2)
        print(f"90% in two-player Mukava: {verdict(won >= 0.9)}")


def search(arguments):
    for game in arguments.games:
        games = arguments.size or SEARCH_GAMES.get(game, USUAL_SEARCH_GAMES)
        against_the_rest(game, arguments.bot, "greedy", games, arguments.players)


def room(arguments):
    """Find what looking ahead can gain on greedy, in the two games of most luck.

    At random choices of greedy's games, every move is played out in 100 samples, and
    the best is kept. It is then compared with greedy's move in 100 fresh samples.
    """
    for game in {"crazy-eights", "uno"} & set(arguments.games):
        rng, views, seats = random.Random(1), [], 0
        for seed in range(200):
            seats += len(seating := [Noting(seed, views)] * 4)
            winners(Game(game, 4, seed, MAX_MOVES), seating)
        chosen = rng.sample(views, arguments.size or 200)
        gain, reach = interval([gain_at(view, rng) for view in chosen])
        choices = len(views) / seats
        print(
            f"{game}: a seat has {choices:.1f} choices a game. The best move adds "
            f"{gain:.2%} ± {reach:.2%} to its chance at each of {len(chosen)}, and so "
            f"{choices * gain:.1%} ± {choices * reach:.1%} in a game",
            flush=True,
        )


class Noting:
    """The greedy bot, which keeps each view in which it has a choice of plays."""

    def __init__(self, seed, views):
        self.bot, self.views = bots.Greedy(seed), views

    def __call__(self, view):
        if len(options(view)) > 1:
            self.views.append(view)
        return self.bot(view)


def options(view):
    """List the plays, or the suits to name."""
    return [move for move in view.distinct_moves() if move.cards or move.choice]


def gain_at(view, rng):
    def wins(moves, samples):
        counts = dict.fromkeys(moves, 0)
        for seed in [rng.getrandbits(32) for _ in range(samples)]:
            sample = view.sample(seed)
            for move in counts:
                game = sample.copy()
                game.play(move, view.seat)
                side = winners(game, [bots.Greedy(seed)] * view.players)
                counts[move] += view.seat in side
        return counts

    usual = bots.Greedy(1)(view)
    if usual not in options(view):  # A call comes first, and the choice after it.
        return 0
    trial = wins([usual, *options(view)], 100)
    best = max(trial, key=trial.get)
    test = wins([usual, best], 100) if best != usual else trial
    return (test[best] - test[usual]) / 100


def doudizhu(arguments):
    """Play each deal as the landlord, and as both partners, after a bid of three."""
    from rlcard_bots import doudizhu_rule_v1, seed_rlcard

    name, deals = arguments.bot, (arguments.size or 400) // 2
    wins = {"landlord": [], "partners": []}
    seed_rlcard(1)
    for seed in range(deals):
        for side, won in wins.items():
            game = Game("dou-dizhu", seed=seed)
            ours = [s for s in range(3) if (s == game.turn) == (side == "landlord")]
            game.play("bid 3")
            seating = [
                bots.named(name, 3 * seed + seat) if seat in ours else doudizhu_rule_v1
                for seat in range(3)
            ]
            won.append(ours[0] in winners(game, seating))
    both = [sum(pair) / 2 for pair in zip(*wins.values(), strict=True)]
    print(
        f"{name} against doudizhu-rule-v1, {deals} deals from both sides: "
        f"{sum(wins['landlord'])} as the landlord, {sum(wins['partners'])} as the "
        f"partners, {share(both)}; 70%: {verdict(statistics.mean(both) >= 0.7)}"
    )


def uno(arguments):
    from rlcard_bots import UnoRuleV1, seed_rlcard

    seed_rlcard(1)
    games, seating = arguments.size or 4000, {"greedy": "greedy", "rule": UnoRuleV1()}
    report = shedding.simulate("uno", games, players=2, bots=seating, seed=1)
    own = report.by_bot["greedy"]
    print(
        f"greedy against uno-rule-v1, {games} games: {own}; "
        f"even: {verdict(own.rate >= 0.5)}"
    )


MATCHES = {match.__name__: match for match in (greedy, uno, doudizhu, search, room)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add, games = parser.add_argument, list(shedding.variants())
    add("--matches", nargs="+", choices=MATCHES, default=list(MATCHES))
    add("--games", nargs="+", choices=games, default=games, metavar="GAME")
    add("--size", type=int, help="the number of games in each match")
    add("--players", type=int, help="how many sit at the search bot's table")
    add("--bot", default="search", help="who plays in place of search")
    arguments = parser.parse_args()
    print(machine())
    for name in arguments.matches:
        MATCHES[name](arguments)


if __name__ == "__main__":
    main()
