import json

import pytest
from support import played

from shedding import Game, SaveError

GAME = played("mukava", 5)
TEXT = GAME.to_json()


@pytest.mark.parametrize(
    "message",
    [
        "```json\n{}\n```",
        "```\n{}\n```\n",
        "~~~ JSON\r\n{}\r\n~~~",
        "```{}```",
        "Here it is:\n\n  ````json\n{}\n  ````\nYour turn!",
    ],
)
def test_a_save_or_a_position_in_a_markdown_fence(message):
    assert Game.from_json(message.format(TEXT)) == GAME
    position = message.format(json.dumps(GAME.position()))
    assert Game.from_position("mukava", position).position() == GAME.position()


def test_two_fenced_saves_are_not_chosen_between():
    with pytest.raises(SaveError, match="not JSON"):
        Game.from_json(f"```\n{TEXT}\n```\nor\n```\n{TEXT}\n```")


@pytest.mark.parametrize("item", ["[]", "{}", "0", '""', "0.5"])
def test_a_flood_of_tiny_values_is_refused_unparsed(item, monkeypatch):
    monkeypatch.delattr(json, "loads")
    with pytest.raises(SaveError, match="limited to 3,000,000 values"):
        Game.from_json('{"moves": [' + f"{item}," * 4_000_000 + "0]}")
