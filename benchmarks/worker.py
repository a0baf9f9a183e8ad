"""A process that does one kind of work on one game, a round at a time, when asked.

It reads requests and writes answers as lines of JSON. sides.py is the other end.
"""

import importlib
import json
import random
import sys
import time

from peers import PEERS

EXTRAS = {"gymnasium", "numpy", "pettingzoo", "pyspiel", "rlcard"}


def timed_round(play, first_seed, seconds):
    """Play whole games, at least one, until so much processor time is spent."""
    games, moves, spent = 0, 0, 0.0
    while not games or spent < seconds:
        start = time.process_time()
        count = play(first_seed + games)
        spent += time.process_time() - start
        moves += count() if callable(count) else count  # Counted off the clock.
        games += 1
    return {"games": games, "moves": moves, "seconds": spent}


def answer(data):
    print(json.dumps(data), flush=True)


def main(engine, game, kind):
    rng = random.Random(0)
    try:
        if engine == "peer":
            _, _, prepare = PEERS[game]
            play = prepare(rng)
        else:
            play = getattr(importlib.import_module("work"), kind)(game, rng)
    except ImportError as error:
        missing = error.name or getattr(error.__cause__, "name", None)
        if missing not in EXTRAS:
            raise
        answer({"missing": missing})
        return
    answer({"missing": None})
    for line in sys.stdin:
        first_seed, seconds = json.loads(line)
        rng.seed(first_seed)
        answer(timed_round(play, first_seed, seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
