"""Who wins, who loses and what is scored, whatever a plugin says."""

import attrs
import pytest

import shedding
from shedding import Rule, Scoring, effects, hookimpl
from shedding.testing import after, position


class Partners(Rule):
    @hookimpl
    def side(self, seat):
        return "odd" if seat % 2 else "even"


@attrs.frozen
class Scores(Rule):
    scores: tuple[int, ...] = ()
    low_wins: bool = False

    @hookimpl
    def score(self, seat):
        return self.scores[seat]

    @hookimpl
    def scoring(self):
        return Scoring(low_wins=self.low_wins)


def ending_with(effect):
    class Ending(Rule):
        @hookimpl
        def after_move(self, verb):
            return [effect] if verb == "pickup" else None

    return Ending()


def four(*rules, **more):
    ruleset = shedding.rules("mukava", *rules)
    return position(ruleset, "4C", "5C", "6C", "7C 8C", pile="3H", **more)


def test_a_winner_pays_nothing_for_its_cards():
    game = position("crazy-eights", "8C KD", "3H", pile="5H")
    game.resign(1)
    assert (game.result.scores, game.result.resigned) == ((0, 3), (1,))


@pytest.mark.parametrize(("low_wins", "score"), [(False, 1), (True, 9)])
def test_a_seat_that_resigned_scores_no_better_than_any_that_stayed(low_wins, score):
    game = four(Scores((1, 9, 4, 5), low_wins), resigned=[3])
    assert after(game, "play 4C").result.scores == (1, 9, 4, score)


def test_a_partner_that_resigned_neither_wins_nor_is_paid():
    result = after(
        four(Partners(), Scores((3, -3, 3, -3)), resigned=[2]), "play 4C"
    ).result
    assert (result.winners, result.scores) == ((0,), (3, -3, 0, -3))


def test_a_rule_cannot_name_a_winner_that_resigned():
    game = four(ending_with(effects.End("whim", 3)), resigned=[3])
    assert after(game, "pickup").result.winners == ()


def test_the_first_side_to_be_wholly_out_wins():
    rules = shedding.rules("mukava", "last-loses", Partners())
    game = position(rules, "4C", "5C", "6C 9C", "7C")
    result = after(game, "play 4C", "play 5C", "play 6C", "play 7C").result
    assert (result.winner, result.winners, result.loser) == (1, (1, 3), 2)


def test_in_a_tie_those_that_went_out_keep_their_places():
    game = four("last-loses", ending_with(effects.End("draw", tie=True)))
    result = after(game, "play 4C", "play 5C", "pickup").result
    assert (result.order, result.winners, result.loser) == ((0, 1), (0,), None)


def test_an_eliminated_seat_is_last():
    game = four("last-loses", ending_with(effects.Eliminate(3)))
    assert "eliminated" in [event.type for event in game.play("pickup")]
    game = shedding.Game.from_position(game.rules, game.position())
    result = after(game, "play 5C", "play 6C").result
    assert (result.order, result.loser) == ((1, 2, 0, 3), 3)


def test_nobody_wins_a_position_in_which_all_have_resigned():
    game = position("crazy-eights", "4C", "5S", pile="9H", resigned=[0, 1])
    assert game.result.winners == ()
