"""Print the seconds that a fresh process takes to import, and for its first game."""

import sys
import time

start = time.perf_counter()
import shedding  # noqa: E402

imported = time.perf_counter()
import random  # noqa: E402

rng = random.Random(0)
game = shedding.Game(sys.argv[1], seed=0, max_moves=5000)
while not game.over:
    game.play(rng.choice(game.legal_moves()))
print(imported - start, time.perf_counter() - imported)
