"""Moves a second, beside RLCard and OpenSpiel: python tests/benchmarks/speed.py

Every engine plays whole four-player games with uniformly random moves. The time
includes the deal, and only players' moves are counted.
"""

import random
import statistics

import pyspiel
from long_games import long_game
from measuring import machine, race, ratio, report
from rlcard.games.uno.game import UnoGame

import shedding

WARM_UP, ROUNDS, GAMES = 15, 60, 30
MUKAVA = shedding.rules("mukava")
rng = random.Random(0)


def checked(rules):
    def job(number):
        moves = 0
        for seed in range(number * GAMES, (number + 1) * GAMES):
            game = shedding.Game(rules, players=4, seed=seed)
            while not game.over:
                game.play(rng.choice(game.legal_moves()))
            moves += game.move_number
        return moves

    return job


def view_in_play(seed):
    game = shedding.Game(MUKAVA, players=4, seed=seed)
    while game.move_number < 5 + seed % 40:
        game.play(rng.choice(game.legal_moves()))
    return game.view(game.turn)


VIEWS = [view_in_play(seed) for seed in range(GAMES)]


def playouts(number):
    """Do as the search bot does: sample a game from a view, and play it out."""
    return sum(
        view.sample(seed).playout(seed).moves - view.move_number
        for seed, view in enumerate(VIEWS, number * GAMES)
    )


def uno(number):
    game, moves = UnoGame(num_players=4), 0
    for _ in range(3 * GAMES):
        game.init_game()
        while not game.is_over():
            game.step(rng.choice(game.get_legal_actions()))
            moves += 1
    return moves


EIGHTS = pyspiel.load_game("crazy_eights", {"players": 4})


def eights(number):
    # Its chance events are uniform, so they too can come from legal_actions(). That
    # is faster than chance_outcomes(), and so is counting the moves afterwards.
    states = []
    for _ in range(6 * GAMES):
        state = EIGHTS.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        states.append(state)
    finished.append(states)
    return 1


finished = []


def eights_moves():
    return [
        sum(step.player >= 0 for state in states for step in state.full_history())
        for states in finished
    ]


def copies(moves_made):
    game = long_game(moves_made)

    def job(number):
        for _ in range(3000):
            game.copy()
        return 3000

    return job


def main():
    house = {
        "transparent, skip, reverse": ("transparent", "skip", "reverse"),
        "lower-than, jokers, jump-in": ("lower-than", "jokers", "jump-in"),
    }
    jobs = {
        "Mukava, checked": checked(MUKAVA),
        "OpenSpiel crazy_eights": eights,
        "Mukava, playout": playouts,
        "RLCard Uno": uno,
        **{k: checked(shedding.rules("mukava", *v)) for k, v in house.items()},
        "copy at move 100": copies(100),
        "copy at move 10,000": copies(10_000),
    }
    rates = race(jobs, WARM_UP + ROUNDS)
    per_round = zip(rates["OpenSpiel crazy_eights"], eights_moves(), strict=True)
    rates["OpenSpiel crazy_eights"] = [rate * moves for rate, moves in per_round]
    cold = rates["Mukava, checked"][:3], rates["RLCard Uno"][:3]
    rates = {name: values[WARM_UP:] for name, values in rates.items()}

    print(machine())
    for name, values in rates.items():
        print(f"{name:<58}{statistics.median(values):>8,.0f} a second")
    ours, spiel = rates["Mukava, checked"], rates["OpenSpiel crazy_eights"]
    report("checked / RLCard Uno", ratio(ours, rates["RLCard Uno"]), at_least=3)
    report("checked / OpenSpiel", ratio(ours, spiel), at_least=0.6)
    report("playout / OpenSpiel", ratio(rates["Mukava, playout"], spiel), at_least=1)
    for name in house:
        report(f"with {name} / plain", ratio(rates[name], ours), at_least=0.7)
    for name in "copy at move 100", "copy at move 10,000":
        report(f"{name}, in moves", ratio(ours, rates[name]), at_most=3)
    print(f"checked / RLCard Uno in the first {3 * GAMES} games: {ratio(*cold):.2f}")


if __name__ == "__main__":
    main()
