"""The terminal game, through a real pseudo-terminal."""

import re
import signal
import sys

import pexpect
import pytest
from support import cards
from support.terminal import terminal

from shedding import Game
from shedding.testing import position

PROMPT = r"(?m)^(\x1b\[\?\d+h)*> $"
SAVE = "shedding-save.json"


def answer(child, line):
    """Type a line, and return what follows up to the next prompt, unwrapped."""
    child.sendline(line)
    child.expect([PROMPT, pexpect.EOF])
    return " ".join(child.before.split())


@pytest.fixture
def sit(tmp_path):
    def sit(words="--seed 3", game=None, **environment):
        if game:
            game.save(tmp_path / "game.json")
            words += " --resume game.json"
        child = terminal(f"play {words}", tmp_path, **{"NO_COLOR": "1"} | environment)
        child.expect(PROMPT)
        return child

    return sit


def sevens():
    return position("mukava", "4C 7C 7H KS", "9D QD", pile="5H")


def test_it_shows_only_what_the_seat_may_see(play):
    first, game = play("--seed 3 --seat 2 --ascii")[0], Game("mukava", seed=3)
    # The first two lines only say what can be typed.
    shown = set(re.findall(r"\w+", first.split("\n", 2)[2]))
    assert set(cards(game, "hand", 2).split()) <= shown
    hidden = [cards(game, "stock"), cards(game, "hand", 3), cards(game, "down", 2)]
    assert not shown & set(" ".join(hidden).split())


@pytest.mark.parametrize(
    "leave",
    [
        lambda child: child.sendintr(),
        lambda child: child.sendeof(),
        lambda child: child.sendline("quit"),
        lambda child: child.kill(signal.SIGHUP),
        lambda child: child.kill(signal.SIGTERM),
    ],
)
def test_leaving_loses_no_game_and_overwrites_no_file(sit, play, tmp_path, leave):
    (tmp_path / SAVE).write_text("someone else's")
    child = sit("--seed 3 --seat 1")
    answer(child, "keep")
    leave(child)
    said = child.read()
    assert "Traceback" not in said
    assert (tmp_path / SAVE).read_text() == "someone else's"
    flags = re.search("shedding play (.*)", said)[1]
    assert "You took back 'keep'" in play(flags, "undo")[1]


def test_colour_and_its_absence(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    assert "\x1b[1;32mgreen 6" in play("uno --seed 1")[0]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in play("uno --seed 1")[0]


def test_a_terminal_without_suit_symbols(sit):
    child = sit(game=sevens(), PYTHONIOENCODING="ascii")
    assert child.before.isascii()
    assert "4C 7C 7H KS" in child.before
    assert "\\" not in child.before


def test_without_rich_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "rich", None)
    status, _, err = run("play")
    assert (status, "pip install rich" in err) == (2, True)
