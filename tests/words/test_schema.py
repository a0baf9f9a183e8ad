import json

import pytest
from jsonschema import Draft202012Validator
from support import GAMES, ROOT, played

import shedding
from shedding import Match

DEFINITIONS = shedding.schema()["$defs"]


def errors(name, data):
    """Say what is wrong with some data, after a trip through JSON."""
    schema = {"$defs": DEFINITIONS, "$ref": f"#/$defs/{name}"}
    found = Draft202012Validator(schema).iter_errors(json.loads(json.dumps(data)))
    return [error.message for error in found]


def undescribed(name, data):
    return data.keys() - DEFINITIONS[name]["properties"].keys()


def test_the_command_prints_a_valid_schema(run):
    printed = json.loads(run("schema")[1])
    Draft202012Validator.check_schema(printed)
    assert printed == shedding.schema()


@pytest.mark.parametrize("variant", GAMES)
def test_all_that_a_game_writes_is_described(variant):
    game = played(variant, 40)
    middle, refusal = game.view(game.turn), game.why_not("dance").to_dict()
    while not game.over:
        game.resign(game.turn)
    zones = {zone.name for zone in game.rules.zones}
    for view in middle.to_dict(), game.view(None).to_dict():
        assert errors("View", view) == []
        assert undescribed("View", view) <= zones
    for event in {e["id"]: e for e in game.view(0).event_dicts()}.values():
        assert errors("Event", event) == []
        assert not undescribed(event["type"].title().replace("-", ""), event)
    assert errors("Refusal", refusal) == errors("Result", game.result.to_dict()) == []
    assert errors("GameSave", json.loads(game.to_json())) == []
    assert undescribed("Position", game.position()) <= zones


@pytest.mark.parametrize("variant", GAMES)
def test_a_match_in_its_second_hand_is_described(variant):
    match = Match(variant, seed=1, hands=3)
    while not match.game.over:
        match.game.resign(match.game.turn)
    match.deal()
    assert errors("MatchSave", json.loads(match.to_json())) == []


def test_a_stored_save_from_a_position_is_described():
    save = (ROOT / "tests/formats/saves/1/from-a-position.json").read_text()
    assert errors("GameSave", json.loads(save)) == []


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("View", {"pile": ["1X"]}),
        ("View", {"turn": "0"}),
        ("View", {"seats": [{"up": []}]}),
        ("View", {"rule_notes": ["Hearts are trumps"]}),
        ("Event", {"type": "danced"}),
        ("Event", {"type": "ended"}),
        ("Event", {"target": None}),
        ("Refusal", {"params": []}),
        ("GameSave", {"format": "shedding-match"}),
        ("GameSave", {"moves": ["keep"]}),
        ("GameSave", {"start": {"players": 2, "seed": 7, "max_moves": None}}),
    ],
)
def test_wrong_data_fails(name, change):
    game = played("mukava", 3)
    right = {
        "View": game.view(0).to_dict(),
        "Event": game.view(0).event_dicts()[0],
        "Refusal": game.why_not("dance").to_dict(),
        "GameSave": json.loads(game.to_json()),
    }[name]
    assert errors(name, right) == []
    assert errors(name, right | change)
