"""Every command takes a variant or a rule that is not installed."""

import json
import shlex
import subprocess
import sys

import pytest

OURS = '''
import attrs
import shedding
from shedding_variants import PASKAHOUSU

@attrs.frozen
class Burner(shedding.Rule):
    """A run of {size} burns the pile."""
    size: int = 3

    @shedding.hookimpl
    def burns(self, run):
        return run >= self.size or None

VARIANT = PASKAHOUSU.derive("cottage", Burner())
QUICK = shedding.rules(VARIANT, size=2)
'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "ours.py").write_text(OURS)
    (tmp_path / "family").mkdir()
    (tmp_path / "family" / "games.py").write_text(OURS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for name in "ours", "family", "family.games", "games", "two":
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("./ours.py", 3),
        ("ours.py:QUICK", 2),
        ("family/games.py:VARIANT", 3),
        ("family.games:QUICK", 2),
        ("shithead --with ./ours.py", 3),
        ("shithead --with jokers,./ours.py:Burner --set size=5", 5),
        ("shithead --with family.games:Burner", 3),
    ],
)
def test_each_way_to_name_code(run, words, size):
    assert f"A run of {size} burns the pile." in run("rules", *words.split())[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("demo ./ours.py --seed 1", "A game of cottage"),
        ("list ./ours.py", "House rules for cottage."),
        ("check ./ours.py --games 1 --players 2", "cottage passes"),
        ("compare paskahousu ./ours.py --games 4 --seed 1", "cottage"),
    ],
)
def test_each_command(run, words, said):
    status, out, _ = run(*words.split())
    assert (status, said in out) == (0, True)


def test_workers_that_start_afresh_find_the_file(run):
    words = ["simulate", "family/games.py", "--games", "6", "--seed", "1", "--json"]
    code = (
        "import multiprocessing, sys, shedding._cli\n"
        "multiprocessing.set_start_method('spawn')\n"
        "sys.exit(shedding._cli.main())"
    )
    command = [sys.executable, "-c", code, *words, "--jobs", "2"]
    two = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    one = json.loads(run(*words)[1])
    assert (two["games"], two["by_seat"]) == (6, one["by_seat"])


@pytest.mark.parametrize("table", ["./ours.py:QUICK", "shithead --with ./ours.py"])
def test_a_save_opens_only_beside_its_code(run, play, table):
    hint = play(f"{table} --seed 1")[-1].partition("shedding play ")[2]
    assert shlex.split(hint) == ["--resume", "shedding-save.json", *table.split()[-2:]]
    assert "run of" in " ".join(play(hint, "rules")[1].split())
    assert run("replay", *hint.split()[1:])[0] == 0

    del sys.modules["ours"]
    status, _, err = run("replay", "shedding-save.json")
    assert (status, "./ours.py" in err, "ours" in sys.modules) == (2, True, False)


def test_a_rule_file_imports_nothing(run, folder):
    for text in 'variant = "./ours.py"', 'variant = "piina"\nwith = ["ours:Burner"]':
        (folder / "table.toml").write_text(text)
        assert run("rules", "table.toml")[0] == 2
    assert "ours" not in sys.modules


@pytest.mark.parametrize(
    ("source", "words", "advice"),
    [
        ("", "./none.py", "There is no file ./none.py."),
        ("", "./ours.py:SLOW", "has no variant SLOW. It has PASKAHOUSU, VARIANT and"),
        ("", "./ours.py jokers", "'jokers' needs a flag"),
        ("", "nowhere.games:OURS", "No module named 'nowhere'"),
        ("", "piina --with ./ours.py:Burnr", "Did you mean Burner?"),
        ("", "piina --with ./two.py", "defines no rule"),
        ("\n1 / 0", "./two.py", "ZeroDivisionError: division by zero (line 2)"),
        ("def (", "./two.py", "SyntaxError"),
        (
            "from shedding import Rule\nclass A(Rule): pass\nclass B(Rule): pass",
            "piina --with ./two.py",
            "Choose ./two.py:A or ./two.py:B.",
        ),
    ],
)
def test_a_mistake_names_its_cause(run, folder, source, words, advice):
    (folder / "two.py").write_text(source)
    status, out, err = run("demo", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert advice in err


def test_a_file_is_not_mistaken_for_a_module_of_its_name(run, folder):
    (folder / "random.py").write_text(OURS)
    assert "Another module has the name random" in run("demo", "./random.py")[2]
