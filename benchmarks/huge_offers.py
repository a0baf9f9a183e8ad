"""What a hand of 40 cards costs in Cheat, where any four cards are a legal claim."""

import json
import random
import statistics
import time

from measuring import ratio, show

import shedding
from shedding.environment import Environment

GAME = "cheat"
ROUNDS, HANDS_A_ROUND = 11, 20


def holding(size, rng):
    """Start a game in which the first of four seats holds so many cards."""
    deck = list(map(str, shedding.STANDARD_DECK))
    rng.shuffle(deck)
    hands = [deck[:size], *(deck[size + seat :: 3] for seat in range(3))]
    return shedding.testing.position(GAME, *map(" ".join, hands))


# Each of these prepares, and returns what is to be timed.


def typed_move(game):
    text = f"play {game.position()['seats'][0]['hand'][-1]}"
    return lambda: game.play(text, 0, 0)


def view(game):
    return lambda: game.view(0)


def view_as_json(game):
    return lambda: json.dumps(game.view(0).to_dict())


def greedy_choice(game):
    bot = shedding.bots.Greedy(seed=0)
    return lambda: bot(game.view(0))


def environment_step(game):
    env = Environment(GAME, 4)
    env.reset(options={"position": game.position()})
    if env.game.view(0).hand != game.view(0).hand:
        raise SystemExit("The environment did not start from the position.")

    def step():
        observation, *_ = env.last()
        env.step(observation["action_mask"].argmax())

    return step


WORK = {
    "a typed move": typed_move,
    "a view": view,
    "a view and its JSON": view_as_json,
    "a greedy choice": greedy_choice,
    "an environment step": environment_step,
}


def seconds(prepare, size, rng):
    """Time some work once on each of many new hands, so that no cache can help."""
    jobs = [prepare(holding(size, rng)) for _ in range(HANDS_A_ROUND)]
    start = time.process_time()
    for job in jobs:
        job()
    return (time.process_time() - start) / len(jobs)


def cheat():
    if GAME not in shedding.variants():
        print("Cheat is not installed.")
        return
    rng = random.Random(0)
    for name, prepare in WORK.items():
        rounds = [[seconds(prepare, n, rng) for n in (40, 10)] for _ in range(ROUNDS)]
        big, small = zip(*rounds, strict=True)
        show(f"Cheat, {name}, 40 cards / 10 cards", ratio(big, small))
        show(f"Cheat, {name}, 40 cards, microseconds", 1e6 * statistics.median(big))
