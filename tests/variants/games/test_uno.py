from collections import Counter

import pytest
from support import cards
from support.clauses import (
    check_exact,
    finish,
    held,
    known,
    options,
    refused,
    sizes,
    then,
    told_apart_by,
)

import shedding
from shedding import Game
from shedding.testing import position

COLOURS = "red", "yellow", "green", "blue"
OTHERS = "red:1 blue:1 green:1", "red:2 blue:2 green:2", "red:3 blue:3 green:3"
STOCK = " ".join(f"yellow:{number}" for number in range(1, 10))
DRAW_FOUR = "play wild:draw-four", "colour blue"


def table(hand, *moves, players=4, pile="red:5", stock=STOCK, **rest):
    game = position("uno", hand, *OTHERS[: players - 1], pile=pile, stock=stock, **rest)
    return then(game, *moves)


def test_n1_deck():
    twice = [*"123456789", "skip", "reverse", "draw-two"]
    deck = {f"{colour}:{rank}": 2 for colour in COLOURS for rank in twice}
    deck |= {f"{colour}:0": 1 for colour in COLOURS}
    deck |= {"wild:any": 4, "wild:draw-four": 4}
    assert Counter(map(str, shedding.rules("uno").deck(4))) == deck


@pytest.mark.parametrize("players", range(2, 11))
def test_n2_deal(players):
    assert shedding.rules("uno").player_counts == tuple(range(2, 11))
    for seed in range(8):
        game = Game("uno", players, seed)
        view = game.view(None)
        assert (sizes(game), game.movers, view.direction) == ([7] * players, (0,), 1)
        assert view.top.rank in list("0123456789")
        assert len(view.pile) + len(view.cards("stock")) == 108 - 7 * players


def test_n3_play():
    game = table("red:9 blue:5 green:5 blue:9 blue:skip wild:any")
    plays = {"play red:9", "play blue:5", "play green:5", "play wild:any"}
    assert options(game) == {*plays, "draw"}
    assert refused(game, "play blue:9") == "does-not-fit"
    refused(game, "play blue:5 green:5")


def test_n3_a_sign_goes_on_the_same_sign():
    game = table("blue:skip blue:reverse blue:9", pile="red:skip")
    assert options(game) == {"play blue:skip", "draw"}


def test_n3_the_player_of_a_wild_names_a_colour():
    game = table("wild:any green:8 green:9", "play wild:any")
    assert (game.turn, options(game)) == (0, {f"colour {name}" for name in COLOURS})
    assert str(game.default_move()) == "colour green"
    game.play("colour blue")
    assert (game.turn, options(game)) == (1, {"play blue:1", "draw"})
    assert game.view(None).memory["colour"] == "blue"


def test_n3_a_named_colour_lasts_for_one_card():
    game = table("blue:2 blue:8 blue:9", pile="wild:any", memory={"colour": "blue"})
    game = then(game, "play blue:2", "draw", "pass", "play red:2")
    assert options(game) == {"play red:3", "draw"}


def test_n4_draw_and_then_play_that_card_or_pass():
    game = table("red:7 blue:8 blue:9", "draw", stock="red:9 yellow:1")
    assert (game.turn, options(game)) == (0, {"play red:9", "pass"})
    refused(game, "play red:7")
    assert (then(game, "pass").turn, then(game, "play red:9").turn) == (1, 1)


def test_n4_whether_the_drawn_card_fits_is_secret():
    hand = "red:7 blue:8 blue:9"
    game, twin = table(hand, "draw", stock="blue:7"), table(hand, "draw", stock="red:9")
    assert (game.turn, options(game)) == (0, {"pass"})
    assert told_apart_by(game, twin) == {0}


def test_n4_no_pass_without_a_draw():
    assert options(table("blue:7 blue:8 blue:9")) == {"draw"}


def test_n4_an_empty_stock_is_remade():
    game = table("blue:9", "draw", pile="green:6 green:7 green:8 red:5", stock="")
    remade = {*cards(game, "stock").split(), *held(game, 0)} - {"blue:9"}
    assert (cards(game, "pile"), remade) == ("red:5", {"green:6", "green:7", "green:8"})


@pytest.mark.parametrize(
    ("sign", "players", "turn", "drawn"),
    [
        ("skip", 4, 2, 0),
        ("skip", 2, 0, 0),
        ("reverse", 4, 3, 0),
        ("reverse", 2, 0, 0),
        ("draw-two", 4, 2, 2),
        ("draw-two", 2, 0, 2),
    ],
)
def test_n5_actions(sign, players, turn, drawn):
    game = table(f"red:{sign} blue:8 blue:9", f"play red:{sign}", players=players)
    assert (game.turn, sizes(game)[1]) == (turn, 3 + drawn)


def test_n5_actions_follow_the_direction():
    game = table("red:draw-two blue:8 blue:9", "play red:draw-two", direction=-1)
    assert (game.turn, sizes(game)) == (2, [2, 3, 3, 5])


def test_n5_the_stock_is_remade_in_the_middle_of_a_penalty():
    hand, pile = "red:draw-two blue:8 blue:9", "green:6 red:5"
    game = table(hand, "play red:draw-two", pile=pile, stock="yellow:1")
    assert (sizes(game), cards(game, "pile")) == ([2, 5, 3, 3], "red:draw-two")


def draw_four(card, *moves, **rest):
    return table(f"wild:draw-four green:9 {card}", *DRAW_FOUR, *moves, **rest)


def test_n6_draw_four():
    game = draw_four("red:9")
    assert (game.movers, options(game)) == ((1,), {"accept", "challenge"})
    assert str(game.default_move()) == "accept"
    refused(game, "challenge", 2)
    game.play("accept")
    assert (game.turn, sizes(game), known(game, 1, 0)) == (2, [2, 7, 3, 3], set())
    assert options(game) == {"play blue:2", "draw"}
    assert refused(game, "challenge", 1) == "too-late"


def test_n6_a_guilty_player_draws_four_and_the_challenger_plays():
    game = draw_four("red:9", "challenge")
    assert (game.turn, sizes(game)) == (1, [6, 3, 3, 3])
    assert options(game) == {"play blue:1", "draw"}


@pytest.mark.parametrize("card", ["green:5", "blue:9", "wild:any"])
def test_n6_a_wrong_challenger_draws_six_and_misses_the_turn(card):
    game = draw_four(card, "challenge")
    assert (game.turn, sizes(game)) == (2, [2, 9, 3, 3])


def test_n6_the_present_colour_may_be_a_named_one():
    game = draw_four("blue:9", "challenge", pile="wild:any", memory={"colour": "green"})
    assert sizes(game) == [6, 3, 3, 3]


def test_n6_guilt_is_secret_until_a_challenge():
    assert told_apart_by(draw_four("red:9"), draw_four("blue:9")) == {0}


def test_n6_the_challenger_alone_sees_the_hand():
    game, twin = draw_four("red:9", "challenge"), draw_four("red:8", "challenge")
    assert told_apart_by(game, twin) == {0, 1}
    assert (known(game, 1, 0), known(game, 2, 0)) == ({"green:9", "red:9"}, set())
    assert {"green:9", "red:9"} <= held(game.view(1).sample(seed=1), 0)


def test_n7_call_with_two_cards_does_not_end_the_turn():
    game = table("red:7 blue:9", "uno")
    assert (game.turn, options(game)) == (0, {"play red:7", "draw"})
    assert refused(then(game, "play red:7"), "catch", 2) == "nobody-to-catch"


def test_n7_call_out_of_turn_with_one_card():
    game = table("red:7 blue:9", "play red:7")
    assert (options(game, 0), game.view(None).waiting) == ({"uno"}, (1,))
    game.play("uno", 0)
    assert (game.turn, refused(game, "catch", 2)) == (1, "nobody-to-catch")


def test_n7_no_call_with_more_cards():
    game = table("red:7 blue:8 blue:9")
    refused(game, "uno")
    refused(then(game, "play red:7"), "uno", 0)


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_n7_catch(seat):
    game = table("red:7 blue:9", "play red:7")
    assert set(game.movers) == {0, 1, 2, 3}
    game.play("catch", seat)
    assert (game.movers, sizes(game)) == ((1,), [3, 3, 3, 3])


def test_n7_of_two_catches_at_once_one_counts():
    game = table("red:7 blue:9", "play red:7")
    number = game.move_number
    game.play("catch", 3, number)
    assert refused(game, "catch", 2, number) == "nobody-to-catch"
    assert refused(game, "catch", 2) == "nobody-to-catch"
    refused(game, "uno", 0)


@pytest.mark.parametrize("move", ["play red:1", "draw"])
def test_n7_no_catch_once_the_next_seat_has_moved(move):
    game = table("red:7 blue:9", "play red:7", move)
    assert refused(game, "catch", 3) == "nobody-to-catch"


def test_n7_a_call_does_not_outlast_a_draw():
    moves = "uno", "draw", "play red:8", "play red:1", "play red:7", "1: catch"
    game = table("red:7 blue:9", *moves, players=2, stock=f"red:8 {STOCK}")
    assert sizes(game) == [3, 2]


def test_n7_a_catch_before_the_answer_to_a_draw_four_is_paid_after_it():
    game = table("wild:draw-four green:9", *DRAW_FOUR, stock=f"red:8 red:9 {STOCK}")
    game.play("catch", 2)
    assert (game.turn, sizes(game)) == (1, [1, 3, 3, 3])
    game.play("challenge")
    assert (game.turn, sizes(game)) == (2, [3, 9, 3, 3])


def test_n7_the_default_move_is_a_play_and_not_a_catch():
    assert str(table("red:7 blue:9", "play red:7").default_move()) == "play red:1"


def test_n8_end():
    hands = "red:7", "blue:0 blue:9 red:skip", "red:reverse blue:draw-two wild:any"
    game = position("uno", *hands, "wild:draw-four", pile="red:5")
    result = then(game, "play red:7").result
    assert (result.winners, result.scores) == ((0,), (9 + 3 * 20 + 2 * 50, 0, 0, 0))


@pytest.mark.parametrize(
    ("card", "left", "score"), [("red:draw-two", 5, 6), ("wild:draw-four", 7, 13)]
)
def test_n8_a_last_draw_card_is_still_drawn(card, left, score):
    game = table(card, f"play {card}", players=2)
    assert (finish(game).scores, sizes(game)) == ((score, 0), [0, left])


@pytest.mark.parametrize(
    "moves",
    [
        [*DRAW_FOUR, "2: catch", "challenge", "play blue:1"],
        [*DRAW_FOUR, "0: uno", "accept"],
        ["uno", "play red:9", "draw", "pass"],
    ],
)
def test_questions_and_calls_are_saved_and_undone_exactly(moves):
    check_exact(table("wild:draw-four red:9"), *moves)


def stacking(*moves, second="wild:draw-four red:1 green:1"):
    """Return a game in which seat 0 has played a draw four, and named blue."""
    hands = "wild:draw-four green:8 green:9", second, OTHERS[1]
    stock = f"{STOCK} {STOCK}"
    game = position("uno +draw-four:stack=yes", *hands, pile="red:5", stock=stock)
    return then(game, *DRAW_FOUR, *moves)


def test_a_draw_four_is_answered_with_another_only_if_they_stack():
    assert options(stacking()) == {"accept", "challenge", "play wild:draw-four"}
    refused(stacking(), "play red:1")
    hands = "wild:draw-four green:8 green:9", "wild:draw-four red:1 green:1"
    game = then(position("uno", *hands, pile="red:5", stock=STOCK), *DRAW_FOUR)
    assert options(game) == {"accept", "challenge"}


def test_stacked_draw_fours_add_up():
    moves = "play wild:draw-four", "colour red", "accept"
    check_exact(stacking(), *moves)
    game = stacking(*moves)
    assert (sizes(game), game.turn) == ([2, 2, 11], 0)


@pytest.mark.parametrize(
    ("hand", "after", "turn"),
    [("red:1 green:1", [2, 2, 13], 0), ("red:1 blue:1", [2, 10, 3], 2)],
)
def test_only_the_last_draw_four_is_challenged(hand, after, turn):
    moves = "play wild:draw-four", "colour red", "challenge"
    game = stacking(*moves, second=f"wild:draw-four {hand}")
    assert (sizes(game), game.turn) == (after, turn)


def test_going_out_on_a_stacked_draw_four_passes_the_sum_on():
    game = stacking("play wild:draw-four", second="wild:draw-four")
    assert (game.result.winner, sizes(game)) == (1, [2, 0, 11])


def test_the_greedy_bot_passes_a_draw_four_on():
    assert str(shedding.bots.Greedy()(stacking().view(1))) == "play wild:draw-four"
