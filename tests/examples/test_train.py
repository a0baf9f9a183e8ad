"""All of the training example but the learning itself, which needs PyTorch."""

import runpy

from support import ROOT


def test_a_policy_is_seated_and_rated(capsys):
    def train(env, steps):
        observation, _ = env.reset(seed=1)
        assert env.action_masks().tolist() == observation["action_mask"].tolist()
        return lambda observation: observation["action_mask"].argmax()

    runpy.run_path(str(ROOT / "examples/train.py"))["main"](games=2, train=train)
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "Against random",
        "Against greedy",
    ]
