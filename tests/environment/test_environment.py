import copy
import random

import pytest
from pettingzoo.test import api_test, seed_test
from support import GAMES, played

import shedding
from shedding import IllegalMoveError
from shedding.environment import Environment
from shedding.testing import position

TABLES = [*GAMES, shedding.rules("mukava", "jump-in", "jokers", "reverse")]

# PettingZoo warns of masks in dicts for all but its own environments.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def seated_at(game):
    env = Environment(game.rules, game.players)
    env.game = game
    env._begin()
    return env


def allowed(env):
    return env.observe(env.agent_selection)["action_mask"].nonzero()[0].tolist()


@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_pettingzoos_own_checks(rules):
    api_test(Environment(rules), num_cycles=200)
    seed_test(lambda: Environment(rules), num_cycles=50)


@pytest.mark.parametrize("variant", GAMES)
@pytest.mark.parametrize("moves", [0, 7, 25])
def test_the_actions_reach_exactly_the_legal_moves(variant, moves):
    game = played(variant, moves)

    def gist(move):
        ranks = tuple(card.rank for card in move.cards)
        return move if game.rules.suits_matter else (move.verb, ranks, move.choice)

    def reached(env, lowest):
        for action in allowed(env):
            twin = copy.copy(env)
            twin.game, twin._picked = env.game.copy(), env._picked.copy()
            twin.step(action)
            if twin.game.move_number > game.move_number:
                yield gist(twin.game.history[-1][1])
            elif action >= lowest:
                yield from reached(twin, action)

    assert set(reached(seated_at(game), 0)) == set(map(gist, game.legal_moves()))


def test_an_observation_is_made_from_the_view():
    one, other = (
        seated_at(position("mukava", "4C 9C", hand, stock=stock)).observe("player_0")
        for hand, stock in [("AS 5D", "6C"), ("3S 2D", "7H")]
    )
    assert one["observation"].tolist() == other["observation"].tolist()
    features = Environment("mukava", 2).features
    shown = {features[at]: n for at, n in enumerate(one["observation"]) if n}
    assert shown == {
        "stock size": 1,
        "hand 0 4C": 1,
        "hand 0 9C": 1,
        "hand 0 size": 2,
        "hand 1 size": 2,
        "seat 0": 1,
        "turn 0": 1,
        "phase play": 1,
    }


def test_each_named_suit_looks_different():
    games = (position("crazy-eights", "4C", "5C", memory={"suit": s}) for s in "CDHS")
    seen = {seated_at(g).observe("player_0")["observation"].tobytes() for g in games}
    assert len(seen) == 4


def test_termination_pays_and_truncation_does_not():
    env = seated_at(position("mukava", "4C", "5C", "6C"))
    env.step(env.actions.index("play 4"))
    assert list(env.rewards.values()) == [1, -0.5, -0.5]
    assert (all(env.terminations.values()), any(env.truncations.values())) == (
        True,
        False,
    )
    env = Environment("mukava", 2, max_moves=1)
    env.step(env.actions.index("keep"))
    assert list(env.rewards.values()) == [0, 0]
    assert (any(env.terminations.values()), all(env.truncations.values())) == (
        False,
        True,
    )


def test_a_seat_may_cut_in_or_wait():
    rules = shedding.rules("mukava", "jump-in")
    env = seated_at(position(rules, "KS", "9S 4C", pile="9C 9D 9H"))
    assert [env.actions[action] for action in allowed(env)] == ["play 9", "(wait)"]
    env.step(env.actions.index("(wait)"))
    assert (env.agent_selection, env.game.move_number) == ("player_0", 0)


def test_a_masked_action_is_refused():
    env = Environment("mukava")
    with pytest.raises(IllegalMoveError, match="'pickup', is masked"):
        env.step(env.actions.index("pickup"))
    assert env.game.move_number == 0


def test_a_reset_keeps_the_options():
    rules = shedding.rules("mukava", "reverse", hand=5)
    env = Environment(rules, 3, max_moves=40)
    for _ in range(2):
        env.reset(seed=1)
        assert env.game == shedding.Game(rules, 3, 1, 40)
        for _ in range(30):
            env.step(random.Random(1).choice(allowed(env)))
