import sys
from collections import Counter

import pytest

import shedding
from shedding import Game, Move, MoveKind, Rule, SheddingError, bots, hookimpl
from shedding.testing import position


class Knock(Rule):
    """Anybody may knock, as often as they like."""

    @hookimpl
    def move_kinds(self):
        return [MoveKind("knock", "Knock.", any_time=True)]

    @hookimpl
    def offer_moves(self):
        return [Move("knock")]


def test_a_move_that_is_always_open_does_not_hold_the_game_up():
    game = Game(shedding.rules("president", Knock()), seed=1, max_moves=3000)
    list(bots.play(game, [bots.Random(seat) for seat in range(4)]))
    assert game.result.finished


def test_a_seat_that_declines_is_not_asked_again_in_the_same_moment():
    game = position(shedding.rules("mukava", Knock()), "4C 5C", "6C 6D", "7C 7D")
    asked = []

    def bot(answer):
        return lambda view: asked.append(view.seat) or answer

    moves = bots.play(game, [bot("play 4C"), bot(None), bot("knock")])
    next(moves), next(moves)
    assert asked == [1, 2, 0]
    next(moves)
    assert asked[3:] == [2]


def test_a_seat_that_is_waited_for_may_not_decline():
    with pytest.raises(SheddingError, match="not None"):
        next(bots.play(Game("cheat"), [lambda view: None] * 4))


def test_any_seat_may_be_the_first_to_answer_a_question():
    def doubter(view):
        return "challenge" if view.phase == "challenge" else view.legal_moves()[0]

    game = Game("cheat", seed=1, max_moves=240)
    list(bots.play(game, [doubter] * 4))
    seats = [seat for seat, _ in game.history]
    places = Counter((b - a) % 4 for a, b in zip(seats[::2], seats[1::2], strict=True))
    assert sorted(places) == [1, 2, 3]
    assert min(places.values()) > places.total() / 5


@pytest.mark.parametrize("variant", ["mukava", "cheat", "uno"])
def test_bots_stop_when_the_game_waits_only_for_a_person(variant):
    game = Game(variant, 3, seed=1, max_moves=60)
    seats = [None, bots.Greedy(1), bots.Greedy(2)]
    made_by_person = 0
    list(bots.play(game, seats))
    while not game.over:
        assert game.view(None).waiting == (0,)
        game.play(game.default_move(0), 0)
        list(bots.play(game, seats))
        made_by_person += 1
    assert Counter(seat for seat, _ in game.history)[0] == made_by_person > 3


def test_a_bot_cuts_in_on_a_persons_turn():
    rules = shedding.rules("mukava", "jump-in")
    game = position(rules, "KS 3C", "9S 4C 5C", pile="9C 9D 9H")
    list(bots.play(game, [None, "greedy"]))
    assert game.history[0] == (1, Move("play", "9S"))
    assert game.turn == 0


def test_a_person_is_not_made_to_cut_in():
    rules = shedding.rules("mukava", "jump-in")
    game = position(rules, "KS 3C", "9S 4C", pile="9C 9D 9H")
    list(bots.play(game, ["greedy", None]))
    assert [seat for seat, _ in game.history] == [0]


def test_a_table_of_people_is_left_alone():
    assert list(bots.play(Game("shithead", 2), [None, None])) == []


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(
        "from shedding.bots import Greedy\n"
        "def first(view): return view.legal_moves()[0]\n"
        "number = 3\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("own_bots", None)


@pytest.mark.usefixtures("own_bots")
def test_a_bot_of_ones_own_is_found_in_the_current_folder():
    assert bots.named("own_bots:Greedy", 3) == bots.Greedy(3)
    alone, shared = (
        shedding.simulate("president", 4, bots="own_bots:first,random", seed=1, jobs=n)
        for n in (1, 2)
    )
    assert alone == shared
    assert "own_bots:first" in alone.by_bot


@pytest.mark.usefixtures("own_bots")
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("own_bots:last", "has no attribute 'last'"),
        ("own_bots:number", "not a function of a view"),
        ("no_such_module:bot", "No module named"),
        ("search:seconds=0", "above 0"),
        ("search:quickly", "Unknown bot"),
    ],
)
def test_a_bad_name_is_explained(name, message):
    with pytest.raises(SheddingError, match=message):
        bots.named(name)


def test_search_can_be_given_a_time():
    name = "search:seconds=0.001"
    assert bots.named(name, 1) == bots.Search(1, seconds=0.001)
    report = shedding.simulate("president", 2, bots=[name, "random"], seed=1, jobs=2)
    assert report.unfinished == 0
