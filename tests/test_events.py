import json

import attrs
import pytest
from support import GAMES, kinds, played

import shedding
from shedding import Card, Game, Place, events
from shedding.testing import after, position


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


def test_a_rule_words_its_own_transfers():
    game = after(position("durak", "6C 9D", "8C 7S", memory={"trump": "H"}), "play 6C")
    happened = game.play("beat 6C 8C")
    assert events.tell(happened) == ["Seat 1 faced the 6C and covered it with the 8C."]
    assert [event.to_dict()["id"] for event in happened[:2]] == ["beaten", "cover"]


def test_a_pass_and_a_cleared_trick_say_what_they_are():
    game = after(position("big-two", "6C 9D", "3C 4S"), "play 6C")
    happened = game.play("pass")
    assert events.tell(happened) == ["Seat 1 passed and ended the trick."]
    assert {"passed", "trick"} <= {event.to_dict()["id"] for event in happened}


def test_a_claim_has_its_parameters():
    happened = position("cheat", "2C 3C 4C", "5S").play("play 2C 3C")
    assert events.tell(happened) == ["Seat 0 played two cards and claimed aces."]
    assert happened[1].to_dict()["params"] == {"count": 2, "rank": "A"}


def test_cards_of_a_games_own_deck_are_told_in_words():
    game = position("uno", "red:draw-two wild:any red:1", "blue:1", pile="red:3")
    assert events.tell(game.copy().play("play wild:any")) == ["Seat 0 played the wild."]
    assert "played the red draw two" in events.tell(game.play("play red:draw-two"))[0]


def test_the_end_names_the_loser_or_the_winning_side():
    lost = position("shithead", "4C", "5S").play("play 4C")
    assert events.tell(lost, ["A", "B"])[0].endswith("won the game. B lost.")
    game = position("dou-dizhu", "4C", "5S", "6S", turn=1, memory={"landlord": 0})
    ended = game.play("play 5S")[-1].to_dict(names=["A", "B", "You"])
    assert (ended["id"], ended["text"]) == ("side-won", "B and you won the game.")


def test_memory_is_not_put_in_words():
    assert "lowest-up" not in str(events.Remembered(None, "lowest-up", (0, "4")))


def test_a_view_gives_each_event_its_move_number():
    game = played("president", 3)
    view = game.view(0)
    closing = [e["move_number"] for e in view.event_dicts() if e["id"] == "turn-began"]
    assert closing == [0, 1, 2, 3]
    assert [e["type"] for e in view.event_dicts(2)] == kinds(view.events_since(2))
    assert view.event_dicts(3) == []


def test_the_words_of_a_transfer_keep_its_secrets():
    class Tithe(shedding.Rule):
        @shedding.hookimpl
        def after_play(self):
            paid = shedding.Message("tithe", "paid {cards} for {why}", why="luck")
            return [shedding.effects.Transfer("hand", "stock", 1, purpose=paid)]

    game = position(shedding.rules("crazy-eights", Tithe()), "4C 9D 9H", "5S")
    _, paid, _ = game.play("play 4C")
    assert (str(paid), paid.purpose) == ("Seat 0 paid a card for luck.", "tithe")
    assert str(game.view(0).events[-2]).startswith("Seat 0 paid the 9")
    assert paid.to_dict()["id"] == "tithe"


def test_bookkeeping_is_marked_and_left_out_of_the_story():
    happened = position("durak", "6C 9D", "8C", memory={"trump": "H"}).play("play 6C")
    marked = {event.type: event.to_dict()["bookkeeping"] for event in happened}
    assert marked == {"played": False, "remembered": True, "turn-began": True}
    assert events.tell(happened) == ["Seat 0 played the 6C."]


def test_the_face_up_trump_is_shown_to_all_when_it_is_drawn():
    hands = "6C 7C 8C 9C 10C", "6D 7D 8D 9D 10D JD"
    game = position("durak", *hands, stock="QH AS", memory={"trump": "S"})
    happened = after(game, "play 6C", "pickup").play("pass")
    assert events.Revealed(0, (Card("AS"),), Place("hand", 0), None) in happened
    assert events.tell(happened)[0].endswith("drew two cards and showed the AS.")
    assert "QH" not in repr(happened)


def test_a_deck_names_its_own_cards():
    lucky, plain = Card("star:any", name="lucky star"), Card("moon:any")
    played = events.Played(
        0, (lucky, plain, Card("JK")), Place("hand", 0), Place("pile")
    )
    assert str(played) == "Seat 0 played the lucky star, moon any and joker."
    with pytest.raises(shedding.NotationError, match="7C cannot be named 'lucky'"):
        Card("7C", name="lucky")


@pytest.mark.parametrize(
    ("zone", "where"), [("pile", ""), ("clubs", ""), ("south", " to the south")]
)
def test_a_play_is_told_with_its_zone_if_there_is_a_choice_of_them(zone, where):
    event = events.Played(0, (Card("7C"),), Place("hand", 0), Place(zone, None))
    assert str(event) == f"Seat 0 played the 7C{where}."
