"""Rulings that were once wrong, with built-in rules and with strangers' own."""

import pytest
from support.clauses import answer, dealt, options, refused, then

from shedding import Game, Rule, RulesError, hookimpl, rules
from shedding.testing import position


class UnderSeven(Rule):
    """On a 7, play an equal or lower card."""

    @hookimpl
    def fits(self, rank, top, order):
        return order[rank] <= order[top] if top == "7" else None


class EqualFits(Rule):
    """A card goes on its own rank."""

    @hookimpl
    def fits(self, rank, top):
        return rank == top or None


class TwoBeatsAnySet(Rule):
    """A single two beats any set."""

    @hookimpl
    def follows(self, rank, count):
        return (rank == "2" and count == 1) or None


class JackOnAnything(Rule):
    """A jack goes on anything."""

    @hookimpl
    def fits(self, rank):
        return rank == "J" or None


@pytest.mark.parametrize(
    ("rule", "one", "two"),
    [
        ("lower-than", "5C", "5C 5D"),
        (UnderSeven(), "5C", "5C 5D"),
        ("jokers", "JK", "JK JK"),
        ("court-on-anything", "JC", "JC JD"),
    ],
)
def test_the_count_still_holds_in_president(rule, one, two):
    game = dealt(rules("president", rule), two, pile="7C 7D")
    refused(game, f"play {one}")
    assert then(game, f"play {two}").turn == 1


@pytest.mark.parametrize("rule", ["lower-than", UnderSeven()])
def test_lower_than_turns_the_order_in_president(rule):
    game = position(rules("president", rule), "5C 7H 9C", "3C", "3D", "3H", pile="7C")
    assert options(game) == {"play 5C", "play 7H", "pass"}


def test_the_suit_still_holds_in_crazy_eights():
    game = position("crazy-eights +lower-than", "5H 5S 7H 9S", "4C", pile="7S")
    assert options(game) == {"play 5S", "play 7H"}
    assert refused(game, "play 5H") == "does-not-fit"


def test_a_rule_that_answers_follows_decides_on_the_count():
    table = rules("president", TwoBeatsAnySet())
    assert answer(table, "KC KD KH", "2S") is None
    assert answer(table, "KC KD KH", "AS") is not None


def test_a_yes_from_fits_overrules_the_suit():
    game = position(rules("crazy-eights", JackOnAnything()), "JH QH", "4C", pile="7S")
    assert options(game) == {"play JH"}


def test_a_named_suit_is_seen_through_a_joker():
    game = position(
        rules("crazy-eights", "jokers"), "8C 3S", "JK 4S", "5C 5H", pile="9D"
    )
    game = then(game, "play 8C", "suit hearts", "play JK")
    assert options(game) == {"play 5H", "draw"}


@pytest.mark.parametrize("variant", ["shithead", "paskahousu", "mukava"])
@pytest.mark.parametrize("hands", [("2D", "2H"), ("10D", "10H"), ("2D", "10H", "2S")])
def test_a_game_of_nothing_but_twos_and_tens_ends(variant, hands):
    game = position(rules(variant, "no-special-finish"), *hands)
    while not game.over and game.move_number < 20:
        game.play(game.default_move())
    assert (game.over, game.result.reason) == (True, "blocked")


def test_the_pass_of_a_seat_that_left_does_not_count():
    game = then(position("crazy-eights", "3C", "4C", "KH", pile="9H"), "pass")
    game.resign(0)
    result = then(game, "1: pass", "2: play KH").result
    assert (result.winner, result.reason) == (2, "out")


@pytest.mark.parametrize("rule", ["equal-skips", "lower-than", EqualFits()])
def test_the_last_play_is_not_guessed_from_the_pile(rule):
    game = dealt(rules("president", rule), "7C", "7D", "5C 5D 9C 9D", "5H 5S 9H 9S")
    game = then(game, "play 7C", "play 7D")
    assert {len(move.cards) for move in game.legal_moves() if move.cards} == {1}


def test_a_few_cards_do_not_go_round_for_ever():
    game = position("crazy-eights", "4S", "4C 7H", pile="7D")
    while not game.over and game.move_number < 100:
        (forced,) = game.legal_moves()
        game.play(forced)
    assert (game.result.reason, game.move_number) == ("blocked", 64)


@pytest.mark.parametrize(
    "table",
    ["mukava -pickup", "shithead -pickup", "paskahousu -pickup", "president -tricks"],
)
def test_a_game_in_which_a_seat_could_have_no_move_is_refused(table):
    with pytest.raises(RulesError, match="needs another move"):
        Game(table, 4)
