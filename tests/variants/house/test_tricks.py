import pytest
from support import cards
from support.clauses import (
    answer,
    check_exact,
    dealt,
    held,
    options,
    refused,
    sizes,
    then,
)

from shedding import Game, bots, rules
from shedding.testing import position

PASSES = "pass", "pass", "pass"
NINES = "play 9C 9D 9H 9S"


def revolution(*moves):
    hands = "9C 9D 9H 9S 7C", "5C 5D 5H 5S 6C 7D 8C", "KC KD KH KS"
    return then(dealt(rules("president", "revolution"), *hands), *moves)


def fits(game):
    return [card for card in ("6C", "7D", "8C") if game.is_legal(f"play {card}")]


def test_revolution_outlasts_the_trick():
    assert fits(revolution(NINES, *PASSES, "play 7C")) == ["6C"]


def test_revolution_holds_at_once():
    assert revolution(NINES).is_legal("play 5C 5D 5H 5S")
    assert refused(revolution(NINES, "pass"), "play KC KD KH KS") == "does-not-fit"


def test_revolution_lasts_until_the_next_four():
    game = revolution(NINES, *PASSES, "play 7C", "play 6C", *PASSES)
    game = then(game, "play 5C 5D 5H 5S")
    assert game.is_legal("play KC KD KH KS")


def test_revolution_needs_four_cards():
    assert fits(revolution("play 9C 9D 9H", *PASSES, "play 7C")) == ["8C"]


def test_revolution_is_saved_and_undone_exactly():
    check_exact(revolution(), NINES, *PASSES, "play 7C")


def test_equal_skips():
    game = dealt(rules("president", "equal-skips"), "7C", "7D 9C 5C")
    game.play("play 7C")
    assert (then(game, "play 7D").turn, then(game, "play 9C").turn) == (3, 2)
    assert refused(game, "play 5C") == "does-not-fit"


def test_equal_skips_one_seat_for_a_pair_and_needs_the_count():
    table = rules("president", "equal-skips")
    assert then(dealt(table, "7C 7D", "7H 7S"), "play 7C 7D", "play 7H 7S").turn == 3
    assert answer(table, "7C 7D", "7H") is not None


def test_equal_skips_nobody_on_a_lead():
    game = dealt(rules("president", "equal-skips"), "7C 7D")
    assert then(game, "play 7C", *PASSES, "play 7D").turn == 1


def passing(game):
    """Pass for every seat until the trick is over."""
    game = game.copy()
    while cards(game, "pile"):
        game.play("pass")
    return game


@pytest.mark.parametrize("variant", ["president", "big-two"])
def test_pass_locks(variant):
    game = dealt(rules(variant, "pass-locks"), "7C 10C 6C", "KS", "8C", "9C")
    game = then(game, "play 7C", "pass", "play 8C", "play 9C", "play 10C")
    refused(game, "play KS", 1)
    game = passing(game)
    assert game.turn == 0
    assert then(game, "play 6C").is_legal("play KS", 1)


@pytest.mark.parametrize("variant", ["president", "big-two"])
def test_pass_locks_ends_the_trick_when_all_others_are_locked(variant):
    game = dealt(rules(variant, "pass-locks"), "7C", "KS", "KH", "9C")
    game = then(game, "play 7C", "pass", "pass", "play 9C", "pass")
    assert (game.turn, cards(game, "pile")) == (3, "")


def test_exchange_of_two_cards():
    plain = Game("president", 4, seed=1)
    table = rules("president", "exchange:cards=2", last_order=[2, 0, 3, 1])
    game = Game(table, 4, seed=1)
    assert sizes(game) == [14, 11, 15, 12]

    def heights(hand):
        return sorted(table.order[card[:-1]] for card in hand)

    for winner, loser, count in (2, 1, 2), (0, 3, 1):
        got = held(game, winner) - held(plain, winner)
        assert got == held(plain, loser) - held(game, loser)
        assert heights(got) == heights(held(plain, loser))[-count:]
    for _ in range(2):
        loser, count = {2: (1, 2), 0: (3, 1)}[game.turn]
        hand = sorted(held(game, game.turn))
        refused(game, "give " + " ".join(hand[: 3 - count]))
        game.play("give " + " ".join(hand[:count]))
        assert set(hand[:count]) <= held(game, loser)
    assert (sizes(game), game.movers) == ([13] * 4, (2,))


@pytest.mark.parametrize("order", [1, -1])
def test_a_lone_joker_stays_highest_after_a_revolution(order):
    ruleset = rules("president", *["wild-jokers", "revolution"][::order])
    game = dealt(ruleset, "JK 3S", "JK 3H 2H", memory={"revolution": True})
    assert options(then(game, "play JK")) == {"pass"}
    assert options(then(game, "play 3S")) == {"play JK", "pass"}


def test_the_greedy_bot_sheds_high_cards_in_a_revolution():
    hands = "4C 9C KC", "5C 5D", "6C 6D", "7C 7D"
    game = position("president +revolution", *hands, memory={"revolution": True})
    assert str(bots.Greedy(seed=1)(game.view(0))) == "play KC"


def locking(*hands):
    return dealt("president +wild-jokers +suit-lock", *hands)


def test_suit_lock():
    game = locking("5H", "7H 7C", "9H 9C")
    assert then(game, "play 5H", "play 7C").is_legal("play 9H")
    game = then(game, "play 5H", "play 7H")
    assert (refused(game, "play 9C"), game.is_legal("play 9H")) == ("suit-locked", True)
    assert game.view(None).notes == ("Locked to hearts",)
    check_exact(locking("5H", "7H", "9H"), "play 5H", "play 7H", "play 9H", *PASSES)


def test_suit_lock_needs_every_suit_of_a_set():
    game = locking("5H 5S", "7H 7S 7C", "9H 9S 9C")
    assert then(game, "play 5H 5S", "play 7H 7C").is_legal("play 9S 9C")
    game = then(game, "play 5H 5S", "play 7H 7S")
    assert options(game) >= {"play 9H 9S"}
    refused(game, "play 9H 9C")


def test_suit_lock_holds_across_a_pass_and_ends_with_the_trick():
    game = then(locking("5H", "", "7H 6C", "9C"), "play 5H", "pass", "play 7H")
    refused(game, "play 9C")
    assert then(game, *PASSES, "play 6C").is_legal("play 9C")


def test_a_joker_can_be_any_suit_of_a_lock():
    game = then(locking("5H 5S", "7H 7S", "9H 9C JK"), "play 5H 5S", "play 7H 7S")
    assert game.is_legal("play 9H JK")
    refused(game, "play 9C JK")


def test_a_joker_begins_no_lock():
    game = locking("5H JK", "7H JK", "9C 9D")
    assert then(game, "play 5H JK", "play 7H JK").is_legal("play 9C 9D")


def test_equal_skips_judges_a_claim():
    game = dealt("paskahousu +bluff +equal-skips", "4C", "5C")
    game = then(game, "play 4C seven", *PASSES, "play 5C seven", *PASSES)
    assert game.turn == 3
