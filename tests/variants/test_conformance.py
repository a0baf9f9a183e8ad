"""The kit on every game, every house rule, and every pair of house rules."""

import itertools

import pytest
from support import GAMES, HOUSE_RULES

import shedding
from shedding.testing import check


def test_the_lists_name_everything_that_is_built_in():
    ours = [p.name for p in shedding.plugins() if p.package == "shedding-games"]
    assert sorted(ours) == sorted(GAMES + HOUSE_RULES)


@pytest.mark.parametrize("variant", GAMES)
def test_game(variant):
    assert check(variant, games=1) > 100


@pytest.mark.parametrize("variant", ["mukava", "china-hand", "shithead"])
@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_house_rule(variant, rule):
    assert check(shedding.rules(variant, rule), games=1, players=[2, 5], seed=1) > 20


@pytest.mark.parametrize(
    ("seed", "pair"), list(enumerate(itertools.combinations(HOUSE_RULES, 2))), ids=str
)
def test_pair_of_house_rules(seed, pair):
    rules = shedding.rules("mukava", *pair)
    assert check(rules, games=1, players=2 + seed % 4, seed=seed) > 10
