from xml.etree import ElementTree

import pytest
from support import GAMES, played

import shedding
from shedding import Game
from shedding.testing import after, position


def words_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall("{*}text")]


@pytest.mark.parametrize("game", GAMES)
def test_a_name_stays_text(game):
    view, names = played(game, 12).view(0), ["<b>&{x}", "\x1b[2J\n"]
    assert {"<b>&{x}", "\\x1b[2J\\n"} <= set(words_in(view.svg(names=names)))
    assert all(line.isprintable() for line in view.text(names=names).split("\n"))


def test_the_trump_shows_under_the_stock_and_is_noted():
    view = Game("durak", seed=1).view(0)
    assert "stock (12) 9H" in str(view)
    assert "Hearts are trumps" in words_in(view.svg())


def test_a_face_down_pile_is_only_counted():
    game = after(position("cheat", "AC 2C 3C", "5S"), "play AC 2C")
    assert str(game.view(0)).endswith("table   pile (2)")


def test_rows_lie_in_the_games_order_and_there_is_no_pile():
    game = position("ristiseiska", "KC AD", "5S", "6S", clubs="AC 2C 3C 4C 5C 6C 7C")
    text = str(game.view(0))
    assert "hand AD KC" in text
    assert "table   clubs AC 2C 3C 4C 5C 6C 7C\n          diamonds empty" in text
    assert "pile" not in text


def test_uno_is_drawn_in_its_colours_and_sorted_by_them():
    view = position("uno", "red:1 blue:2 red:draw-two blue:9", "green:1").view(0)
    assert "hand blue:2 blue:9 red:1 red:draw-two" in str(view)
    fills = [
        r.get("fill") for r in ElementTree.fromstring(view.svg()).findall("{*}rect")
    ]
    assert fills[1] == fills[2] != fills[3] == fills[4]
    assert {"draw", "two", "red"} <= set(words_in(view.svg()))


def test_a_long_play_is_shown_whole():
    chain = "3C 4C 5C 6C 7C 8C 9C 10C"
    game = after(position("dou-dizhu", f"{chain} 2C", "5S", "6S"), f"play {chain}")
    assert f"pile {chain}" in str(game)


def test_the_end_names_the_loser():
    game = after(position("shithead", "4C", "5S"), "play 4C")
    assert (
        game.view(0)
        .text(names=["A", "B"])
        .startswith("shithead, move 1: A won, B lost")
    )


def test_a_sheet_promises_no_zone_that_was_left_out():
    assert "down" not in shedding.rules("shithead", without="down-cards").sheet()


def test_a_summary_goes_with_any_rule_that_it_may_speak_of():
    assert "First out wins" in shedding.rules("mukava", "skip").sheet()
    assert "First out wins" not in shedding.rules("mukava", "last-loses").sheet()


@pytest.mark.parametrize(
    ("game", "untrue"),
    [("ristiseiska", "pile"), ("president", "stock"), ("uno", "cards of one rank")],
)
def test_a_sheet_says_nothing_untrue(game, untrue):
    assert untrue not in shedding.rules(game).sheet()


def test_a_sheet_has_a_kind_of_move_once_for_each_phase():
    moves = shedding.rules("dou-dizhu").sheet().partition("\nMoves\n")[2]
    assert moves.count("  pass ") == 2
    assert "In the auction: Make no bid." in moves


def test_a_tables_own_name_is_its_title(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text('name = "Mökki"\nvariant = "shithead"', encoding="utf-8")
    rules = shedding.load_rules(path)
    assert rules.sheet().startswith("Mökki\n=====\n")
    assert "  game               Shithead" in rules.sheet()
    assert str(Game(rules)).startswith("Mökki, move 0")
