import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import GAMES, cards, played

import shedding
from shedding import Game, IllegalMoveError, RulesError, SheddingError, bots
from shedding.testing import after, position


def test_a_seeds_deal_never_changes():
    assert (
        cards(Game("mukava", players=4, seed=7), "stock")
        == "KS 7D 6D KC QD KD JD 10D 3H 4H 5C QC 2C 3C 8H AD"
    )


def test_deals_differ_with_the_seed_and_without_one():
    seeds = 0, 1, -1, 2**200, None, None
    assert len({cards(Game("mukava", 2, seed), "stock") for seed in seeds}) == 6


def test_the_global_generator_is_left_alone():
    before = random.getstate()
    list(bots.play(Game("crazy-eights", max_moves=500), [bots.Random()] * 4))
    assert random.getstate() == before


def test_interleaved_games_are_as_they_would_be_alone():
    def story(seed):
        return bots.play(Game("crazy-eights", 4, seed, 200), [bots.Random(seed)] * 4)

    alone = list(zip(list(story(1)), list(story(2)), strict=False))
    assert list(zip(story(1), story(2), strict=False)) == alone


def test_threads_share_a_ruleset():
    rules = shedding.rules("mukava", "skip:rank=5", "jokers", hand=2)

    def final(seed):
        return played(rules, 300, seed=seed).position()

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(final, range(32)))
    assert together == [final(seed) for seed in range(32)]


@pytest.mark.parametrize(
    "arguments",
    [
        {"players": "4"},
        {"players": True},
        {"seed": "x"},
        {"seed": 1.5},
        {"max_moves": 0},
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(RulesError, match=r"must be a whole number|2 to 11 players"):
        Game("mukava", **arguments)


def test_an_endless_game_ends_unfinished():
    game = Game("mukava", players=2, seed=1, max_moves=50)
    while not game.over:
        game.play("pickup" if game.is_legal("pickup") else game.default_move())
    result = game.result
    assert (result.finished, result.winner, result.moves) == (False, None, 50)


def test_a_win_on_the_last_allowed_move_counts():
    assert after(position("mukava", "4C", "5S", max_moves=1), "play 4C").result.finished


def test_seats_swap_in_any_order():
    game = Game("mukava", players=3, seed=1)
    game.play("keep", seat=2)
    assert (game.turn, game.movers, game.legal_moves(2)) == (0, (0, 1), ())
    game.play("keep")
    game.play("keep")
    in_order = after(Game("mukava", players=3, seed=1), "keep", "keep", "keep")
    assert game.position() == in_order.position()


def test_the_others_play_on_after_a_resignation():
    game = position("mukava", "4C 5C", "6C 7C", "8C 9C")
    game.resign(1)
    assert (game.turn, after(game, "play 4C").turn) == (0, 2)
    with pytest.raises(IllegalMoveError, match="no longer"):
        game.resign(1)
    game.resign(0)
    assert (game.result.order, game.result.reason) == ((2, 0, 1), "resignation")


@pytest.mark.parametrize("variant", GAMES)
@pytest.mark.parametrize("moves", [0, 1, 4, 5, 30])
def test_any_seat_can_resign_at_any_time(variant, moves):
    for seat in range(Game(variant).players):
        game = played(variant, moves)
        game.resign(seat)
        assert Game.from_json(game.to_json()) == game
        assert game.playout(1, max_moves=150).winner != seat


def test_the_default_move():
    assert str(Game("mukava").default_move(2)) == "keep"
    game = position("mukava", "2C 9C 9D KS", "5S", pile="8H")
    assert str(game.default_move()) == "play 9C 9D"
    with pytest.raises(IllegalMoveError, match="waiting for seat 0"):
        game.default_move(1)


@pytest.mark.parametrize(
    "variant", [*GAMES, shedding.rules("mukava", "reverse")], ids=str
)
def test_undo_is_exact_through_a_whole_game(variant):
    game, rng, past = Game(variant, seed=3, max_moves=150), random.Random(3), []
    while not game.over:
        past.append((game.position(), game.view(1), rng.choice(game.legal_moves())))
        game.play(past[-1][2])
    for before, view, move in reversed(past):
        assert game.undo() == move
        assert (game.position(), game.view(1)) == (before, view)
    with pytest.raises(SheddingError, match="no move to undo"):
        game.undo()


def test_undo_takes_back_a_shuffle():
    game = position("crazy-eights", "3C", "4C", pile="6D 6S 6H 7H 9H 5H", seed=5)
    first = after(game, "draw")
    again = first.copy()
    again.undo()
    assert after(again, "draw").position() == first.position()


def test_a_host_can_ask_whether_undo_would_be_a_peek():
    game = position("mukava", {"down": "4C"}, "5S", pile="KS")
    assert after(game, "flip 1").last_move_showed()
    assert not after(game, "pickup").last_move_showed()
    drew = after(game, "draw 1")
    assert [drew.last_move_showed(seat) for seat in (0, 1, None)] == [True, False, True]


@pytest.mark.parametrize(
    "clone",
    [
        Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: Game.from_json(game.to_json()),
    ],
)
def test_a_copy_is_equal_independent_and_keeps_the_direction(clone):
    game = position(shedding.rules("mukava", "reverse"), "9C 3C", "5S", "6S", "7S")
    game.play("play 9C")
    twin, before = clone(game), game.position()
    assert twin == game
    twin.play("pickup")
    assert (twin.turn, game.position()) == (2, before)
    twin.undo()
    twin.undo()
    assert (twin.view(0).direction, game.position()) == (1, before)


def test_a_long_game_and_its_view_can_be_pickled_and_dropped():
    game = position("mukava", "2C 5C", "2D 7C")
    for move in ["play 2C", "pickup", "play 2D", "pickup"] * 5_000:
        game.play(move)
    assert pickle.loads(pickle.dumps(game.view(0))) == game.view(0)
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_playout_leaves_the_game_alone_and_checks_its_chooser():
    game = played("mukava", 20)
    assert game.playout(1) == game.playout(1)
    assert game == played("mukava", 20)
    with pytest.raises(IllegalMoveError, match="not legal"):
        game.playout(choose=lambda moves: shedding.Move("keep"))


def test_a_move_from_an_earlier_lazy_listing_is_judged_afresh():
    game = position("dou-dizhu", "3C 3D 9C", "4C 5C", "6C 7C")
    low, *_ = game.distinct_moves()
    game.play(low)
    game.distinct_moves()
    with pytest.raises(IllegalMoveError, match="You have no 3C"):
        game.play(low)
