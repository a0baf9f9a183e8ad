import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from support import played

from shedding import Game

GAME = played("mukava", 5)
KILLED = """
import os, sys, shedding
os.fsync = lambda handle: os._exit(9)
shedding.Game("piina").save(sys.argv[1])
"""


def test_the_next_save_clears_up_after_a_killed_one(tmp_path):
    path, other = tmp_path / "game.json", tmp_path / "download.part"
    other.touch()
    GAME.save(path)
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == 9
    assert Game.load(path) == GAME
    assert set(tmp_path.iterdir()) > {path, other}
    GAME.save(path)
    assert set(tmp_path.iterdir()) == {path, other}


def test_the_file_is_synced_and_then_its_folder(tmp_path, monkeypatch):
    path, synced = tmp_path / "game.json", []

    def fsync(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    GAME.save(path)
    assert synced == [(False, False), (True, True)]


def test_saves_of_one_file_at_once_all_succeed(tmp_path):
    path = tmp_path / ("long" * 60)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(GAME.save, [path] * 40))
    assert (Game.load(path), list(tmp_path.iterdir())) == (GAME, [path])
