"""The memory that the library keeps after much work of every kind, on every game."""

import gc
import random
import tracemalloc

import work
from measuring import show

import shedding

KINDS = work.checked, work.view, work.text, work.playout, work.greedy
QUARTER_MOVES = 100_000


def mixed_run():
    """Print what is held after each quarter. Bounded caches make it level off."""
    rng = random.Random(0)
    tracemalloc.start()
    jobs = [kind(game, rng) for game in shedding.variants() for kind in KINDS]
    moves, seed = [0] * len(jobs), 0
    for quarter in range(1, 5):
        for index, play in enumerate(jobs):
            while moves[index] < quarter * QUARTER_MOVES / len(jobs):
                moves[index] += play(seed)
                seed += 1
        gc.collect()
        held, peak = tracemalloc.get_traced_memory()
        show(f"held after {sum(moves):,} moves of mixed work, MB", held / 1e6)
    tracemalloc.stop()
    show("the most held at once, MB", peak / 1e6)
