"""The kinds of work that are timed. They use only what the release has too.

Each takes a game's name and a generator, and returns a function that plays one whole
game from a seed, deal included, and returns how many moves or steps that took.
"""

import shedding
from shedding import Game, bots

MAX_MOVES = 5000


def dealer(name):
    """Deal for four players, or for the allowed number nearest to four."""
    rules = shedding.rules(name)
    return lambda seed: Game(rules, seed=seed, max_moves=MAX_MOVES)


def checked(name, rng):
    deal = dealer(name)

    def play(seed):
        game = deal(seed)
        while not game.over:
            game.play(rng.choice(game.legal_moves()))
        return game.move_number

    return play


def distinct(name, rng):
    deal = dealer(name)

    def play(seed):
        game = deal(seed)
        while not game.over:
            game.play(rng.choice(game.distinct_moves()))
        return game.move_number

    return play


def view(name, rng):
    deal = dealer(name)

    def play(seed):
        game = deal(seed)
        while not game.over:
            game.play(rng.choice(game.view(game.turn).legal_moves()))
        return game.move_number

    return play


def text(name, rng):
    deal = dealer(name)

    def play(seed):
        game = deal(seed)
        while not game.over:
            typed = str(rng.choice(game.legal_moves()))
            game.play(typed, game.turn, game.move_number)
        return game.move_number

    return play


def playout(name, rng):
    """Do as the search bot does: sample a game from a view, and play it out."""
    deal = dealer(name)

    def view_in_play(seed):
        game = deal(seed)
        while not game.over and game.move_number < 5 + 2 * seed:
            game.play(rng.choice(game.legal_moves()))
        if game.over:
            game.undo()
        return game.view(game.turn)

    views = [view_in_play(seed) for seed in range(20)]

    def play(seed):
        seen = views[seed % len(views)]
        result = seen.sample(seed).playout(seed, max_moves=MAX_MOVES)
        return result.moves - seen.move_number

    return play


def greedy(name, rng):
    deal = dealer(name)

    def play(seed):
        game = deal(seed)
        seated = [bots.named("greedy", seed + seat) for seat in range(game.players)]
        return sum(1 for _ in bots.play(game, seated))

    return play


def environment(name, rng):
    from shedding.environment import Environment  # An extra, and slow to import.

    env = Environment(name, 2 if name == "mukava" else None)

    def play(seed):
        env.reset(seed=seed)
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(rng.choice(observation["action_mask"].nonzero()[0]))
            steps += 1
        return steps

    return play
