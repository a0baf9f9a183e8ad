import pytest

from shedding import Game, IllegalMoveError, NotationError, rules
from shedding.testing import after, position


def table():
    mine = {"hand": "4C 7C 7D 9C KS", "up": "AS", "down": "8C"}
    return position("mukava", mine, "5S", pile="6H", stock="3C")


@pytest.mark.parametrize(
    ("move", "more", "code", "rule"),
    [
        ("play 9H", {}, "not-held", "core"),
        ("play 7C 7C", {}, "named-twice", "core"),
        ("play 7C 9C", {}, "mixed-ranks", "core"),
        ("play AS", {}, "wrong-zone", "core"),
        ("play 4C", {}, "does-not-fit", "beat"),
        ("play KS", {}, "court-bar", "court-bar"),
        ("flip", {}, "card-fits", "stock"),
        ("flip 1", {}, "not-offered", "down-cards"),
        ("keep", {}, "wrong-phase", "swap"),
        ("pickup 7C", {}, "no-such-move", "core"),
        ("play 5S", {"seat": 1}, "not-your-turn", "core"),
        ("play 7C", {"seat": 2}, "no-such-seat", "core"),
        ("play 7C", {"seat": -1}, "no-such-seat", "core"),
        ("play 7C", {"seat": "0"}, "no-such-seat", "core"),
        ("play 7C", {"move_number": 1}, "stale-move", "core"),
    ],
)
def test_a_refusal_has_its_own_code_and_changes_nothing(move, more, code, rule):
    game = table()
    with pytest.raises(IllegalMoveError) as caught:
        game.play(move, **more)
    assert (caught.value.code, caught.value.rule) == (code, rule)
    assert game.why_not(move, **more) == caught.value.refusal
    assert str(caught.value).endswith(".")
    assert (game, game.position()) == (table(), table().position())


def test_a_move_after_the_end():
    game = after(position("mukava", "4C", "5S"), "play 4C")
    assert game.why_not("play 5S", 1).code == "game-over"


def test_a_seat_that_is_out():
    game = after(position("shithead", "4C", "5S", "6S"), "play 4C")
    assert game.why_not("pickup", 0).code == "not-playing"


def test_a_move_listed_earlier_is_checked_again():
    game = position("mukava", "4C 9C", "5S 6S")
    move = game.legal_moves()[0]
    game.play(move)
    assert game.legal_moves()
    with pytest.raises(IllegalMoveError, match="no 4C"):
        game.play(move)


def test_a_stale_click_is_refused_though_it_would_be_legal():
    game = after(position("mukava", "2C 9C", "5S", pile="4H"), "play 2C")
    assert game.why_not("pickup", move_number=0).code == "stale-move"
    assert game.why_not("pickup", move_number=1) is None


@pytest.mark.parametrize("mine", [{"down": "4C"}, {"hand": "9C", "down": "4C"}])
def test_guessing_a_down_card_tells_nothing(mine):
    right, wrong = (
        position("mukava", mine | {"down": card}, "5S").why_not("play 4C")
        for card in ("4C", "8D")
    )
    assert right == wrong is not None


@pytest.mark.parametrize("text", ["ply 7C", "play", "play 7", "play seven", ""])
def test_unreadable_text(text):
    assert table().why_not(text).code == "unreadable"
    with pytest.raises(NotationError):
        table().play(text)


def test_a_wrong_type():
    with pytest.raises(NotationError, match="a Move or text"):
        Game(rules("mukava")).play(None)


def test_a_choice_may_be_shortened_but_not_misspelt():
    game = after(position("crazy-eights", "8C 4C", "5S", pile="9H"), "play 8C")
    assert after(game, "suit h") == after(game, "suit hearts")
    assert "Did you mean hearts" in str(game.why_not("suit harts"))
