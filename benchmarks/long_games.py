"""Making a game of Mukava last as long as a benchmark needs."""

import random

import shedding


def long_game(moves, seed=1):
    """Play random moves, but none that burns or that ends the game."""
    game, rng = shedding.Game("mukava", players=4, seed=seed), random.Random(seed)
    while game.move_number < moves:
        trial = game.copy()
        events = trial.play(rng.choice(trial.legal_moves()))
        forced = len(game.legal_moves()) == 1
        if forced or not (trial.over or any(e.type == "burned" for e in events)):
            game = trial
        if game.over or rng.random() < 0.001:  # A way out of a dead end.
            for _ in range(min(20, game.move_number)):
                game.undo()
    return game
