"""The terminal game, through a real pseudo-terminal."""

import re
import signal
import sys

import pexpect
import pytest
from support import GAMES, cards
from support.terminal import terminal

import shedding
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


@pytest.mark.parametrize("variant", [*GAMES, "mukava --with jump-in --with jokers"])
def test_a_whole_game_on_hints_in_eighty_columns(sit, tmp_path, variant):
    child = sit(f"{variant} --seed 3 --seat 1")
    child.delaybeforesend = None
    while "won the game" not in (told := answer(child, answer(child, "hint")[11:])):
        assert "move " in told
        assert max(map(len, child.before.splitlines())) <= 80
    assert (child.wait(), list(tmp_path.iterdir())) == (0, [])


def test_it_shows_only_what_the_seat_may_see(sit):
    child, game = sit("--seed 3 --seat 2 --ascii"), Game("mukava", seed=3)
    shown = set(re.findall(r"\w+", child.before))
    assert set(cards(game, "hand", 2).split()) <= shown
    hidden = [cards(game, "stock"), cards(game, "hand", 3), cards(game, "down", 2)]
    assert not shown & set(" ".join(hidden).split())


def test_a_menu_loose_text_a_refusal_and_undo(sit):
    child = sit(game=sevens())
    assert re.findall(r"\d\) (\w+(?: 7)*)", child.before) == [
        "play 7",
        "play 7 7",
        "pickup",
    ]
    assert "J, Q, K and A may not go on a 3, 4, 5 or 6." in answer(child, "k")
    assert "The menu runs from 1 to 3." in answer(child, "0")
    assert "no move to undo" in answer(child, "undo")
    assert "You played the 7♣ and 7♥. Seat 1 played the 9♦." in answer(child, "7 7")
    assert "4♣ 7♣ 7♥ K♠" in answer(child, "undo")
    assert "You picked up" in answer(child, "3")
    assert "court-bar" in answer(child, "rules")
    assert "[bold]" in answer(child, "[bold]").partition(" ")[2]


def test_cutting_in_is_offered(sit):
    rules = shedding.rules("mukava", "jump-in")
    game = position(rules, "9S 4C", "KS KD QD", pile="9C 9D 9H", turn=1)
    assert "burned the pile" in answer(sit(game=game), "9")
    assert "Seat 1 played" in answer(sit(game=game), "")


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
def test_leaving_loses_no_game_and_overwrites_no_file(sit, tmp_path, leave):
    (tmp_path / SAVE).write_text("someone else's")
    child = sit("--seed 3 --seat 1")
    answer(child, "keep")
    leave(child)
    said = child.read()
    assert "Traceback" not in said
    assert (tmp_path / SAVE).read_text() == "someone else's"
    resumed = sit(re.search("shedding play (.*)", said)[1])
    assert "You took back 'keep'" in answer(resumed, "undo")


def test_save(sit, tmp_path):
    child = sit(game=sevens())
    (tmp_path / "taken").touch()
    assert "already exists" in answer(child, "save taken")
    assert "Cannot write" in answer(child, "save no/such/folder")
    assert "--resume 'My Game.json'" in answer(child, "save My Game.json")
    assert Game.load(tmp_path / "My Game.json") == sevens()


def test_colour_and_its_absence(sit):
    assert re.search(r"\x1b\[[\d;]*m", sit(NO_COLOR="").before)
    assert not re.search(r"\x1b\[[\d;]*m", sit().before)


def test_a_terminal_without_suit_symbols(sit):
    child = sit(game=sevens(), PYTHONIOENCODING="ascii")
    assert child.before.isascii()
    assert "4C 7C 7H KS" in child.before
    assert "\\" not in child.before


def test_without_rich_it_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "rich", None)
    status, _, err = run("play")
    assert (status, "pip install rich" in err) == (2, True)
