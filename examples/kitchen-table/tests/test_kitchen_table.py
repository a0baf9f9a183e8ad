import pytest

import shedding
from shedding.testing import after, check, moves, position


def test_mercy_is_earned_by_pickups():
    rules = shedding.rules("kitchen-table", pickups=1)
    game = position(rules, "4C", "KS KD", pile="9H")
    assert moves(game) == ["pickup"]
    assert moves(after(game, "pickup", "play KS")) == ["pickup", "sweep"]


def test_a_sweep_clears_the_pile_and_the_count():
    game = position("kitchen-table", "4C", "5S", pile="9H", memory={"pickups-0": 3})
    view = after(game, "sweep").view(0)
    assert (view.pile, view.memory, view.turn) == ((), {}, 1)


@pytest.mark.parametrize(
    "rules", ["kitchen-table", shedding.rules("shithead", "mercy")], ids=str
)
def test_it_conforms(rules):
    check(rules, games=1, players=[2, 5])
