import pytest

from shedding import rules
from shedding.testing import moves, position


def test_up_sets():
    game = position(rules("mukava", "up-sets"), {"up": "9C 9D"}, "5C")
    assert moves(game) == ["play 9C", "play 9D", "play 9C 9D"]


@pytest.mark.parametrize("variant", ["mukava", "shithead"])
def test_try_stock(variant):
    game = position(rules(variant, "try-stock"), "KS", "5C", pile="9H", stock="3C")
    assert moves(game) == ["play KS", "pickup", "flip", "draw"]
