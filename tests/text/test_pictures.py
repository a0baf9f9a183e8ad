import itertools
from xml.etree import ElementTree

import pytest
from support import GAMES, played

import shedding
from shedding import Game
from shedding.testing import after, position


def words_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def cards_in(svg):
    return ElementTree.fromstring(svg).findall("{*}g")


def boxes(svg, zone):
    """Return the place and size of each card of a zone."""
    rects = [card[0] for card in cards_in(svg) if card.get("data-zone") == zone]
    keys = "x", "y", "width", "height"
    return [{key: int(rect.get(key)) for key in keys} for rect in rects]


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
    fills = [card[0].get("fill") for card in cards_in(view.svg())]
    assert fills[0] == fills[1] != fills[2] == fills[3]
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


def test_each_card_says_where_it_lies():
    seat = {"hand": "4C", "up": "KS", "down": "3D"}
    view = position("mukava", seat, "5S", pile="9H", stock="6C 7C").view(0)
    drawn = [
        (card.get("data-zone"), card.get("data-seat"), card.get("data-card"))
        for card in cards_in(view.svg())
    ]
    assert drawn == [
        ("hand", "0", "4C"),
        ("down", "0", None),
        ("up", "0", "KS"),
        ("hand", "1", None),
        ("pile", None, "9H"),
        ("stock", None, None),
    ]


def test_up_cards_lie_on_their_down_cards():
    svg = Game("mukava", players=2, seed=1).view(0).svg()
    ups, downs = boxes(svg, "up"), boxes(svg, "down")
    assert len(ups) == 6
    for up, down in zip(ups, downs, strict=True):
        assert up["x"] == down["x"]
        assert up["y"] < down["y"] < up["y"] + up["height"]


def highlighted(view, cards):
    drawn = cards_in(view.svg(highlight=cards))
    lit = [card for card in drawn if card.get("class") == "highlight"]
    return [(card.get("data-zone"), card.get("data-card")) for card in lit]


def test_a_highlight_marks_the_seats_own_copy_or_else_any():
    rules = shedding.rules("mukava", decks=2)
    view = position(rules, "9H JC", "5S", pile="4C 9H").view(0)
    assert highlighted(view, "9H 4C") == [("hand", "9H"), ("pile", "4C")]


def test_a_highlight_cannot_find_a_hidden_card():
    view = position("mukava", "4C", "5S").view(0)
    assert view.svg(highlight="5S") == view.svg()
    with pytest.raises(shedding.NotationError, match="is not a card"):
        view.svg(highlight="<b>")


def test_twenty_cards_fit_a_phone_without_covering_each_other():
    game = after(Game("dou-dizhu", seed=1), "bid 3")
    svg = game.view(0).svg(names=["A very long name indeed"] * 3)
    width = int(ElementTree.fromstring(svg).get("width"))
    hand = boxes(svg, "hand")[:20]
    assert width < 400
    assert all(box["x"] + box["width"] < width for box in hand)
    for one, other in itertools.combinations(hand, 2):
        apart = abs(one["x"] - other["x"]), abs(one["y"] - other["y"])
        assert apart[0] >= one["width"] or apart[1] >= one["height"]


@pytest.mark.parametrize("variant", GAMES)
def test_every_game_is_drawn_and_written_within_a_terminals_width(variant):
    game = played(variant, 40)
    assert cards_in(game._repr_svg_())
    assert max(map(len, str(game.view(0)).splitlines())) < 80


def test_remembered_text_stays_text():
    view = position("mukava", "4C", "5S", memory={"<script>": "\x1b[2J&"}).view(0)
    nodes = ElementTree.fromstring(view.svg()).iter()
    tags = {node.tag.partition("}")[2] for node in nodes}
    assert tags == {"svg", "title", "g", "rect", "text"}
    assert "\x1b" not in str(view)
