import pytest
from support import cards, code

import shedding
from shedding import Game
from shedding.testing import after, moves, position


def table(*seats, **rest):
    return position("crazy-eights", *seats, **rest)


def test_five_cards_each_or_seven_for_two_and_one_turned_up():
    rules = shedding.rules("crazy-eights")
    assert [rules.deal(players)["hand"] for players in (2, 3, 7)] == [7, 5, 5]
    assert len(Game(rules, seed=1).view(None).pile) == 1


def test_the_dealer_names_the_suit_on_a_first_eight():
    deals = (Game("crazy-eights", players=3, seed=seed) for seed in range(999))
    game = next(game for game in deals if game.view(None).top.rank == "8")
    assert (game.turn, game.phase) == (2, "suit")
    game.play("suit hearts")
    assert (game.turn, game.view(0).memory["suit"]) == (0, "H")


def test_match_the_suit_or_the_rank_with_one_card():
    game = table("3H 5C 5D KS", "4C", pile="5H", stock="AC")
    assert moves(game) == ["play 3H", "play 5C", "play 5D", "draw"]
    assert code(game, "play 5C 5D") == "no-sets"


def test_an_eight_goes_on_anything_and_names_the_suit():
    game = after(table("8C KS", "4C 4D 8H", pile="5H", stock="AC"), "play 8C")
    assert (game.turn, len(game.legal_moves())) == (0, 4)
    game.play("suit diamonds")
    assert moves(game) == ["play 4D", "play 8H", "draw"]
    assert "suit" not in after(game, "play 4D").view(0).memory


def test_a_draw_ends_the_turn():
    game = after(table("3H", "4C", pile="5H", stock="AH KS"), "draw")
    assert (cards(game, "hand", 0), game.turn) == ("3H AH", 1)


def test_an_empty_stock_is_remade_from_the_pile():
    game = after(table("3C", "4C", pile="6D 6S 6H 5H"), "draw")
    remade = {*cards(game, "stock").split(), *cards(game, "hand", 0).split()}
    assert (cards(game, "pile"), remade) == ("5H", {"3C", "6D", "6S", "6H"})


def test_pass_only_with_nothing_to_draw_or_play():
    assert moves(table("3C", "4C", pile="5H")) == ["pass"]
    assert moves(table("3H", "4C", pile="5H")) == ["play 3H"]


def test_a_full_round_of_passes_ends_the_game():
    game = after(table("4C", "3C", "KS", pile="5H"), "pass", "pass")
    assert not game.over
    result = after(game, "pass").result
    assert (result.finished, result.winner, result.scores) == (True, 1, (4, 3, 10))
    assert after(table("4C", "4D", pile="5H"), "pass", "pass").result.winner is None


def test_trying_the_stock_is_refused_by_name():
    with pytest.raises(shedding.RulesError, match="draw-or-pass and try-stock"):
        shedding.rules("crazy-eights", "try-stock")


def test_first_out_wins_and_cards_left_cost():
    result = after(table("8D", "8C", "KS 10C", "AS 7C", pile="5H"), "play 8D").result
    assert (result.winner, result.scores) == (0, (0, 50, 20, 8))
