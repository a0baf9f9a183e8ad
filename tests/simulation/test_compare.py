import itertools
import json
import statistics

import pytest

from shedding import SheddingError, compare, rules, simulate

LONGER = "crazy-eights +deal:hand=9"
ARGUMENTS = {"players": 2, "bots": "greedy,random", "seed": 1, "max_moves": 60}


def test_each_side_is_its_own_simulation_however_the_work_is_split():
    found = compare("crazy-eights", LONGER, 21, **ARGUMENTS)
    a, b = (simulate(table, 21, **ARGUMENTS) for table in ("crazy-eights", LONGER))
    assert (found.a, found.b) == (a, b)
    assert (found.length.a, found.length.b) == (a.mean_length, b.mean_length)
    assert found.unfinished.b == b.unfinished / 21 > 0
    assert found.starter_edge.a == pytest.approx(a.from_starter[0].rate - 0.5)
    assert found == compare("crazy-eights", LONGER, 21, jobs=2, **ARGUMENTS)
    assert json.loads(json.dumps(found.to_dict())) == found.to_dict()


def test_a_table_does_not_differ_from_itself():
    found = compare("crazy-eights", "crazy-eights", 10, seed=1)
    assert (found.length.low, found.length.high) == pytest.approx((0, 0), abs=1e-4)
    assert found.unfinished.low < found.unfinished.change == 0 < found.unfinished.high


def test_the_interval_is_that_of_the_paired_t_test():
    # A run of n games begins with the run of n - 1, which gives each game's length.
    runs = [compare("crazy-eights", LONGER, n, seed=1) for n in range(1, 9)]
    a, b = (
        [after - before for before, after in itertools.pairwise([0, *totals])]
        for totals in (
            [run.a.mean_length * run.a.games for run in runs],
            [run.b.mean_length * run.b.games for run in runs],
        )
    )
    changes = [y - x for x, y in zip(a, b, strict=True)]
    mean, reach = statistics.mean(changes), 2.365 * statistics.stdev(changes) / 8**0.5
    found = runs[-1].length
    assert found.change == pytest.approx(mean)
    assert found.high - mean == pytest.approx(reach, 0.01) == mean - found.low


def test_with_no_finished_game_there_is_no_length():
    found = compare("mukava", "piina", 3, max_moves=2)
    assert (found.length, found.starter_edge, found.unfinished.a) == (None, None, 1)
    assert "too few games" in str(found)


def test_the_players_suit_both_tables():
    assert compare("mukava", rules("mukava", most=3), 1).a.players == 3
    with pytest.raises(SheddingError, match="no number of players in common"):
        compare("president", rules("mukava", most=3), 1)


def test_a_table_may_be_a_file(run, tmp_path):
    path = tmp_path / "longer.toml"
    path.write_text(rules(LONGER).to_toml())
    _, out, _ = run("compare", "crazy-eights", path, "--games=4", "--seed=1", "--json")
    assert json.loads(out) == compare("crazy-eights", path, 4, seed=1).to_dict()
    assert json.loads(out)["b"]["rules"] == LONGER
