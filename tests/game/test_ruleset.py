import pickle

import attrs
import pytest

import shedding
from shedding import Game, Rank, Rule, RulesError, Variant, hookimpl, rules
from shedding.testing import position
from shedding_variants import MUKAVA, Skip, Transparent


@pytest.mark.parametrize("name", ["China Hand", "china_hand", " CHINA-HAND "])
def test_names_ignore_case_and_separators(name):
    assert rules(name, "Four Burns") == rules("china-hand", "four-burns")


def test_a_plugin_is_a_name_or_an_object():
    assert rules(MUKAVA, Transparent(Rank.EIGHT)) == rules(
        "mukava", "transparent:rank=8"
    )
    assert rules(MUKAVA, Skip("q")) == rules("mukava", "skip: Rank = Q")


def test_options_set_the_deal():
    table = rules("mukava", hand=5, up=0, down=1, decks=3)
    assert (table.deal(2), len(table.deck(2))) == ({"hand": 5, "up": 0, "down": 1}, 156)
    assert Game(table).phase == "opening"


def test_a_rule_can_be_removed():
    table = rules("mukava", without=["court-bar"])
    assert position(table, "KS", "5C", pile="4H").is_legal("play KS")


def test_a_rule_can_be_replaced():
    class Ten(Rule):
        @hookimpl
        def burns(self):
            return None

    assert Rank.TEN not in rules("mukava", Ten()).wild_ranks
    assert "the turn passes, and any" in " ".join(
        rules("mukava", "two:again=no").sheet().split()
    )


def test_a_ruleset_can_be_built_on():
    table = rules(rules("mukava", "skip", "reverse", hand=4), "jokers", without="skip")
    assert table == rules("mukava", "reverse", "jokers", hand=4)


def test_a_ruleset_is_an_immutable_value():
    table = rules("mukava", "skip")
    assert {table} == {pickle.loads(pickle.dumps(table))}
    with pytest.raises(AttributeError):
        table.rules = ()
    with pytest.raises(TypeError):
        table.order["3"] = 5


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["mukav"], {}, "Unknown variant 'mukav'. Did you mean mukava"),
        (["mukava", "skp"], {}, "Unknown rule 'skp'. Did you mean skip"),
        (["mukava", "skip:rnk=3"], {}, "Unknown parameter 'rnk'. Did you mean rank"),
        (["mukava", "skip:rank=1"], {}, "'1' is not a rank"),
        (["mukava", "skip:8"], {}, "name:key=value"),
        (["mukava", "skip", "skip"], {}, "given twice"),
        (["mukava", "wild:rank=4", "wild:rank=5"], {}, "wild:rank=4 and wild:rank=5"),
        (["mukava", "last-loses", "first-wins"], {}, "last-loses and first-wins"),
        (["mukava", 7], {}, "7 is not a rule"),
        ([None], {}, "None is not a game"),
        (["mukava"], {"without": "court"}, "Did you mean court-bar"),
        (["mukava"], {"hnd": 4}, "Unknown option 'hnd'. Did you mean hand"),
        (["crazy-eights"], {"target": 9}, "Unknown option 'target'. Choose from"),
        (["durak", "jokers", "trade-hands:rank=z"], {}, "use 6, 7, .* A or JK"),
        (["mukava"], {"hand": 0}, "hand must be from 1 to 200"),
        (["mukava"], {"hand": 2.5}, "hand must be a whole number"),
        (["mukava"], {"hand": True}, "hand must be a whole number"),
        (["mukava"], {"hand": 60}, "cannot be dealt"),
        (["mukava"], {"decks": 9}, "decks must be from 1 to 8"),
        (["jokers"], {}, "jokers is a rule, not a variant"),
        (["mukava", "skip", "reverse"], {"rank": 4}, "skip or reverse"),
    ],
)
def test_mistakes(arguments, options, message):
    with pytest.raises(RulesError, match=message):
        rules(*arguments, **options)


def test_a_deal_that_does_not_fit_says_so():
    with pytest.raises(RulesError, match="takes 54 cards, and there are 52"):
        Game(rules("mukava", decks=1), players=6)


def test_a_deal_with_too_many_swaps_is_refused():
    with pytest.raises(RulesError, match="over 20,000 swaps"):
        Game(rules("mukava", hand=12, up=12, down=0), players=2)


def test_a_variant_needs_no_built_in_rule():
    @attrs.frozen
    class Everything(Rule):
        @hookimpl
        def deck_cards(self):
            return shedding.STANDARD_DECK

        @hookimpl
        def deal_size(self):
            return 2

    game = Game(Variant("bare", [Everything()]), players=2)
    assert game.playout().moves == 3


def test_the_sheet_has_exactly_the_rules_in_force():
    sheet = rules("mukava", "transparent:rank=8", without="court-bar", hand=5).sheet()
    assert "An eight goes on anything" in sheet
    assert "5 in hand" in sheet
    assert "may not go on" not in sheet
    assert max(map(len, sheet.splitlines())) < 80


def test_the_sheet_gives_the_default_order_only_if_a_rule_compares_ranks():
    assert "low to high" in shedding.rules("president", without="order").sheet()
    assert "low to high" not in shedding.rules("crazy-eights").sheet()
