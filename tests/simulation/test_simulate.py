import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import shedding
from shedding import Game, SheddingError, SimulationError, simulate
from shedding.effects import End


def first(view):
    return view.legal_moves()[0]


def figures(**more):
    bots = ["greedy", "random", "greedy"]
    return simulate("crazy-eights", 61, players=3, bots=bots, seed=4, **more)


def test_the_figures_add_up():
    report = figures()
    finished = report.games - report.unfinished
    for rates in report.by_bot.values(), report.by_seat, report.from_starter:
        assert sum(rate.wins for rate in rates) == finished
        assert all(0 <= r.low <= r.rate <= r.high <= 1 for r in rates)
    assert sum(report.lengths.values()) == finished
    assert report.events["ended"] == 1
    assert report.events["turn-began"] == pytest.approx(report.mean_length)
    assert json.loads(json.dumps(report.to_dict())) == report.to_dict()
    assert "#" in str(report)


def test_the_same_seed_gives_the_same_figures_however_the_work_is_split():
    with ThreadPoolExecutor(3) as threads:
        assert figures() == figures(jobs=2) == figures(executor=threads)


def test_seats_rotate_over_the_same_deals():
    seen = []

    def watcher(view):
        if view.move_number == view.seat:
            seen.append((view.seat, view.cards("up", 0)))
        return "keep" if view.phase == "swap" else first(view)

    def saver(view):
        return first(view)

    simulate("mukava", 4, players=2, bots=[watcher, saver], seed=1, max_moves=5)
    (seats, deals) = zip(*seen, strict=True)
    assert seats == (0, 1, 0, 1)
    assert deals[0] == deals[1] != deals[2] == deals[3]


def test_unfinished_games_are_counted_apart():
    report = simulate("mukava", 5, bots="random", seed=1, max_moves=10)
    assert (report.unfinished, report.lengths, report.by_seat[0].wins) == (5, {}, 0)
    assert "5 did not within 10 moves" in str(report)


class SeatOneWins(shedding.Rule):
    @shedding.hookimpl
    def after_move(self):
        return [End("rigged", winner=1)]


@pytest.mark.parametrize(
    ("games", "bots"), [(10, "random"), (40, "greedy,random,random")]
)
def test_the_trials_of_an_interval_are_the_deals(games, bots):
    rules = shedding.rules("president", SeatOneWins())
    report = simulate(rules, games, players=4, bots=bots, seed=1)
    never, always = report.by_seat[:2]
    # Wilson's intervals for none of ten, and for all of ten.
    assert (never.low, never.high) == pytest.approx((0, 0.2775), abs=1e-4)
    assert (always.low, always.high) == pytest.approx((0.7225, 1), abs=1e-4)


def test_bots_that_do_equally_well_get_equal_rates_where_sides_win():
    class Partners(shedding.Rule):
        @shedding.hookimpl
        def side(self, seat):
            return "odd" if seat % 2 else "even"

    rules = shedding.rules("president", SeatOneWins(), Partners())
    bots = ["greedy", "random", "random", "random"]
    report = simulate(rules, 8, players=4, bots=bots, seed=1)
    assert [rate.rate for rate in report.per_seat.values()] == [0.5, 0.5]
    assert [rate.rate for rate in report.by_bot.values()] == [0.25, 0.75]
    assert [rate.rate for rate in report.by_seat] == [0, 1, 0, 1]
    assert "one seat of each bot" in str(report)


def test_the_bots_shares_add_up_in_dou_dizhu():
    report = simulate("dou-dizhu", 12, bots=["greedy", "random", "random"], seed=1)
    ties = 1 - sum(rate.rate for rate in report.by_bot.values())
    assert 0 <= round(ties, 9) < 0.2
    assert report.per_seat["greedy"].rate > report.per_seat["random"].rate


def cheat(view):
    return "play AS" if view.move_number > 8 else first(view)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failing_game_reports_its_seed(jobs):
    with pytest.raises(SimulationError) as caught:
        simulate("mukava", 10, bots=cheat, seed=1, jobs=jobs)
    error = caught.value
    assert f"seed {error.seed} " in str(error)
    game = Game("mukava", seed=error.seed)
    for seat, move in error.moves:
        game.play(move, seat)
    assert str(game.why_not("play AS")) in str(error)


def test_progress_is_reported():
    done = []
    simulate("crazy-eights", 6, progress=done.append)
    assert done == sorted(set(done))
    assert done[-1] == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "number of games"),
        ({"jobs": 0}, "number of jobs"),
        ({"progress": True}, "must be a function"),
        ({"players": 1}, "2 to 11 players"),
        ({"bots": ["greedy"] * 5}, "1 to 4 bots"),
        ({"bots": [5]}, "5 is not a bot"),
        ({"bots": shedding.bots.Greedy}, "is not a bot"),
        ({"bots": lambda view: None, "jobs": 2}, "top level of a module"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(SheddingError, match=message):
        simulate("mukava", **{"games": 2} | arguments)


def test_a_large_seed_survives_javascript():
    text = json.dumps(simulate("crazy-eights", 1, seed=2**53 + 1).to_dict())
    assert json.loads(text)["seed"] == 2**53 + 1
    assert int(json.loads(text, parse_int=float)["seed_text"]) == 2**53 + 1


def test_losses_are_counted():
    report = simulate("shithead", 8, players=2, bots="greedy,random", seed=1)
    assert report.losses_by_bot["random"] == report.by_bot["greedy"]
    assert report.losses_by_seat == report.by_seat[::-1]
    assert "Losses" in str(report)


def test_scores_are_averaged():
    class Fined(shedding.Rule):
        @shedding.hookimpl
        def score(self, seat):
            return -2 * seat

    table = shedding.rules("crazy-eights", Fined(), without="penalties")
    report = simulate(table, 6, players=2, bots="greedy,random", seed=1)
    assert report.scores_by_seat == (0, -2)
    assert report.scores_by_bot == {"greedy": -1, "random": -1}
    assert simulate("mukava", 1).scores_by_seat == ()
