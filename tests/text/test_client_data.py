import pytest
from support import GAMES

import shedding
from shedding import Rule


def by(key, items):
    return {item[key]: item for item in items}


def test_zones_say_how_they_lie():
    zones = by("name", shedding.rules("mukava").to_dict()["zones"])
    assert {
        name: zone["lies_on"] for name, zone in zones.items() if zone["lies_on"]
    } == {"up": "down"}
    stacks = [name for name, zone in zones.items() if zone["stacked"]]
    assert stacks == ["pile", "stock", "discard"]
    rows = by("name", shedding.rules("ristiseiska").to_dict()["zones"])
    assert not rows["clubs"]["stacked"]


def test_nothing_lies_on_a_zone_that_is_not_dealt():
    zones = shedding.rules("mukava", down=0).to_dict()["zones"]
    assert not any(zone["lies_on"] for zone in zones)


def test_a_card_has_its_labels_order_and_colour():
    cards = by("card", shedding.rules("mukava", "jokers").to_dict(players=5)["cards"])
    assert cards["QH"] == {
        "card": "QH",
        "label": "Q♥",
        "name": "the queen of hearts",
        "rank": "Q",
        "suit": "H",
        "rank_label": "Q",
        "suit_label": "♥",
        "colour": "red",
        "order": 9,
        "copies": 2,
    }
    joker = cards["JK"]
    assert (joker["label"], joker["suit"], joker["copies"]) == ("joker", None, 4)


def test_a_games_own_cards_are_described_by_the_game():
    cards = by("card", shedding.rules("uno").to_dict()["cards"])
    shown = {
        text: (cards[text]["label"], cards[text]["rank_label"], cards[text]["colour"])
        for text in ("green:draw-two", "wild:any")
    }
    assert shown == {
        "green:draw-two": ("green draw two", "draw two", "green"),
        "wild:any": ("wild", "wild", "black"),
    }


@pytest.mark.parametrize(
    ("game", "lowest", "highest"),
    [
        ("mukava", "3C 3D 3H 3S", "2S"),
        ("big-two", "3D 3C 3H 3S", "2S"),
        ("dou-dizhu", "3C 3D 3H 3S", "red:joker"),
        ("uno", "blue:0 blue:1 blue:2 blue:3", "wild:draw-four"),
    ],
)
def test_cards_come_in_the_order_of_a_hand(game, lowest, highest):
    cards = [card["card"] for card in shedding.rules(game).to_dict()["cards"]]
    assert (cards[:4], cards[-1]) == (lowest.split(), highest)


def test_numbers_are_said_to_be_seats_or_face_down_cards():
    class Point(Rule):
        @shedding.new_move("point-at", "Point at a seat.", choices=[0, 1])
        def point(self):
            return []

    kinds = shedding.rules("mukava", Point()).to_dict(players=2)["moves"]
    meanings = {kind["verb"]: kind["choice_of"] for kind in kinds if kind["choices"]}
    assert meanings == {"flip": "down", "draw": "down", "point-at": "seat"}
    assert kinds[-1]["label"] == "Point at"
    assert kinds[-1]["choices"][1] == {"choice": 1, "label": "seat 1"}
    bid = by("verb", shedding.rules("dou-dizhu").to_dict()["moves"])["bid"]
    assert bid["choice_of"] is None


def test_labels_are_in_the_players_language():
    data = shedding.rules("uno").to_dict(language="fi")
    assert by("name", data["zones"])["hand"]["label"] == "Käsi"
    assert by("card", data["cards"])["red:5"]["label"] == "punainen 5"
    colours = by("verb", data["moves"])["colour"]["choices"]
    assert colours[0] == {"choice": "red", "label": "punainen"}


@pytest.mark.parametrize("language", [None, "fi"])
@pytest.mark.parametrize("game", GAMES)
def test_every_label_is_short(game, language):
    data = shedding.rules(game).to_dict(language=language)
    for item in *data["zones"], *data["cards"], *data["moves"], *data["phases"]:
        assert 0 < len(item["label"]) <= 24


def test_a_wrong_number_of_players_or_language_is_refused():
    with pytest.raises(shedding.RulesError, match="not 40"):
        shedding.rules("mukava").to_dict(players=40)
    with pytest.raises(shedding.SheddingError, match="Unknown language 'xx'"):
        shedding.rules("mukava").to_dict(language="xx")
