import json
import os
import subprocess
import sys

import pytest
from support import GAMES, cards, played
from support.terminal import terminal

SHEDDING = [sys.executable, "-m", "shedding"]


@pytest.mark.parametrize("variant", GAMES)
def test_demo_plays_a_whole_game(run, variant):
    status, out, err = run("demo", variant, "--seed", 1)
    assert (status, err) == (0, "")
    assert "won the game." in out
    assert run("demo", "--seed", 1, *variant.upper().split("-"))[1] == out


def test_demo_has_a_default_and_names_its_seed(run):
    out = run("demo", "--players", 3)[1]
    assert out.startswith("A game of mukava for 3 bots, seed ")
    assert run("demo", "--players", 3, "--seed", out.split()[8].rstrip("."))[1] == out


def test_rules_takes_changes(run):
    words = "rules mukava --with jokers,skip:rank=4 --without court-bar --set hand=5"
    out = run(*words.split())[1]
    assert all(text in out for text in ("Each 4 that", "two jokers", "5 in hand"))
    assert "court-bar" not in out


def test_replay(run, tmp_path):
    game, path = played("mukava", 12), tmp_path / "game.json"
    game.save(path)
    secret = cards(game, "hand", 1).split()[0]
    assert secret in run("replay", path, "--seat", 1)[1]
    assert secret not in run("replay", path)[1]
    path.write_text(game.to_json().replace('"0: ', '"1: ', 1))
    status, out, err = run("replay", path)
    assert (status, out) == (2, "")
    assert "add --stored" in err
    assert str(game) in run("replay", path, "--stored")[1]


def test_simulate(run):
    words = "simulate piina --games 6 --players 2 --bots greedy,random --seed 1"
    status, out, err = run(*words.split(), "--json")
    assert (status, err, json.loads(out)["games"]) == (0, "", 6)
    assert "Wins by bot" in run(*words.split())[1]


def test_simulate_shows_progress_on_a_terminal():
    assert "] 5/5" in terminal("simulate crazy-eights --games 5").read()


def test_check(run, install):
    assert run("check", "paskahousu", "--games", 1)[0] == 0
    source = (
        "import shedding\nclass Never(shedding.Rule):\n"
        "    @shedding.hookimpl\n    def veto_play(self): return 'No.'"
    )
    install("never", source, rules={"never": "Never"})
    status, out, _ = run("check", "shithead", "--with", "never")
    assert status == 1
    assert "seed: 0" in out
    assert "position: {" in out


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("dmo", "Did you mean demo?"),
        ("demo mukva", "Did you mean mukava?"),
        ("demo --sed 1", "Did you mean --seed"),
        ("demo --with jokes", "Did you mean jokers?"),
        ("demo --without cort-bar", "Did you mean court-bar?"),
        ("demo --set hand", "KEY=VALUE"),
        ("demo --set without=ten", "KEY=VALUE"),
        ("demo --set hand=x", "whole number"),
        ("demo --players 20", "2 to 11"),
        ("demo --players four", "invalid int value"),
        ("demo \x1b[2J", "\\x1b[2j"),
        ("demo china hand jokers", "'jokers' needs a flag"),
        ("list all", "one word too many"),
        ("rules", "required: VARIANT"),
        ("replay missing.json", "Cannot read missing.json"),
        ("simulate mukava --bots gredy", "Did you mean greedy?"),
        ("simulate mukava --games 0", "from 1"),
        ("check mukava --skip secret", "Did you mean secrets?"),
        ("play --seat 4", "from 0 to 3"),
        ("play --players 2 --bots random,random", "at most one bot"),
        ("play piina --resume x.json", "its own rules"),
    ],
)
def test_a_mistake_is_one_line_and_status_two(run, words, advice):
    status, out, err = run(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert advice in err


@pytest.mark.parametrize("command", ["demo", "list", "play", "--help"])
def test_a_closed_pipe_is_no_traceback(command, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*SHEDDING, command],
        stdin=subprocess.DEVNULL,
        stdout=writing,
        stderr=subprocess.PIPE,
        cwd=tmp_path,
    )
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_is_no_traceback(jobs):
    child = terminal(f"simulate mukava --games 900000 --jobs {jobs}")
    child.expect("/900,000")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert child.wait() == 130
