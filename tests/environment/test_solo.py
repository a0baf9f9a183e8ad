import random

import pytest

import shedding
from shedding import IllegalMoveError, SheddingError
from shedding.environment import SoloEnvironment


def episode(env, seed):
    observation, info = env.reset(seed=seed)
    rng, over = random.Random(seed), False
    while not over:
        assert observation in env.observation_space
        assert observation["action_mask"].tolist() == env.action_masks().tolist()
        action = rng.choice(env.action_masks().nonzero()[0])
        observation, reward, terminated, truncated, info = env.step(action)
        over = terminated or truncated
    return env.game, info["seat"], reward


@pytest.mark.parametrize("variant", shedding.variants())
def test_a_seed_fixes_a_whole_episode(variant):
    env = SoloEnvironment(variant, opponents=["greedy", "random"], max_moves=30)
    assert episode(env, 1) == episode(env, 1)


def test_the_agent_sits_in_every_seat_unless_it_is_given_one():
    for seat, expected in (None, {0, 1}), (1, {1}):
        env = SoloEnvironment("crazy-eights", 2, seat=seat)
        assert {env.reset(seed=seed)[1]["seat"] for seed in range(8)} == expected


@pytest.mark.parametrize(("action", "reward"), [("play 10", 0), ("play 4", -1)])
def test_the_bots_move_before_a_step_returns(action, reward):
    env = SoloEnvironment("mukava", 2, seat=0)
    env.reset(options={"position": {"seats": [{"hand": "4C 10S"}, {"hand": "9D"}]}})
    assert env.step(env.actions.index(action))[1:4] == (reward, bool(reward), False)


def test_mistakes():
    with pytest.raises(SheddingError, match="1 to 1 opponents"):
        SoloEnvironment("mukava", 2, opponents=["greedy"] * 2)
    env = SoloEnvironment("mukava", 2, seat=1)
    with pytest.raises(IllegalMoveError, match="is masked"):
        env.step(env.actions.index("pickup"))
    with pytest.raises(SheddingError, match="ends before the agent"):
        env.reset(options={"position": {"seats": [{"hand": "4C"}, {"hand": "9D"}]}})
