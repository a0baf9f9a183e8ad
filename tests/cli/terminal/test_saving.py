import os
import tempfile
from types import SimpleNamespace

from support import played

from shedding import Game
from shedding._cli.terminal.saving import Saver


def test_a_game_is_rescued_from_a_folder_that_has_gone(tmp_path, monkeypatch):
    game, gone = played("mukava", 9), tmp_path / "gone"
    gone.mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert str(tmp_path) in Saver(game, []).rescue()
    assert Game.load(tmp_path / "shedding-save.json") == game


def test_a_history_that_was_skipped_is_not_written_over(play, tmp_path):
    game = played("mukava", 20)
    game.save("a.json")
    shown = play("--resume a.json --stored", "save a.json", "save", "quit")
    assert "a.json already exists" in shown[1]
    assert Game.load("a.json").history == game.history
    assert sorted(os.listdir(tmp_path)) == ["a.json", "shedding-save.json"]


def test_moves_that_another_terminal_saved_meanwhile_are_not_written_over(play):
    further = played("mukava", 30)

    def play_on_elsewhere(shown):
        further.save("game.json")
        return "quit"

    shown = play(played("mukava", 20), play_on_elsewhere)
    assert "--resume shedding-save.json" in shown[-1]
    assert Game.load("game.json") == further


def test_a_resumed_game_goes_back_to_its_file_under_any_name(play, tmp_path):
    play(Game("mukava", seed=3), "keep", f"save {tmp_path / 'game.json'}", "quit")
    assert os.listdir(tmp_path) == ["game.json"]
    assert Game.load("game.json").move_number >= 4


def test_the_hint_can_be_pasted_on_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saver = Saver(Game("mukava"), ["--names", "Aino,O'Neil"])
    with monkeypatch.context() as windows:
        windows.setattr("shedding._cli.output.sys", SimpleNamespace(platform="win32"))
        hint = saver.save("R&D game.json")
    assert hint.endswith("""play --resume "R&D game.json" --names "Aino,O'Neil\"""")
