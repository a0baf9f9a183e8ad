import pytest
from support import played, swapping

import shedding
from shedding import Game, Rule, SheddingError, bots, hookimpl
from shedding.testing import after, position


@pytest.mark.parametrize("variant", shedding.variants())
def test_every_bot_plays_every_game(variant):
    seated = [bots.Search(1, budget=6), bots.Random(2), bots.Greedy(3), bots.Greedy(4)]
    game = Game(variant, seed=1, max_moves=40)
    story = list(bots.play(game, seated[: game.players]))
    assert len(story) == len(game.history) == game.result.moves
    assert game.result.moves == 40 or game.result.finished
    assert {seat for seat, _ in game.history} == set(range(game.players))


@pytest.mark.parametrize("name", ["random", "greedy", "search:budget=4"])
def test_every_bot_makes_every_shape_of_move(name):
    uno = position("uno +trade-hands", "red:7 red:1 red:4", "red:2", "red:3 red:5")
    games = [
        position("paskahousu +bluff", "4C 4D 9S", "5C 6C"),
        after(uno, "play red:7"),
        swapping("shithead +stack-up", {"hand": "4C 5C 6C", "up": "4D 9D KD"}, "7C"),
    ]
    for game in games:
        assert game.is_legal(bots.named(name, 1)(game.view(0)), 0)


def test_greedy_tells_the_truth_when_it_can():
    view = position("paskahousu +bluff", "4C 4D 9S", "5C 6C").view(0)
    assert str(bots.Greedy()(view)) == "play 4C 4D four"


@pytest.mark.parametrize("name", ["random", "greedy", "search:budget=10"])
def test_a_bot_follows_its_own_seed(name):
    views = [played("mukava", n, seed=n).view(n % 4) for n in range(4)]
    views = [view for view in views if view.legal_moves()]
    first, second = (list(map(bots.named(name, 5), views)) for _ in range(2))
    assert first == second


def test_greedy_sheds_low_cards_and_keeps_its_specials():
    def choice(hand, pile):
        return str(bots.Greedy(1)(position("mukava", hand, "3D", pile=pile).view(0)))

    assert choice("2C 10C 5C 5D KS", "4H") == "play 5C 5D"
    assert choice("2C 10C AS", "9H") == "play AS"
    assert choice("2C 2D 3C", "9H") in ("play 2C", "play 2D")


def test_greedy_learns_what_is_special_from_the_rules():
    class WildFives(Rule):
        @hookimpl
        def is_wild(self, rank):
            return rank == "5" or None

    game = position(shedding.rules("mukava", WildFives()), "5C 9C", "3D")
    assert str(bots.Greedy()(game.view(0))) == "play 9C"


def test_greedy_swaps_its_best_cards_up():
    game = swapping("mukava", {"hand": "2C 10D 4S", "up": "3C 5H KS"}, "6C")
    assert str(bots.Greedy()(game.view(0))) == "up 2C 10D KS"


def test_greedy_beats_random():
    report = shedding.simulate("mukava", 30, players=2, bots="greedy,random", seed=2)
    assert report.by_bot["greedy"].wins >= 27


def test_search_finds_a_win_that_greedy_misses():
    view = position("mukava", "4C 10S", "KD", pile="3H").view(0)
    assert str(bots.Greedy()(view)) == "play 4C"
    assert str(bots.Search(1, budget=60)(view)) == "play 10S"


def test_a_seat_is_asked_whether_to_cut_in():
    rules = shedding.rules("mukava", "jump-in")
    for cutter, first_mover in (bots.Greedy(), 1), (lambda view: None, 0):
        game = position(rules, "KS 3C", "9S 4C", pile="9C 9D 9H")
        next(bots.play(game, [bots.Greedy(), cutter]))
        assert game.history[0][0] == first_mover


def test_mistakes():
    game = Game("mukava", players=2)
    with pytest.raises(SheddingError, match="Did you mean greedy"):
        bots.named("gredy")
    with pytest.raises(SheddingError, match=r"takes game\.view"):
        bots.Random()(game)
    with pytest.raises(SheddingError, match="no move to choose"):
        bots.Random()(game.view(None))
    with pytest.raises(SheddingError, match="each of the 2 seats"):
        next(bots.play(game, [bots.Random()]))
    with pytest.raises(SheddingError, match="an instance such as"):
        next(bots.play(game, [bots.Random] * 2))


def test_rules_that_leave_no_move_are_blamed():
    class NothingLeads(Rule):
        @hookimpl
        def veto_play(self, top):
            return None if top else "Nothing may lead."

    game = Game(shedding.rules("mukava", NothingLeads()), seed=1)
    with pytest.raises(shedding.RulesError, match="no legal move"):
        list(bots.play(game, [bots.Greedy(1)] * 4))
