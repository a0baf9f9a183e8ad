"""The kit on every game, and on a seeded selection of tables with house rules."""

import random

import pytest
from support import GAMES, HOUSE_RULES

import shedding
from shedding.testing import check

# A game that each house rule is for, where that is not one of Mukava's family.
GAME_OF = {
    "sets": "uno",
    "draw-two": "uno",
    "draw-until-fit": "crazy-eights",
    "play-drawn": "crazy-eights",
    "jokers": "crazy-eights",
    "revolution": "president",
    "equal-skips": "president",
    "wild-jokers": "president",
    "burn": "president",
    "pass-locks": "big-two",
    "wild": "paskahousu",
    "no-special-finish": "paskahousu",
}


def test_the_lists_name_everything_that_is_built_in():
    ours = [p.name for p in shedding.plugins() if p.package == "shedding-games"]
    assert sorted(ours) == sorted(GAMES + HOUSE_RULES)


@pytest.mark.parametrize("variant", GAMES)
def test_game(variant):
    fewest, *_, most = 2 * shedding.rules(variant).player_counts
    assert check(variant, games=1, players=fewest, max_moves=50) > 10
    assert check(variant, games=1, players=most, seed=1, max_moves=12) > 10


@pytest.mark.parametrize(("seed", "rule"), list(enumerate(HOUSE_RULES)))
def test_house_rule(seed, rule):
    rules = shedding.rules(GAME_OF.get(rule, "china-hand"), rule)
    players = rules.player_counts[seed % 2]
    assert check(rules, games=1, players=players, seed=seed, max_moves=25) > 10


@pytest.mark.parametrize("seed", range(6))
def test_several_house_rules(seed):
    rng = random.Random(seed)
    chosen = rng.sample([rule for rule in HOUSE_RULES if rule not in GAME_OF], 4)
    rules = shedding.rules("mukava", *chosen, hand=2, up=1, down=1)
    assert check(rules, games=1, players=2 + seed, seed=seed, max_moves=30) > 10
