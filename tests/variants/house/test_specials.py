import pytest
from support import cards, fitting
from support.clauses import dealt, options, then

from shedding import RulesError, rules
from shedding.testing import position

EVERY_RANK = "2 3 4 5 6 7 8 9 10 J Q K A"


def test_wild():
    table = rules("shithead", "wild:rank=9")
    assert (fitting(table, "KH"), fitting(table, "9H")) == ("2 9 10 K A", EVERY_RANK)


def test_wild_is_not_looked_through():
    assert fitting(rules("shithead", "wild:rank=9"), "KH 9H") == EVERY_RANK


def test_wild_lifts_the_court_bar():
    assert fitting(rules("mukava", "wild:rank=J"), "6H") == "2 6 7 8 9 10 J"
    assert fitting(rules("mukava", "wild:rank=5"), "5H") == EVERY_RANK


def test_burn():
    game = then(dealt(rules("mukava", "burn"), "8C", pile="5H"), "play 8C")
    assert (cards(game, "pile"), cards(game, "discard"), game.turn) == ("", "5H 8C", 0)
    assert fitting(rules("mukava", "burn"), "9H") == fitting("mukava", "9H")


def test_burn_is_the_eight_cut_in_president():
    game = dealt(rules("president", "burn"), "8C 8D 4H", pile="5H 5S")
    game.play("play 8C 8D")
    assert (game.turn, game.is_legal("play 4H"), game.is_legal("pass")) == (
        0,
        True,
        False,
    )


def test_burn_with_a_last_card_lets_the_next_seat_lead():
    game = position(rules("president", "burn"), "8C", "4C", "5C", "6C", pile="5H")
    game.play("play 8C")
    assert (game.turn, options(game)) == (1, {"play 4C"})


def test_again():
    game = then(dealt(rules("mukava", "again:rank=9"), "9C 5C KC"), "play 9C")
    assert (game.turn, cards(game, "pile"), game.is_legal("play 5C")) == (
        0,
        "9C",
        False,
    )
    assert then(game, "play KC").turn == 1


def test_again_with_a_last_card_passes_the_turn():
    game = position(rules("shithead", "again:rank=9"), "9C", "KC", "KD")
    assert then(game, "play 9C").turn == 1


def test_transparent_that_does_not_break_a_run():
    table = rules("mukava", "transparent:breaks=no")
    game = then(dealt(table, "9C", pile="9D 9H 3C 9S"), "play 9C")
    assert (cards(game, "pile"), game.turn) == ("", 0)
    game = then(dealt(table, "9C", pile="9D 9H 3C"), "play 9C")
    assert (cards(game, "pile"), game.turn) == ("9D 9H 3C 9C", 1)


def test_strict_lower_than():
    assert fitting(rules("mukava", "lower-than:strict=yes"), "7H") == "2 3 4 5 6 10"


@pytest.mark.parametrize(
    ("rule", "turn"), [("skip", 2), ("reverse", 3), ("again", 0), ("burn", 0)]
)
def test_several_ranks_that_change_the_turn(rule, turn):
    game = dealt(rules("shithead", f"{rule}:rank=8,J"), "8C 9C JC")
    turns = [then(game, f"play {card}").turn for card in ("8C", "9C", "JC")]
    assert turns == [turn, 1, turn]


@pytest.mark.parametrize(
    ("rule", "pile", "ranks"),
    [
        ("lower-than:rank=5,7", "5H", "2 3 4 5 10"),
        ("lower-than:rank=5,7", "7H", "2 3 4 5 6 7 10"),
        ("transparent:rank=3,8", "KH 3H 8H", "2 3 8 10 K A"),
        ("wild:rank=4,9", "AH", "2 4 9 10 A"),
        ("wild:rank=4,9", "9H", EVERY_RANK),
    ],
)
def test_several_ranks_that_change_what_fits(rule, pile, ranks):
    assert fitting(rules("shithead", rule), pile) == ranks


def test_several_ranks_are_checked_for_conflicts():
    with pytest.raises(RulesError, match="transparent"):
        rules("mukava", "lower-than", "transparent:rank=3,7")


def test_a_games_own_rules_can_be_named_in_another():
    table = rules("shithead", "first-wins", "court-bar")
    assert fitting(table, "6H") == "2 6 7 8 9 10"
    assert then(position(table, "9C", "4C", "5C"), "play 9C").result.winner == 0
