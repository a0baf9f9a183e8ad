import pytest
from support import cards
from support.clauses import check_exact, held, options, refused, sizes, then

import shedding
from shedding import Game
from shedding.testing import position

RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def table(*seats, **rest):
    return position("durak", *seats, memory={"trump": "S"}, **rest)


def bout(*moves):
    """Return a bout of four seats, in which seat 0 has attacked with the 7C."""
    game = table("7C 7D KH", "9C 10D JH 6S", "9H 7H QD", "AC AD")
    return then(game, "play 7C", *moves)


@pytest.mark.parametrize("players", range(2, 6))
def test_k1_deal(players):
    game = Game("durak", players, seed=1)
    assert sorted(map(str, game.rules.deck(players))) == sorted(
        rank + suit for rank in RANKS for suit in "CDHS"
    )
    assert sizes(game) == [6] * players
    *hidden, trump = game.view(None).cards("stock")
    assert hidden == [None] * (35 - 6 * players)
    assert trump.suit == game.view(None).memory["trump"]
    assert game.view(0).sample(seed=1).position()["stock"][-1] == str(trump)


def test_k1_with_six_players_the_dealers_last_card_is_shown():
    view = Game("durak", 6, seed=1).view(None)
    assert (view.cards("stock"), view.rules.player_counts) == ((), (2, 3, 4, 5, 6))
    assert [card.suit for card in view.known("hand", 5)] == [view.memory["trump"]]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_k2_starter(players):
    for seed in range(20):
        game = Game("durak", players, seed)
        trumps = [
            (RANKS.index(card.rank), seat)
            for seat in range(players)
            for card in game.view(seat).hand
            if card.suit == game.view(None).memory["trump"]
        ]
        assert game.turn == min(trumps, default=(0, 0))[1]


def test_k2_with_no_trump_the_dealers_left_starts():
    def trumpless(game):
        trump = game.view(None).memory["trump"]
        return not any(card.endswith(trump) for card in held(game, 0) | held(game, 1))

    deals = (Game("durak", 2, seed) for seed in range(999))
    assert next(filter(trumpless, deals)).turn == 0


def test_k3_attack():
    game = table("7C 7D KH", "9C 10D JH", "AC")
    assert options(game) == {"play 7C", "play 7D", "play 7C 7D", "play KH"}
    refused(game, "play 7C KH")
    game.play("play 7C 7D")
    assert (game.phase, game.movers, cards(game, "pile")) == ("defence", (1,), "7C 7D")


def test_k4_defence():
    game = then(table("9C KH", "7C 10C AD 9H 6S"), "play 9C")
    assert options(game) == {"beat 9C 10C", "beat 9C 6S", "pickup"}
    for cover in "7C", "AD", "9H":
        refused(game, f"beat 9C {cover}")
    game.play("beat 9C 6S")
    assert (cards(game, "pile"), cards(game, "beaten")) == ("", "9C 6S")


def test_k4_only_a_higher_trump_covers_a_trump():
    game = then(table("9S KH", "6S 10S AD"), "play 9S")
    assert options(game) == {"beat 9S 10S", "pickup"}


def test_k4_each_card_is_covered_in_any_order():
    game = then(table("7C 7D KH", "9C 10D JH"), "play 7C 7D", "beat 7D 10D")
    assert (game.phase, options(game)) == ("defence", {"beat 7C 9C", "pickup"})


def test_k4_a_card_that_is_not_open_cannot_be_covered():
    game = then(table("7C 7D KH", "9C 10D JD 6S"), "play 7C 7D", "beat 7D 10D")
    assert refused(game, "beat 7D JD") == refused(game, "beat 8C 9C") == "not-open"
    assert refused(game, "beat 7C AC") == "not-held"
    refused(game, "beat 9C 7C")


def test_k4_the_defender_may_give_up_at_any_point():
    game = table("7C 7D KH", "9C 10D JH")
    game = then(game, "play 7C 7D", "beat 7C 9C", "pickup", "pass")
    assert held(game, 1) == {"7C", "7D", "9C", "10D", "JH"}


def test_k5_throwing_in():
    game = bout("beat 7C 9C")
    assert (game.phase, game.turn, game.movers) == ("throw-in", 0, (0, 2, 3))
    assert options(game, 0) == {"play 7D", "pass"}
    assert options(game, 2) == {"play 7H", "play 9H", "pass"}
    refused(game, "play QD", 2)
    refused(game, "pass", 1)


def test_k5_not_while_a_card_is_open():
    assert (options(bout(), 0), options(bout(), 2)) == (set(), set())


def test_k5_each_seat_is_waited_for_whatever_it_holds():
    game = bout("beat 7C 9C", "2: pass", "0: pass")
    assert (game.view(None).waiting, options(game, 3)) == ((3,), {"pass"})


def test_k5_the_attacker_is_asked_first_and_then_onwards():
    game = table("AC", "AD", "7C KH", "9C JH", turn=2)
    game = then(game, "play 7C", "beat 7C 9C")
    assert game.movers == (2, 0, 1)


def test_k5_a_seat_with_no_cards_is_not_asked():
    game = then(table("7C", "9C JH", "QD", stock="6S"), "play 7C", "beat 7C 9C")
    assert game.movers == (2,)


def test_k5_each_new_card_opens_the_question_again():
    game = bout("beat 7C 9C", "0: pass", "3: pass", "2: play 9H")
    assert (game.phase, game.movers) == ("defence", (1,))
    assert then(game, "beat 9H JH").movers == (0, 2, 3)


def test_k5_after_the_defender_has_given_up():
    game = bout("pickup", "0: pass", "2: play 7H")
    assert (game.phase, game.movers) == ("throw-in", (0, 2, 3))
    game = then(game, "0: play 7D", "0: pass", "2: pass", "3: pass")
    assert held(game, 1) == {"7C", "7D", "7H", "9C", "10D", "JH", "6S"}


def test_k5_of_two_seats_at_once_the_first_is_served():
    game = bout("beat 7C 9C")
    number = game.move_number
    game.play("play 9H", 2, number)
    assert refused(game, "play 7D", 0, number) == "stale-move"
    assert refused(game, "play 7D", 0) == "too-late"


def test_k6_no_more_than_the_defender_held():
    game = table("7C 7D 7H KH", "9C 10D", "9H 9D")
    refused(game, "play 7C 7D 7H")
    game = then(game, "play 7C", "beat 7C 9C")
    assert options(game, 2) == {"play 9D", "play 9H", "pass"}


@pytest.mark.parametrize(
    ("moves", "left"),
    [(["beat 8C 9C", "beat 8D 9D"], [3, 2]), (["pickup"], [3, 14])],
)
def test_k6_at_most_six(moves, left):
    game = table("6C 6D 6H 6S 8C 8D 8S 7C KH", "8H 10C 10D 10S 9C 9D AC AD")
    covers = "beat 6C 10C", "beat 6D 10D", "beat 6H 8H", "beat 6S 10S"
    game = then(game, "play 6C 6D 6H 6S", *covers)
    refused(game, "play 8C 8D 8S")
    game = then(game, "play 8C 8D", *moves)
    assert (sizes(game), cards(game, "pile"), cards(game, "beaten")) == (left, "", "")


def test_k7_beaten_cards_are_discarded_and_the_defender_attacks():
    game = bout("beat 7C 9C", "pass", "pass", "pass")
    assert (game.movers, set(cards(game, "discard").split())) == ((1,), {"7C", "9C"})
    assert then(game, "play JH").movers == (2,)


def test_k7_a_defender_who_gave_up_is_passed_over():
    game = bout("pickup", "pass", "pass", "pass")
    assert (game.movers, sizes(game), cards(game, "discard")) == (
        (2,),
        [2, 5, 3, 2],
        "",
    )
    assert then(game, "play QD").movers == (3,)


@pytest.mark.parametrize(
    ("stock", "drawn"),
    [
        ("8S", [set(), {"8S"}, set()]),
        ("8H 8S", [{"8S"}, {"8H"}, set()]),
        ("8D 8H 8S", [{"8H"}, {"8D"}, {"8S"}]),
    ],
)
def test_k8_refill(stock, drawn):
    hands = "JC JD JH QC QD", "7C KC KD KH AC AD", "9C 10C 10D 10H 6D 6H"
    game = then(table(*hands, stock=stock, turn=1), "play 7C", "beat 7C 9C")
    assert cards(game, "stock") == stock
    game = then(game, "pass", "pass")
    assert [held(game, seat) & set(stock.split()) for seat in range(3)] == drawn


def test_k8_to_six_and_the_trump_card_last():
    game = table("7C KH", "9C JH", stock="6C 6D 6H 8C 8D 8H 10C 10D 10H QC 6S")
    game = then(game, "play 7C", "beat 7C 9C", "pass")
    assert (sizes(game), cards(game, "stock")) == ([6, 6], "6S")


def test_k9_a_seat_that_refills_is_not_out():
    game = then(table("7C", "9C JH", stock="6S"), "play 7C", "beat 7C 9C")
    assert (game.over, held(game, 0), game.turn) == (False, {"6S"}, 1)


def test_k9_the_last_holder_loses():
    game = then(table("7C", "9C JH"), "play 7C")
    assert (game.over, game.view(None).out) == (False, ())
    for move in "beat 7C 9C", "pickup":
        result = then(game, move).result
        assert (result.winner, result.loser) == (0, 1)


def test_k9_with_no_holder_it_is_a_draw():
    result = then(table("7C", "9C"), "play 7C", "beat 7C 9C").result
    assert (result.finished, result.winner, result.loser) == (True, None, None)


def test_k9_after_a_defender_who_is_out_the_next_seat_attacks():
    game = then(table("7C KH", "9C", "QD"), "play 7C", "beat 7C 9C")
    assert (game.view(None).out, game.movers) == ((1,), (2,))


def test_k9_no_exchange_of_the_trump_six():
    assert options(table("6S", "9C", stock="8C AS")) == {"play 6S"}


def test_a_bout_is_saved_and_undone_exactly():
    moves = "beat 7C 9C", "3: pass", "2: play 9H", "pickup", "2: pass", "pass", "pass"
    check_exact(bout(), *moves)


def test_default_moves():
    assert str(then(table("AS KH", "9C JH"), "play AS").default_move()) == "pickup"
    assert str(bout().default_move()) in {"beat 7C 9C", "pickup"}
    assert str(bout("beat 7C 9C").default_move(3)) == "pass"
    with pytest.raises(shedding.IllegalMoveError):
        bout().default_move(2)
