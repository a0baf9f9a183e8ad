import pytest
from support import GAMES
from support.clauses import check_exact, finish, then

import shedding
from shedding import Game, Match, bots
from shedding.testing import position
from shedding_variants.house.teams import Teams


def durak(*hands, **rest):
    return position("durak +teams", *hands, memory={"trump": "S"}, **rest)


@pytest.mark.parametrize(
    ("game", "counts"), [("mukava", (4, 6)), ("shithead", (4,)), ("durak", (4, 6))]
)
def test_four_or_six_play_as_far_as_the_game_allows(game, counts):
    assert shedding.rules(game, "teams").player_counts == counts


def test_a_game_that_has_sides_or_too_few_players_is_refused():
    with pytest.raises(shedding.RulesError, match="sides of its own"):
        Game("dou-dizhu +teams", 3)
    with pytest.raises(shedding.RulesError, match="four or six"):
        Game("mukava +players:most=3 +teams", 3)


@pytest.mark.parametrize(
    "name", ["durak", "president", "crazy-eights", "big-two", "uno"]
)
def test_partners_have_one_total_and_win_a_match_together(name):
    for seed in range(6):
        match = Match(f"{name} +teams", 4, seed, hands=1)
        list(bots.play(match.game, [bots.Greedy(seat) for seat in range(4)]))
        assert match.totals[:2] == match.totals[2:]
        assert match.winners == match.game.result.winners


def test_teams_in_president_exchange_no_cards():
    assert "exchange" not in [
        rule.name for rule in shedding.rules("president", "teams").rules
    ]
    with pytest.raises(shedding.RulesError, match="no President"):
        Game(shedding.rules("president", Teams()))


def test_alternate_seats_are_partners():
    assert Game("mukava +teams", 6, seed=1).view(1).partners == (3, 5)


def test_a_team_wins_when_all_its_seats_are_out():
    game = position("mukava +teams", "4C", "5C", "6C 6D", "7C")
    game = then(game, "play 4C", "play 5C", "play 6C")
    assert not game.over
    result = then(game, "play 7C").result
    assert (result.winner, result.winners) == (1, (1, 3))


def test_a_team_loses_if_one_of_its_seats_resigns():
    game = then(position("mukava +teams", "4C", "5C", "6C", "7C"), "play 4C")
    game.resign(2)
    assert (game.result.reason, game.result.winners) == ("resignation", (1, 3))


def test_in_durak_the_defenders_partner_does_not_throw_in():
    game = then(durak("7C KH", "9C JH", "QD", "7D"), "play 7C", "beat 7C 9C")
    assert game.movers == (0, 2)


def test_in_durak_the_defender_is_the_next_opponent_who_is_still_in():
    game = durak("7C KH", "", "QD", "9C JH")
    assert then(game, "play 7C").movers == (3,)
    check_exact(game, "play 7C", "beat 7C 9C", "pass", "pass", "play JH")


def test_in_durak_the_attack_stays_with_its_side_after_a_pickup():
    game = durak("7C KH", "9C JH", "", "QD")
    assert then(game, "play 7C", "pickup", "pass").turn == 0


def test_in_durak_a_transfer_goes_to_the_next_opponent():
    hands = "7C KH QH", "7D JH", "", "QD AD"
    game = position("durak +teams +transfer", *hands, memory={"trump": "S"})
    assert then(game, "play 7C", "transfer 7D").movers == (0,)


def test_in_durak_the_team_that_is_out_wins_whoever_went_out_first():
    game = durak("", "7C", "9C JH", "", turn=1, out=[0, 3])
    assert then(game, "play 7C", "beat 7C 9C").result.winners == (1, 3)


def test_in_durak_nobody_wins_if_both_teams_run_out_together():
    game = durak("", "7C", "9C", "", turn=1)
    result = then(game, "play 7C", "beat 7C 9C").result
    assert (result.reason, result.winners) == ("draw", ())


@pytest.mark.parametrize("name", sorted(set(GAMES) - {"dou-dizhu", "piina"}))
def test_a_whole_game_is_won_by_a_team_that_is_out(name):
    game = Game(f"{name} +teams", 4, seed=2)
    result = finish(game)
    assert result.winners in ((0, 2), (1, 3))
    assert set(result.winners) <= set(game.view(None).out)


def test_the_greedy_bot_does_not_challenge_its_partner():
    game = then(position("cheat +teams", "5D", "2C", "3C", "4C"), "play 5D")
    answers = [str(shedding.bots.Greedy()(game.view(seat))) for seat in (1, 2)]
    assert answers == ["challenge", "pass"]
