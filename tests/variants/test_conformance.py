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
    assert check(variant, games=1, players=most, seed=1, max_moves=12) > 10


# Piina is played as China hand is.
@pytest.mark.parametrize("variant", [game for game in GAMES if game != "piina"])
def test_a_whole_game(variant):
    # Random players draw Cheat and Uno out, so those start with small hands.
    options = {"cheat": {"lowest": "Q"}, "uno": {"hand": 2}}.get(variant, {})
    rules = shedding.rules(variant, **options)
    moves = check(rules, games=1, players=rules.player_counts[0], max_moves=400)
    assert 1 < moves < 400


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
    assert check(rules, games=1, players=4, max_moves=40) == 40
