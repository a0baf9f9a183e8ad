import pickle
import subprocess
import sys

import pytest
from support import ROOT

import shedding
from shedding import Game, Message, Refusal, SheddingError, say, translate
from shedding._model import messages as catalogues
from shedding.events import tell
from shedding.testing import position

PLUGIN = '''
from shedding import Message, MoveKind, Rule, hookimpl

class Hush(Rule):
    """Nobody may speak."""

    @hookimpl
    def move_kinds(self):
        text = "Knock on the table."
        return [MoveKind("knock", text)]

    @hookimpl
    def veto_play(self, count):
        template = "Not {n:cards}."
        return Message("loud", template, n=count) if count > 2 else "Too loud."
'''


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """The folder of an installed package that names itself as a locale."""
    package, info = tmp_path / "hush", tmp_path / "hush-1.0.dist-info"
    package.mkdir()
    info.mkdir()
    (package / "__init__.py").write_text(PLUGIN)
    (info / "METADATA").write_text("Name: hush\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[shedding.locales]\na = hush\nb = no.such")
    monkeypatch.syspath_prepend(tmp_path)
    yield package
    sys.modules.pop("hush", None)
    forget_the_catalogues()


def forget_the_catalogues():
    catalogues._catalogue_files.cache_clear()
    catalogues._read_catalogue.cache_clear()


def translated(plugin, language, english, words):
    """Start a catalogue, and put one translation in its source."""
    translate.main([str(plugin), "--add", language])
    source = plugin / f"locale/{language}/LC_MESSAGES/shedding.po"
    entry = f'"{english}"\nmsgstr "'
    source.write_text(source.read_text().replace(entry, entry + words))
    forget_the_catalogues()


def test_the_catalogues_are_complete_and_compiled(capsys):
    folders = [str(path.parent) for path in ROOT.glob("src/**/locale")]
    assert len(folders) == 3
    assert translate.main([*folders, "--check"]) == 0, capsys.readouterr().out


def test_the_command_finds_every_kind_of_text(plugin, capsys):
    translate.main([str(plugin), "--add", "fi"])
    found = {line.split(": ")[-1] for line in capsys.readouterr().out.splitlines()}
    texts = "Nobody may speak.", "Knock on the table.", "Not {n:cards}.", "Too loud."
    assert found == set(texts)


def test_a_stale_catalogue_and_a_wrong_parameter_are_found(plugin, capsys):
    translated(plugin, "fi", "Not {n:cards}.", "Ei {m}.")
    assert translate.main([str(plugin), "--check"]) == 1
    said = capsys.readouterr().out
    assert "shedding.mo: stale" in said
    assert "no parameter m in" in said


@pytest.mark.parametrize("language", ["fi", "sv"])
def test_a_plugin_brings_words_and_the_rest_stays_english(plugin, language):
    translated(plugin, language, "Not {n:cards}.", "{n|En|# kort}!")
    translate.main([str(plugin)])
    assert language in shedding.languages()
    assert say(Message("loud", "Not {n:cards}.", n=3), language=language) == "3 kort!"
    assert say("Too loud.", language=language) == "Too loud."


def test_a_damaged_catalogue_loses_only_its_own_words(plugin):
    translated(plugin, "fi", "Too loud.", "Hys.")
    next(plugin.rglob("*.mo")).write_bytes(b"\xde\x12\x04\x95\0")
    assert say("The game is over.", language="fi") == "Peli on päättynyt."


def test_english_loads_no_catalogue():
    code = (
        "import shedding; view = shedding.Game('uno').view(0)\n"
        "view.svg(), view.event_dicts(), view.rules.sheet()\n"
        "assert shedding._model.messages._catalogue_files.cache_info().misses == 0"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("language", ["xx", "../fi", "", None, ["fi"]])
def test_an_unknown_language_is_refused_everywhere(language):
    view = Game("mukava").view(0)
    for write in view.text, view.svg, view.to_dict, view.event_dicts, view.rules.sheet:
        with pytest.raises(SheddingError, match="Unknown language"):
            write(language=language)


@pytest.mark.parametrize("names", ["Aino", 5, None])
def test_names_come_in_a_list_or_by_seat(names):
    with pytest.raises(SheddingError, match="Give names"):
        tell([], names)


@pytest.mark.parametrize(
    ("names", "english", "finnish"),
    [
        ((), "Seat 1 and seat 1.", "Pelaaja 1 and pelaaja 1."),
        ({1: "You"}, "You and you.", "Sinä and sinä."),
        (["", "de Vries"], "de Vries and de Vries.", "de Vries and de Vries."),
        (["", "{s} #"], "{s} # and {s} #.", "{s} # and {s} #."),
    ],
)
def test_a_seat_is_named_with_the_right_capitals(names, english, finnish):
    message = Message("both", "{s:Seat} and {s:seat}.", s=1)
    assert say(message, names=names) == english
    assert say(message, names=names, language="fi") == finnish


def test_finnish_speaks_to_you_and_does_not_inflect_a_name():
    place = shedding.Place
    gift = [shedding.events.Transferred(0, (None,), place("hand", 0), place("hand", 1))]
    told = [
        tell(gift, names, language="fi") for names in (["You", "Eero"], ["A", "Sinä"])
    ]
    assert told == [
        ["Sinä annoit kortin pelaajalle Eero."],
        ["A antoi kortin sinulle."],
    ]


def test_a_veto_stays_text():
    refusal = Refusal("odd", "\x1b[2J{seat:seat} {?a|b}")
    assert shedding.say(refusal.message, language="fi") == "\\x1b[2J{seat:seat} {?a|b}"
    assert refusal.to_dict()["message"] == shedding.say(refusal.message)


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("", "not-a-move"),
        ("play 1X", "not-a-card"),
        ("play", "no-cards"),
        ("dance", "unknown-move"),
        ("suit purple", "unknown-choice"),
        ("resign", "resign-apart"),
        ("play " * 9999, "too-long"),
    ],
    ids=lambda value: value[:14],
)
def test_unreadable_text_says_how(text, id):
    data = position("crazy-eights", "4C", "5S").why_not(text).to_dict()
    assert (data["code"], data["id"]) == ("unreadable", id)


def test_a_refusal_can_be_translated_in_another_process():
    refusal = position("mukava", "4C", "5S").why_not("play 4C", seat=7)
    assert refusal.params == {"last": 1, "seat": "7"}
    assert (
        pickle.loads(pickle.dumps(refusal))
        .to_dict(language="fi")["message"]
        .startswith("Pelaajan")
    )
