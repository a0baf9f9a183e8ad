"""A host can always pass the move number that a player was looking at."""

from shedding import Game
from shedding.testing import after, position


def code(game, move, seat, number):
    refusal = game.why_not(move, seat, number)
    return refusal and refusal.code


def test_another_answer_to_the_same_question_leaves_a_move_good():
    game = Game("mukava", 3, seed=1)
    game.play("keep", 1, 0)
    assert code(game, "keep", 1, 0) == "stale-move"  # A double click.
    game.play("keep", 2, 0)
    game.play("keep", 0, 0)
    assert code(game, game.legal_moves()[0], game.turn, 0) == "stale-move"


def test_another_seats_call_leaves_a_move_good():
    game = position("uno", "red:1 red:2 red:3", "blue:4", "blue:5 blue:6", pile="red:9")
    game.play("uno", 1, 0)
    assert code(game, "uno", 1, 0) == "stale-move"
    game.play("play red:1", 0, 0)
    assert code(game, "draw", 1, 1) == "stale-move"


def test_an_answer_is_stale_once_its_question_has_been_put_anew():
    game = after(position("cheat", "AC 2C", "3C 4C", "5C 6C"), "play AC")
    game.play("challenge", 1, 1)
    game.play("play 3C", 1, 2)
    assert code(game, "challenge", 2, 1) == "stale-move"
    assert code(game, "challenge", 2, 3) is None


def test_a_resignation_or_a_number_from_the_future_is_stale():
    game = Game("mukava", 3, seed=1)
    assert code(game, "keep", 0, 1) == code(game, "keep", 0, -1) == "stale-move"
    game.resign(1)
    assert code(game, "keep", 0, 0) == "stale-move"
