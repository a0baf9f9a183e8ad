import pytest
from support import cards, code, kinds

from shedding import rules
from shedding.testing import after, moves, position

OTHERS = "5C", "6C", "7C"


@pytest.mark.parametrize(
    ("move", "turn"), [("play 8C", 2), ("play 8C 8D", 3), ("play 8C 8D 8H", 0)]
)
def test_skip(move, turn):
    game = position(rules("mukava", "skip"), "8C 8D 8H 4C", *OTHERS)
    assert kinds(game.play(move)).count("skipped") == move.count("8")
    assert game.turn == turn


def test_skip_does_nothing_when_the_pile_burns():
    game = position(rules("mukava", "skip"), "8C 4C", *OTHERS, pile="8D 8H 8S")
    assert "skipped" not in kinds(game.play("play 8C"))
    assert game.turn == 0


def test_skip_does_not_count_seats_that_are_out():
    game = position(rules("shithead", "skip"), "8C 4C", "", "6C", "7C")
    assert after(game, "play 8C").turn == 3


@pytest.mark.parametrize("move", ["play 9C", "play 9C 9D"])
def test_reverse(move):
    game = after(position(rules("mukava", "reverse"), "9C 9D 4C", *OTHERS), move)
    assert (game.turn, after(game, "pickup").turn) == (3, 2)


def test_jump_in():
    game = position(rules("mukava", "jump-in"), "4C", "5C", "9H 9S KS", pile="9C 9D")
    assert (game.movers, moves(game, 2)) == ((0, 2), ["play 9H 9S"])
    assert code(game, "play 9H", 2) == code(game, "pickup", 2) == "not-your-turn"
    game.play("play 9H 9S", seat=2)
    assert (cards(game, "pile"), game.turn) == ("", 2)


def test_jump_in_is_from_the_zone_in_use():
    table, pile = rules("mukava", "jump-in"), "9C 9D 9H"
    assert moves(position(table, "4C", {"up": "9S KS"}, pile=pile), 1) == ["play 9S"]
    assert moves(position(table, "4C", {"hand": "3C", "up": "9S"}, pile=pile), 1) == []
    assert moves(position(table, "4C", {"down": "9S"}, pile=pile), 1) == []


def test_jump_in_leads_even_where_four_do_not_burn():
    game = position(rules("china-hand", "jump-in"), "4C", "9S KS", pile="9C 9D 9H")
    game.play("play 9S", seat=1)
    assert game.turn == 1
