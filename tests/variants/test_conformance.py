"""The kit on every game. Mixes of house rules are checked beside their own tests."""

import pytest
from support import GAMES

import shedding
from shedding.testing import check


def test_no_built_in_game_is_left_out():
    ours = {p.name for p in shedding.plugins() if p.package == "shedding-games"}
    assert ours & set(shedding.variants()) == set(GAMES)


@pytest.mark.parametrize("variant", GAMES)
def test_the_start_of_a_game_at_the_fullest_table(variant):
    most = shedding.rules(variant).player_counts[-1]
    assert check(variant, games=1, players=most, max_moves=3, skip="endings") == 3


@pytest.mark.parametrize(
    "rules",
    [
        "mukava +deck:lowest=9",
        "paskahousu +deck:lowest=9",
        "crazy-eights",
        "uno +deal:hand=2",
        "president",
        "big-two",
        "dou-dizhu",
        "durak",
        "cheat +deck:lowest=Q",
    ],
)
def test_a_game_to_its_end(rules):
    fewest = shedding.rules(rules).player_counts[0]
    assert 1 < check(rules, games=1, players=fewest, max_moves=400) < 400


@pytest.mark.parametrize(
    "rules",
    [
        "paskahousu +bluff",
        "uno +trade-hands +pass-hands +deal:hand=12",
        "durak +teams +transfer",
        "president +fall",
        "shithead +stack-up",
    ],
)
def test_claims_moved_hands_sides_and_elimination(rules):
    assert check(rules, games=1, players=4, max_moves=20, skip="endings") == 20
