"""A save opens after any number of later corrections to a plugin."""

import json

import attrs
import pytest
from support import cards

from shedding import (
    Game,
    Match,
    Rank,
    ReplayError,
    Rule,
    RulesError,
    SaveError,
    hookimpl,
    rules,
)
from shedding.testing import after, position


def release(name, *history):
    """Make a rule that burns on the last of some ranks, and once did on the others."""
    *earlier, burning = history
    before = release(name, *earlier) if earlier else None

    class Burning(Rule):
        @hookimpl
        def burns(self, rank):
            return rank == Rank(burning) or None

        def formerly(self):
            return before or self

    Burning.name = name
    return Burning()


def table(*plugins):
    hands = "4C 5C 6C 7C 8C 9C", "4D 5D 6D 7D 8D 9D"
    return position(rules("mukava", *plugins), *hands, pile="3S")


def upgraded(game, *plugins):
    return Game.from_json(game.to_json(), plugins)


def as_format_1(game):
    save = json.loads(game.to_json())
    del save["rulings"]
    return json.dumps(save | {"version": 1})


def stretches(game):
    """Return each stretch's number of moves, and the corrections to plugins in it."""
    return [
        (s["moves"], [name for name in s["corrections"] if "shedding" not in name])
        for s in json.loads(game.to_json())["rulings"]
    ]


def test_each_move_keeps_the_ruling_that_it_was_made_under():
    game = after(table(release("bomb", "4")), "play 4C")
    game = after(upgraded(game, release("bomb", "4", "5")), "play 5C")
    game = after(upgraded(game, release("bomb", "4", "5", "6")), "play 6C")
    game = upgraded(game, release("bomb", "4", "5", "6", "K", "7"))
    assert cards(game, "discard") == "3S 4C 5C 6C"
    assert stretches(game) == [
        (1, []),
        (1, ["rule bomb 1"]),
        (1, ["rule bomb 1", "rule bomb 2"]),
    ]
    assert cards(after(game, "play 7C"), "pile") == ""

    game.undo()
    game.undo()
    assert (cards(game, "discard"), stretches(game)) == ("3S 4C", [(1, [])])
    assert cards(after(game, "play 5C"), "pile") == "5C"


@pytest.mark.parametrize("written", [Game.to_json, as_format_1])
def test_one_rule_is_taken_back_and_another_is_not(written):
    steady = release("other", "9", "5")
    game = after(table(release("bomb", "4"), steady), "play 4C", "play 5C")
    loaded = Game.from_json(written(game), [release("bomb", "4", "6", "7"), steady])
    assert loaded.position() == game.position()
    assert stretches(loaded) == [(2, ["rule other 1"])]


def test_a_match_deals_on_under_the_corrected_rule():
    match = Match(rules("mukava", release("bomb", "4")), 2, seed=1)
    match.game.resign(0)
    corrected = release("bomb", "4", "5")
    loaded = Match.from_json(match.to_json(), corrected)
    assert loaded.results == match.results
    assert loaded.deal().rules.rules[-1] == corrected
    assert Match.from_json(loaded.to_json(), corrected) == loaded


def test_a_save_from_a_newer_plugin_asks_for_an_upgrade():
    game = after(table(release("bomb", "5", "4")), "play 4C")
    with pytest.raises(ReplayError, match=r"not installed here: 'rule bomb 1'\. Upgr"):
        upgraded(game, release("bomb", "5"))


def test_a_newer_correction_that_changed_no_move_does_not_matter():
    game = after(table(release("bomb", "5", "6")), "play 4C")
    assert upgraded(game, release("bomb", "5")).position() == game.position()


def test_the_result_of_a_game_under_todays_rulings_is_checked():
    save = json.loads(after(position("mukava", "4C", "5C"), "play 4C").to_json())
    save["position"]["result"] |= {"winner": 1, "loser": 0, "order": [1, 0]}
    with pytest.raises(ReplayError, match=r"position\.result"):
        Game.from_json(json.dumps(save))


@attrs.frozen
class Faulty(Rule):
    fault: str
    age: int = 0

    @hookimpl
    def burns(self):
        return None

    def formerly(self):
        return {"nothing": None, "endless": Faulty(self.fault, self.age + 1)}[
            self.fault
        ]


@pytest.mark.parametrize(
    ("fault", "message"),
    [("nothing", "not a rule"), ("endless", "more than 100"), ("other", "KeyError")],
)
def test_a_faulty_formerly_is_named(fault, message):
    with pytest.raises(RulesError, match=rf"Rule faulty: its formerly\(\).*{message}"):
        table(Faulty(fault)).to_json()


@pytest.fixture
def install_old_rulings(tmp_path, monkeypatch):
    def install(name, source):
        info = tmp_path / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        entry_point = f"[shedding.old_rulings]\n{name} = {name}:OLD_RULINGS"
        (info / "entry_points.txt").write_text(entry_point)
        (tmp_path / f"{name}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)

    return install


def test_a_package_can_undo_a_change_to_its_list_of_rules(install_old_rulings):
    plain = rules("mukava").variant
    old = after(position(plain.derive("ours"), "4C 5C", "6C"), "play 4C").to_json()
    ours = plain.derive("ours", release("bomb", "4"))
    with pytest.raises(ReplayError):
        Game.from_json(old, ours)

    source = "OLD_RULINGS = {'1.1': lambda rules, added: rules[:-1]}"
    install_old_rulings("our_games", source)
    game = Game.from_json(old, ours)
    assert cards(game, "pile") == "4C"
    game.undo()
    game.play("play 4C")
    assert cards(upgraded(game, ours), "pile") == ""
    assert stretches(game) == [(0, []), (1, ["our_games 1.1"])]


def test_a_package_whose_undoing_fails_is_named(install_old_rulings):
    old = table().to_json()
    install_old_rulings("failing", "OLD_RULINGS = {'2': lambda rules, added: 1 / 0}")
    with pytest.raises(SaveError, match="correction failing 2 raised ZeroDivision"):
        Game.from_json(old)


def test_a_broken_package_does_not_stop_a_save(install_old_rulings):
    game = table()
    install_old_rulings("unloadable", "import nothing_of_the_kind")
    with pytest.warns(RuntimeWarning, match="old rulings of unloadable"):
        assert upgraded(game) == game
