import json
import pickle

import attrs
import pytest
from support import GAMES

import shedding
from shedding import Rank, Rule, hookimpl, rules
from shedding.effects import TakePile

BEATING = ["mukava", "china-hand", "shithead", "paskahousu"]
MATCHING = ["crazy-eights", "uno"]
SELDOM = {
    "jump-in": BEATING + MATCHING,
    "no-special-finish": [*BEATING, *MATCHING, "president", "big-two", "dou-dizhu"],
    "four-burns": [*BEATING, *MATCHING, "president", "dou-dizhu"],
    "open-lowest": ["mukava", "china-hand", "shithead", "president"],
    "last-loses": [*BEATING, *MATCHING, "big-two", "cheat", "ristiseiska"],
    "up-sets": ["mukava", "china-hand", "shithead"],
    "revolution": ["president"],
    "equal-skips": ["president"],
    "pass-locks": ["president", "big-two"],
    "draw-until-fit": MATCHING,
}


@pytest.mark.parametrize("variant", GAMES)
def test_a_plain_game_has_none(variant):
    assert rules(variant).problems() == ()


@pytest.mark.parametrize(
    ("rule", "variant"), [(rule, game) for rule in SELDOM for game in SELDOM[rule]]
)
def test_a_rule_that_seldom_acts_is_no_problem(rule, variant):
    assert rules(variant, rule).problems() == ()


@pytest.mark.parametrize(
    ("variant", "rule"),
    [("president", "up-sets"), ("crazy-eights", "must-play"), ("cheat", "lower-than")],
)
def test_a_rule_with_no_effect(variant, rule):
    (problem,) = rules(variant, rule, "reverse").problems()
    assert problem == f"The rule {rule} has no effect in this game."
    assert problem.fatal is False


@pytest.mark.parametrize(
    ("variant", "without", "words"),
    [
        ("shithead", "down-cards", "the zone down"),
        ("mukava", "up-cards", "the zone up"),
        ("mukava", "pickup", "no legal move"),
        ("shithead", "pickup", "no legal move"),
        ("president", "tricks", "no legal move"),
    ],
)
def test_a_rule_that_is_missed(variant, without, words):
    (problem,) = pickle.loads(pickle.dumps(rules(variant, without=without).problems()))
    assert words in problem
    assert problem.fatal is True


def test_a_zone_may_go_if_nothing_is_dealt_to_it():
    assert rules("shithead", without="down-cards", down=0).problems() == ()


def test_a_rule_may_be_set_for_one_number_of_players():
    assert rules("president", "exchange:last_order=4 3 2 1 0").problems() == ()


def test_a_game_that_cannot_end():
    class NeverOut(Rule):
        @hookimpl
        def override_play(self, last):
            return [TakePile()] if last else None

    (problem,) = rules("crazy-eights", NeverOut(), without="draw-or-pass").problems()
    assert problem.fatal
    (problem,) = rules("shithead", NeverOut()).problems()
    assert problem.fatal
    assert "cannot end" in problem


def test_a_rule_that_raises():
    class Crash(Rule):
        @hookimpl
        def burns(self):
            raise KeyError("oops")

    (problem,) = rules("mukava", Crash()).problems()
    assert problem.fatal
    assert problem.startswith("Rule crash, hook burns")


def test_rules_that_trials_could_miss_get_the_benefit_of_the_doubt():
    class BlackMaria(Rule):
        @hookimpl
        def burns(self, rank, suit, top, top_suit):
            return (rank, suit, top, top_suit) == ("Q", "S", "J", "H") or None

    class WinnerDeals(Rule):
        @hookimpl
        def next_dealer(self, previous):
            return previous.winner

    assert rules("mukava", BlackMaria(), WinnerDeals()).problems() == ()


def test_a_method_that_may_be_meant_for_a_hook():
    @attrs.frozen
    class Forgetful(Rule):
        @hookimpl
        def burns(self, rank):
            return rank == Rank.FIVE or None

        def follows(self, count):
            return count == 1

    (problem,) = rules("mukava", Forgetful()).problems()
    assert "method follows of the rule forgetful" in problem
    assert not problem.fatal


def test_the_catalog_has_the_rules_that_suit():
    entries = shedding.catalog("president")
    assert json.loads(json.dumps(entries)) == entries
    by_name = {entry["name"]: entry for entry in entries}
    assert {"revolution", "equal-skips", "pass-locks", "burn"} <= by_name.keys()
    assert not {"up-sets", "must-play", "last-loses", "sets"} & by_name.keys()
    assert "of one suit" in by_name["runs"]["text"]
    (rank,) = by_name["skip"]["parameters"]
    assert rank["choices"] == [*"3456789", "10", *"JQKA2"]
    entries.clear()
    assert len(shedding.catalog("president")) == len(by_name)


SOURCE = """
import attrs
from shedding import Rule, hookimpl

@attrs.frozen
class Bomb(Rule):
    '''Any {size} cards burn the pile.'''
    size: int = 1
    @hookimpl
    def burns(self, count):
        return count == self.size or None

class Mute(Bomb):
    def describe(self):
        raise KeyError("oops")
"""


def test_the_catalog_has_a_strangers_rule_and_no_broken_one(install):
    names = {"bomb": "Bomb", "mute": "Mute", "gone": "Gone"}
    install("catalog_stranger", SOURCE, rules=names)
    by_name = {entry["name"]: entry for entry in shedding.catalog("president")}
    assert by_name.keys() & names.keys() == {"bomb"}
    assert by_name["bomb"]["parameters"][0]["type"] == "int"
