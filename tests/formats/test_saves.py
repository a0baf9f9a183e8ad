import json
from pathlib import Path

import attrs
import pytest
from support import GAMES, played

import shedding
from shedding import Game, Match, Rule, SaveError, hookimpl
from shedding_variants import MUKAVA

STORED = Path(__file__).parent / "saves"
GAME = played(shedding.rules("mukava", "skip:rank=5", without="court-bar", hand=4), 30)
TEXT = GAME.to_json()


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes)


def with_moves(moves):
    (stretch,) = json.loads(TEXT)["rulings"]
    return edited(moves=moves, rulings=[stretch | {"moves": len(moves)}])


@pytest.mark.parametrize("name", [*GAMES, "house-rules", "from-a-position"])
def test_stored_saves_of_version_one_open_whole(name):
    """These files are never rewritten: they stand for what users have on disk."""
    text = (STORED / "1" / f"{name}.json").read_text()
    game, stored = Game.from_json(text), json.loads(text)
    assert stored["position"].items() <= game.position().items()
    assert [f"{seat}: {move}" for seat, move in game.history] == stored["moves"] != []


@pytest.mark.parametrize("variant", GAMES)
def test_a_loaded_game_goes_on_as_the_original_and_can_be_undone(variant):
    game = played(variant, 25)
    loaded = Game.from_json(game.to_json())
    assert (loaded, loaded.view(0)) == (game, game.view(0))
    assert loaded.playout(1) == game.playout(1)
    loaded.undo()
    assert loaded == played(variant, 24)


@pytest.mark.parametrize(
    "kept",
    [
        "\ufeff" + TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True),
        TEXT.lower(),
        json.dumps(json.loads(TEXT, parse_int=float)),
        json.dumps(json.loads(TEXT, parse_int=str)),
    ],
    ids=range(9),
)
def test_saves_as_people_keep_them(kept):
    assert Game.from_json(kept) == GAME


def test_a_save_that_is_cut_off_is_refused():
    for end in range(0, len(TEXT), 7):
        with pytest.raises(SaveError, match="cut off"):
            Game.from_json(TEXT[:end])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "other"}', "not a saved game"),
        (b"\x89PNG\r\n\x1a\n", "is not Unicode text"),
        (None, "is JSON text"),
        (edited(version=3), "format version 3.*Upgrade"),
        (with_moves(json.loads(TEXT)["moves"][:-1]), r"In save\.position\."),
        (edited(moves=[]), "they cover 30 moves, and the save has 0"),
        (edited(rulings=[]), r"In save\.rulings: expected at least one"),
        (edited(rulings=[{"moves": 30}]), "the key 'corrections' is missing"),
        (f"```json\n{TEXT}\n```", "is not JSON"),
        (Match("mukava").to_json(), "not a saved game.*Open it with Match"),
        (with_moves(["keep"]), r"In save\.moves\[0\]"),
        (edited(start={"players": 4}), r"In save\.start: the key 'seed' is missing"),
        (edited(rules={"variant": "snap"}), "Unknown variant 'snap'"),
        (edited(rules={"variant": "mukava", "with": ["gone"]}), "Unknown rule 'gone'"),
        (edited(rules={"variant": "os:system"}), "Unknown variant"),
        ("[" * 100_000, "nested more than 16 deep"),
        (" " * 32_000_001, "limited to 32,000,000"),
    ],
    ids=range(17),
)
def test_a_bad_save_says_where(text, message):
    with pytest.raises(SaveError, match=message):
        Game.from_json(text)


@attrs.frozen
class Ours(Rule):
    barred: str = "A"

    @hookimpl
    def veto_move(self, verb):
        return None


def test_plugins_that_are_not_installed_are_named_and_can_be_supplied():
    variant = MUKAVA.derive("home")
    game = played(shedding.rules(variant, Ours("K")), 10)
    with pytest.raises(SaveError, match="'home', which was not an installed plugin"):
        Game.from_json(game.to_json())
    assert Game.from_json(game.to_json(), game.rules) == game
    assert Game.from_json(game.to_json(), [variant, Ours()]) == game


def test_a_corrected_rule_names_the_old_move_and_the_position_still_opens():
    class Corrected(Rule):
        name = "ours"

        @hookimpl
        def veto_move(self, verb):
            return "No longer." if verb == "up" else None

    game = played(shedding.rules("mukava", Ours()), 10)
    text = game.to_json().replace("ours:barred=A", "ours")
    with pytest.raises(SaveError, match=r"move 1, '0: up .*No longer.*replay=False"):
        Game.from_json(text, Corrected())
    assert Game.from_json(text, Corrected(), replay=False).position() == game.position()


def test_supplied_rules_of_one_name_are_told_apart():
    @attrs.frozen
    class Twice(Ours):
        repeats = True

    both = Twice("K"), Twice("Q")
    game = played(shedding.rules("mukava", *both), 5)
    assert Game.from_json(game.to_json(), both).rules.rules[-2:] == both


@pytest.mark.parametrize("item", ["[]", "{}", "0"])
def test_a_flood_of_tiny_values_is_refused_unparsed(item, monkeypatch):
    monkeypatch.delattr(json, "loads")
    with pytest.raises(SaveError, match="limited to 3,000,000 values"):
        Game.from_json('{"moves": [' + f"{item}," * 3_000_001 + "0]}")
