import json

import pytest
from support import cards

from shedding import Game, PositionError

EXAMPLE = {
    "seats": [{"hand": "5C 5D", "up": "KS", "down": "3H 9C"}, {"hand": "7H"}],
    "pile": "4S 5H",
    "stock": "AD 6C",
    "turn": 0,
}


def test_the_pile_runs_bottom_to_top_and_the_stock_top_first():
    game = Game.from_position("mukava", EXAMPLE)
    assert (game.phase, str(game.view(0).top)) == ("play", "5H")
    assert game.position()["seats"][1] == {"hand": ["7H"], "up": [], "down": []}
    game.play("play 5C")
    assert cards(game, "hand", 0) == "5D 6C AD"


@pytest.mark.parametrize(
    "spelt",
    [
        json.dumps(EXAMPLE).lower(),
        "\ufeff" + json.dumps(EXAMPLE, indent=8, sort_keys=True).replace("\n", "\r\n"),
        json.dumps(EXAMPLE).encode("utf-16"),
        EXAMPLE | {"pile": ["4♠", "5h"], "stock": "AD,6C", "turn": None},
    ],
)
def test_spellings(spelt):
    assert Game.from_position("mukava", spelt) == Game.from_position("mukava", EXAMPLE)


def test_a_position_shares_nothing_with_its_game():
    game = Game.from_position("mukava", EXAMPLE)
    game.position()["pile"].clear()
    assert cards(game, "pile") == "4S 5H"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pile": "5C"}, "5C is named two times, and this game has one such card"),
        ({"pile": "JK"}, "no such cards"),
        ({"pile": "5X"}, r"In position\.pile: '5X' is not a card"),
        ({"pile": 5}, r"In position\.pile: expected a list"),
        ({"pyle": ""}, "Did you mean pile"),
        (
            {"turn": 2},
            r"In position\.turn: the value must be a whole number from 0 to 1",
        ),
        ({"seats": [{"hand": "3C"}]}, "2 to 11 players"),
        ({"seats": [{"hnd": "3C"}, {}]}, r"seats\[0\]: Unknown zone 'hnd'"),
        ({"seats": [{}, {"hand": "3C"}, {"up": "4C"}], "out": [7]}, r"out\[0\]"),
        ({"drawn": "7H"}, "from the hand of the seat to play"),
        ({"stage": "deal"}, "only while something is pending"),
        ({"memory": {"x": 1.5}}, "cannot be remembered"),
        ({"direction": 0}, "it must be 1 or -1"),
        ({"resigned": [1], "eliminated_seats": [1]}, "in only one way"),
    ],
)
def test_impossible_positions(change, message):
    with pytest.raises(PositionError, match=message):
        Game.from_position("mukava", EXAMPLE | change)


@pytest.mark.parametrize("junk", [None, [], 5, "", "{", {}])
def test_what_is_not_a_position(junk):
    with pytest.raises(PositionError):
        Game.from_position("mukava", junk)


def test_a_position_with_no_move():
    stuck = {"seats": [{"up": "3C"}, {"hand": "4C"}], "stock": "5C"}
    with pytest.raises(PositionError, match="seat 0 would have no legal move"):
        Game.from_position("shithead", stuck)


def test_an_eliminated_seat_is_kept_and_comes_last():
    seats = [{"hand": "3C"}, {"hand": "4C"}, {"hand": "5C"}]
    game = Game.from_position("shithead", {"seats": seats, "eliminated_seats": [1]})
    assert game.position()["eliminated_seats"] == [1]
    game.play("play 3C")
    assert game.result.order == (0, 2, 1)


CLAIMED = {"seats": [{"hand": "3C 4C"}, {"hand": "5C"}], "pile": "6C 7C"}


def test_the_claims_on_a_face_down_pile_decide_what_goes_on_it():
    table = "paskahousu +bluff -stock"
    game = Game.from_position(table, CLAIMED | {"pile_claims": ["9", "k"]})
    assert game.position()["pile_claims"] == ["9", "K"]
    assert game.is_legal("play 3C king")
    assert not game.is_legal("play 3C nine")


@pytest.mark.parametrize(
    ("claims", "message"),
    [(["9", "X"], r"pile_claims\[1\]: Unknown rank"), (["9"] * 3, "more claims")],
)
def test_impossible_claims(claims, message):
    with pytest.raises(PositionError, match=message):
        Game.from_position("cheat +lower-than", CLAIMED | {"pile_claims": claims})
