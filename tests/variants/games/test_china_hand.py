import pytest
from support import cards, fitting, played, starter

import shedding
from shedding import Game, RulesError
from shedding.testing import after, moves, position


@pytest.fixture(params=["china-hand", "piina"])
def rules(request):
    return request.param


@pytest.mark.parametrize("players", range(2, 9))
def test_c1_deal(rules, players):
    for seat in Game(rules, players=players, seed=1).position()["seats"]:
        assert [len(held) for held in seat.values()] == [4, 4, 4]


def test_c1_deal_refills_to_four_and_seats_eight(rules):
    game = after(position(rules, "4C", "5C", stock="3C 3D 3H 3S KS"), "play 4C")
    assert cards(game, "stock") == "KS"
    with pytest.raises(RulesError, match="2 to 8 players"):
        Game(rules, players=9)


def test_c2_starter(rules):
    assert starter(rules, "AS", "3C") == 0
    game = position(rules, "4C 4D", "5C", stage="opening")
    assert moves(game) == ["play 4C", "play 4D"]


def test_c3_two(rules):
    game = after(position(rules, "2C 9C", "3C", pile="AH"), "play 2C")
    assert (game.turn, moves(game)) == (1, ["play 3C", "pickup"])


def test_c4_court(rules):
    assert fitting(rules, "3H") == "2 3 4 5 6 7 8 9 10 J Q K A"
    assert fitting(rules, "KH") == "2 10 K A"


def test_c5_four(rules):
    game = after(position(rules, "2H 2S 9C", "6C", pile="2C 2D"), "play 2H 2S")
    assert (cards(game, "pile"), game.turn) == ("2C 2D 2H 2S", 1)


def test_china_hand_is_mukava_with_five_changes():
    mukava, china = (set(shedding.rules(n).rules) for n in ("mukava", "china-hand"))
    changed = {rule.name for rule in mukava ^ china}
    assert changed == {"deal", "starter", "two", "court-bar", "four-burns"}


def test_piina_invents_no_difference():
    assert shedding.rules("piina").rules == shedding.rules("china-hand").rules
    assert played("piina", 200).position() == played("china-hand", 200).position()
