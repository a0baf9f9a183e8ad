import json

import attrs
import pytest
from support import GAMES, kinds, played

import shedding
from shedding import Game, events
from shedding.testing import position


def test_the_deal_is_events():
    told = kinds(Game("mukava", players=2, seed=1).view(None).events)
    assert told == ["dealt"] * 7 + ["turn-began"]


def test_going_out_is_events():
    told = kinds(position("mukava", "10C", "5S", pile="9H").play("play 10C"))
    assert told == ["played", "burned", "went-out", "ended"]


@pytest.mark.parametrize("variant", GAMES)
def test_every_event_is_a_frozen_value_with_a_sentence(variant):
    for event in played(variant, 300).view(0).events:
        data = json.loads(json.dumps(event.to_dict()))
        assert data["text"] == str(event)
        assert str(event)[0].isupper()
        assert str(event).endswith(".")
        assert event == attrs.evolve(event)
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            event.seat = 9


def test_a_story_names_the_seats():
    game = position(shedding.rules("mukava", "skip"), "8C", "5S", "6S", stock="3C")
    assert events.tell(game.play("play 8C"), {0: "You", 1: "West"}) == [
        "You played the 8C and drew a card. West missed a turn."
    ]


def test_a_name_cannot_steer_a_terminal():
    (line,) = events.tell([events.WentOut(0)], {0: "\x1b[2J"})
    assert line == "\\x1b[2J went out."
