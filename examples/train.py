"""Train a small policy on a CPU, seat it as a bot, and rate it.

pip install sb3-contrib
python examples/train.py [STEPS]
"""

import sys

import shedding
from shedding.environment import SoloEnvironment

GAME, PLAYERS = "mukava", 2


def train(env, steps):
    """Return a policy: a function from an observation to an action."""
    import torch  # Only here, as they are large, and rating does without them.
    from sb3_contrib import MaskablePPO

    torch.set_num_threads(1)  # So small a network is quickest on one.
    model = MaskablePPO(
        "MultiInputPolicy",
        env,
        n_steps=1024,
        batch_size=256,
        n_epochs=4,
        learning_rate=1e-3,
        seed=1,
    )
    model.learn(steps)

    def policy(observation):
        mask = observation["action_mask"]
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    return policy


def rate(bot, games):
    """Print how often a bot beats the built-in ones, from both seats of each deal."""
    for rival in "random", "greedy":
        seating = {"trained": bot, rival: rival}
        report = shedding.simulate(
            GAME, games, players=PLAYERS, bots=seating, seed=1, max_moves=500
        )
        print(
            f"Against {rival}: {report.by_bot['trained']}, "
            f"with {report.unfinished} of {games} games unfinished"
        )


def main(steps=40_000, games=100, train=train):
    env = SoloEnvironment(
        GAME, PLAYERS, opponents="random", max_moves=300, compact=True
    )
    rate(env.as_bot(train(env, steps)), games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
