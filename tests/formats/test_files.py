import os
import stat
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import played

from shedding import Game, Match, SaveError

GAME = played("mukava", 5)
KILLED = """
import os, sys, shedding
os.fsync = lambda handle: os._exit(9)
shedding.Game("piina").save(sys.argv[1])
"""


def test_a_save_that_is_killed_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "game.json"
    GAME.save(path)
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == 9
    assert Game.load(path) == GAME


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


def test_a_file_is_written_whole_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    GAME.save(path)

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        played("piina", 5).save(path)
    assert (Game.load(path), list(tmp_path.iterdir())) == (GAME, [path])


def test_files_that_cannot_be_used(tmp_path):
    with pytest.raises(SaveError, match="Cannot read"):
        Game.load(tmp_path / "missing.json")
    with pytest.raises(SaveError, match="not an ordinary file"):
        GAME.save(tmp_path)
    with pytest.raises(SaveError, match=r"not its path. Use Match\.from_json"):
        Match.load(Match("mukava").to_json())


@pytest.fixture
def ordinary_users_folder():
    """A folder, in a process that is not root's, since root may write to any file."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        user = os.geteuid()
        os.seteuid(user or 65534)
        yield Path(folder)
        os.seteuid(user)


@pytest.mark.skipif(os.name != "posix", reason="It changes the process's user.")
def test_a_read_only_save_is_not_replaced(request):
    old, new = GAME.to_json() + "\n", played("piina", 5)
    path = request.getfixturevalue("ordinary_users_folder") / "game.json"
    GAME.save(path)
    path.chmod(0o444)
    with pytest.raises(SaveError, match=r"Cannot write .*game\.json: Permission"):
        new.save(path)
    assert (path.read_text(), list(path.parent.iterdir())) == (old, [path])


def test_a_file_keeps_its_mode_and_a_link_its_place(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.touch(0o640)
    link.symlink_to(path)
    GAME.save(link)
    assert (link.is_symlink(), stat.S_IMODE(path.stat().st_mode)) == (True, 0o640)
    assert Game.load(path) == GAME
