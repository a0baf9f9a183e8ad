import tempfile

from support import played

from shedding import Game
from shedding._cli.terminal.saving import Saver


def test_a_game_is_rescued_from_a_folder_that_has_gone(tmp_path, monkeypatch):
    game, gone = played("mukava", 9), tmp_path / "gone"
    gone.mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert str(tmp_path) in Saver(None, "").rescue(game)
    assert Game.load(tmp_path / "shedding-save.json") == game
    monkeypatch.setattr(tempfile, "tempdir", str(gone))
    assert Game.from_json(Saver(None, "").rescue(game).partition(": ")[2]) == game
