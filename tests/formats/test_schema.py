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
    """Return the keys of some data that a definition, and those it extends, lack."""
    definition = DEFINITIONS[name]
    keys = data.keys() - definition["properties"].keys()
    if base := definition.get("$ref"):
        keys &= undescribed(base.removeprefix("#/$defs/"), data)
    return keys


def check(name, data):
    assert errors(name, data) == []
    assert undescribed(name, data) == set()


def test_the_command_prints_a_valid_schema(run):
    printed = json.loads(run("schema")[1])
    Draft202012Validator.check_schema(printed)
    assert printed == shedding.schema()


@pytest.mark.parametrize("variant", [*GAMES, "paskahousu +bluff"])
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
    check("Refusal", refusal)
    check("Result", game.result.to_dict())
    check("GameSave", json.loads(game.to_json()))
    for offer in middle.offers:
        check("Offer", offer.to_dict())
    check("Selection", middle.selection().to_dict())
    assert undescribed("Position", game.position()) <= zones


@pytest.mark.parametrize("variant", GAMES)
def test_a_match_in_its_second_hand_is_described(variant):
    match = Match(variant, seed=1, hands=3)
    while not match.game.over:
        match.game.resign(match.game.turn)
    match.deal()
    check("MatchSave", json.loads(match.to_json()))


@pytest.mark.parametrize("variant", GAMES)
def test_a_ruleset_is_described(variant):
    data = shedding.rules(variant).to_dict()
    check("Ruleset", data)
    for name, key in ("Zone", "zones"), ("DeckCard", "cards"), ("MoveKind", "moves"):
        assert not undescribed(name, data[key][0])


def test_every_kind_of_event_is_described():
    kinds = {
        entry["$ref"].rpartition("/")[2] for entry in DEFINITIONS["Event"]["oneOf"]
    }
    assert kinds == set(shedding.events.__all__) - {"Event", "CardsMoved", "tell"}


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
        ("View", {"known_cards": [{"zone": "hand", "seat": 1, "cards": [None]}]}),
        ("Ruleset", {"zones": [{"name": "hand"}]}),
        ("Event", {"bookkeeping": None}),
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
        "Ruleset": game.rules.to_dict(),
        "View": game.view(0).to_dict(),
        "Event": game.view(0).event_dicts()[0],
        "Refusal": game.why_not("dance").to_dict(),
        "GameSave": json.loads(game.to_json()),
    }[name]
    assert errors(name, right) == []
    assert errors(name, right | change)
