"""No line of the terminal game falls back to English."""

import functools
import re
from pathlib import Path

import pytest
from babel.messages import pofile
from support import GAMES

import shedding
import shedding_variants
from shedding.testing import after, position

FINNISH = "--language", "fi"


def words(text):
    return set(re.findall(r"[^\W\d]{3,}", re.sub(r"\{[\w:]*", " ", text).lower()))


@functools.cache
def english():
    """Give the words that the catalogues have in English, and never in Finnish."""
    sources, translations = set(), set()
    for package in shedding, shedding_variants:
        for path in Path(package.__file__).parent.glob("**/fi/*/*.po"):
            with path.open("rb") as file:
                for message in filter(lambda m: m.id, pofile.read_po(file)):
                    sources |= words(message.id)
                    translations |= words(message.string)
    return sources - translations | {"play", "pickup"}


def assert_finnish(text, variant):
    # A game's name, and the command that resumes it, are not translated.
    text = re.sub(
        "shedding play .*", "", re.sub(f"(?i){variant.replace('-', '.')}", "", text)
    )
    assert words(text) & english() == set()


@pytest.mark.parametrize("variant", GAMES)
def test_a_game_on_hints(play, variant):
    lines = iter(["ohje", "pöytä", "lisää", "hölynpöly", "peru", *["vihje"] * 12])

    def answer(shown):
        hint = re.match("Vihje: (.*)", " ".join(shown.split()))
        return hint[1] if hint else next(lines, "lopeta")

    shown = play(f"{variant} --seed 4 --hands 2", answer, flags=FINNISH)
    assert "Vihje: " in "".join(shown)
    assert_finnish("".join(shown), variant)


@pytest.mark.parametrize("variant", ["uno", "durak", "dou-dizhu"])
def test_a_demo(run, variant):
    out = run("demo", variant, "--seed", 1, "--hands", 1, *FINNISH)[1]
    assert "Tilanne 1 jaon jälkeen" in out
    # A picture of the table has the cards in their notation, as a save does.
    assert_finnish(re.sub(r"\w+:[\w-]+", "", out), variant)


def test_a_refusal_quotes_moves_as_they_are_typed(play):
    game = after(position("crazy-eights", "5C 8C", "3C", pile="5H"), "play 8C")
    assert "'maa risti|ruutu|hertta|pata'" in play(game, "vedä", flags=FINNISH)[1]


def test_the_menu_the_sheet_and_the_help_have_one_set_of_words(play):
    menu, sheet, help, *_ = play("mukava --seed 1", "säännöt", "ohje", flags=FINNISH)
    assert ") pidä" in menu
    for text in sheet, help:
        assert {"pidä", "nosta", "pöytään"} <= set(re.findall(r"(?m)^  (\w+)", text))
    assert not re.search(r"(?m)^  (keep|flip|draw)\b", sheet)
