import pytest
from support import cards, fitting

from shedding import RulesError, rules
from shedding.testing import after, position


def test_lower_than():
    assert fitting(rules("mukava", "lower-than"), "7H") == "2 3 4 5 6 7 10"
    assert fitting(rules("mukava", "lower-than"), "8H") == "2 8 9 10 J Q K A"
    assert fitting(rules("mukava", "lower-than:rank=5"), "5H") == "2 3 4 5 10"


def test_transparent():
    table = rules("mukava", "transparent")
    assert fitting(table, "KH") == fitting(table, "KH 3H 3S") == "2 3 10 K A"
    assert fitting(table, "3H") == "2 3 4 5 6 7 8 9 10 J Q K A"


def test_transparent_keeps_the_court_bar_of_the_card_beneath():
    assert fitting(rules("mukava", "transparent:rank=8"), "6H 8H") == "2 6 7 8 9 10"


def test_transparent_keeps_lower_than_of_the_card_beneath():
    table = rules("mukava", "transparent:rank=8", "lower-than")
    assert fitting(table, "7H 8H") == "2 3 4 5 6 7 8 10"


def test_transparent_breaks_a_run_and_four_of_it_burn():
    game = position(rules("mukava", "transparent"), "9C 4C", "5C", pile="9D 9H 3C 9S")
    assert cards(after(game, "play 9C"), "pile") != ""
    game = position(rules("china-hand", "transparent"), "3C 4C", "5C", pile="3D 3H 3S")
    assert cards(after(game, "play 3C"), "pile") == ""


def test_jokers():
    table = rules("mukava", "jokers")
    assert (len(table.deck(2)), len(table.deck(5))) == (54, 108)
    assert position(table, "JK JK", "5C", pile="AH").is_legal("play JK JK")
    assert fitting(table, "KH JK") == "2 10 K A"


def test_four_burns():
    game = position(rules("china-hand", "four-burns"), "9C 4C", "5C", pile="9D 9H 9S")
    game.play("play 9C")
    assert (cards(game, "pile"), game.turn) == ("", 0)
    assert rules("mukava", "four-burns") == rules("mukava")


@pytest.mark.parametrize("variant", ["mukava", "china-hand"])
def test_court_on_anything(variant):
    table = rules(variant, "court-on-anything")
    assert fitting(table, "AH") == "2 10 J Q K A"
    assert fitting(table, "6H") == "2 6 7 8 9 10 J Q K A"


def test_a_transparent_rank_cannot_also_ask_for_a_lower_card():
    with pytest.raises(RulesError, match=r"transparent:rank=7 and lower-than:rank=7"):
        rules("mukava", "lower-than", "transparent:rank=7")
