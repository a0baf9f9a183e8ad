import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", ["mukava", "uno", "dou-dizhu"])
def test_gymnasiums_own_check(variant):
    env = gymnasium.make("shedding.environment:Shedding-v0", rules=variant, players=3)
    check_env(env.unwrapped)


@pytest.mark.parametrize(
    ("variant", "hands", "lowest"),
    [
        ("mukava", ["4C 5C", "6C 7C", "8C 9C"], -1),
        ("big-two", ["4C 5C 6D 7D 9S JS", "8C"], -3),
    ],
)
def test_a_masked_action_ends_the_episode_with_the_lowest_reward(
    variant, hands, lowest
):
    env = SoloEnvironment(variant, len(hands), seat=0)
    env.reset(options={"position": {"seats": [{"hand": hand} for hand in hands]}})
    masked = env.actions.index("(wait)")
    observation, reward, terminated, truncated, info = env.step(masked)
    assert (reward, terminated, truncated) == (lowest, True, False)
    assert "'(wait)', is masked" in info["refusal"]
    assert not observation["action_mask"].any()
    with pytest.raises(IllegalMoveError, match="over"):
        env.step(masked)


def test_deals_are_drawn_from_np_random():
    def game(seed):
        env = SoloEnvironment("mukava", 3)
        env.np_random = np.random.default_rng(seed)
        env.reset()
        return env.game

    assert game(1) == game(1) != game(2)


def test_the_table_is_rendered_as_the_agent_sees_it(capsys):
    shown = {}
    for mode in None, "ansi", "human":
        env = gymnasium.make(
            "shedding.environment:Shedding-v0", rules="uno", seat=0, render_mode=mode
        )
        env.reset(seed=1)
        shown[mode] = capsys.readouterr().out, env.unwrapped.render()
    table = str(env.unwrapped.game.view(0))
    assert shown == {
        None: ("", None),
        "ansi": ("", table),
        "human": (table + "\n", None),
    }


def test_mistakes():
    with pytest.raises(SheddingError, match="1 to 1 opponents"):
        SoloEnvironment("mukava", 2, opponents=["greedy"] * 2)
    env = SoloEnvironment("mukava", 2, seat=1)
    with pytest.raises(SheddingError, match="An action must be"):
        env.step(len(env.actions))
    with pytest.raises(SheddingError, match="render mode"):
        SoloEnvironment("mukava", render_mode="rgb_array")
    with pytest.raises(SheddingError, match="ends before the agent"):
        env.reset(options={"position": {"seats": [{"hand": "4C"}, {"hand": "9D"}]}})
