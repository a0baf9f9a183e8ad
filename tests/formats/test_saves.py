import json
import os
from pathlib import Path

import attrs
import pytest
from support import GAMES, played

import shedding
from shedding import Game, Rule, SaveError, hookimpl
from shedding_variants import MUKAVA

STORED = Path(__file__).parent / "saves"
GAME = played(shedding.rules("mukava", "skip:rank=5", without="court-bar", hand=4), 30)
TEXT = GAME.to_json()


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes)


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


def test_every_prefix_is_refused():
    for end in range(len(TEXT)):
        with pytest.raises(SaveError, match="cut off"):
            Game.from_json(TEXT[:end])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "other"}', "not a saved game"),
        (b"\x89PNG\r\n\x1a\n", "is not JSON"),
        (None, "is JSON text"),
        (edited(version=2), "format version 2.*Upgrade"),
        (edited(moves=json.loads(TEXT)["moves"][:-1]), r"In save\.position\."),
        (edited(moves=["keep"]), r"In save\.moves\[0\]"),
        (edited(start={"players": 4}), r"In save\.start: the key 'seed' is missing"),
        (edited(rules={"variant": "snap"}), "Unknown variant 'snap'"),
        (edited(rules={"variant": "mukava", "with": ["gone"]}), "Unknown rule 'gone'"),
        (edited(rules={"variant": "os:system"}), "Unknown variant"),
        ("[" * 100_000, "nested more than 16 deep"),
        (" " * 32_000_001, "limited to 32,000,000"),
    ],
    ids=range(12),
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


def test_a_file_is_written_whole_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    GAME.save(path)

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        played("piina", 5).save(path)
    assert (Game.load(path), list(tmp_path.iterdir())) == (GAME, [path])


def test_files_that_cannot_be_used(tmp_path):
    with pytest.raises(SaveError, match="Cannot read"):
        Game.load(tmp_path / "missing.json")
    with pytest.raises(SaveError, match="not an ordinary file"):
        GAME.save(tmp_path)
