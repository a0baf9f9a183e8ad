import pytest
from support import cards

from shedding import rules
from shedding.testing import after, moves, position


def test_open_lowest():
    table = rules("mukava", "open-lowest")
    game = position(table, "2C 5C 5D KS", "6C 7C", stage="opening")
    assert moves(game) == ["play 5C", "play 5D"]
    assert after(game, "play 5C").is_legal("play 7C")


def test_must_play():
    table = rules("mukava", "must-play")
    assert moves(position(table, "KS", "5C", pile="9H")) == ["play KS"]
    assert moves(position(table, {"up": "KS"}, "5C", pile="9H")) == ["play KS"]
    assert moves(position(table, "4C", "5C", pile="9H")) == ["pickup"]
    assert "pickup" in moves(position(table, {"down": "KS"}, "5C", pile="9H"))


@pytest.mark.parametrize(
    ("seat", "move", "hand"),
    [
        ({"hand": "10C"}, "play 10C", "9H 10C"),
        ({"hand": "2C 2D"}, "play 2C 2D", "2C 2D 9H"),
        ({"up": "2C"}, "play 2C", "2C 9H"),
        ({"down": "10C"}, "flip 1", "9H 10C"),
    ],
)
def test_no_special_finish(seat, move, hand):
    game = position(rules("mukava", "no-special-finish"), seat, "5C", pile="9H")
    game.play(move)
    assert (cards(game, "hand", 0), game.turn, game.over) == (hand, 1, False)


def test_no_special_finish_leaves_other_plays_alone():
    table = rules("mukava", "no-special-finish")
    assert after(position(table, "KS", "5C", pile="9H"), "play KS").over
    game = position(table, {"hand": "10C", "up": "KS"}, "5C", pile="9H")
    assert cards(after(game, "play 10C"), "discard") == "9H 10C"


def test_last_loses():
    game = after(position(rules("mukava", "last-loses"), "4C", "3C", "KS"), "play 4C")
    assert not game.over
    result = after(game, "pickup", "play KS").result
    assert (result.order, result.loser) == ((0, 2, 1), 1)
