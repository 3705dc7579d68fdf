"""What `save` does to the file system."""

import os
import stat

import pytest

import trickrules as tr
from tests.support import python

GAME = tr.new_game("pickle", seed=1)


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "kept.json").write_text("precious")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only: .*kept.json"):
        tr.save(GAME, path)
    assert (path.read_text(), [*tmp_path.iterdir()]) == ("precious", [path])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a FIFO")
def test_a_fifo_is_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with pytest.raises(OSError, match="Not an ordinary file"):
        tr.save(GAME, path)
    assert path.is_fifo()


@pytest.mark.skipif(os.name != "posix", reason="only POSIX can sync a folder")
def test_the_file_is_synced_and_then_its_folder(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append(stat.S_ISDIR(os.fstat(fd).st_mode)))
    tr.save(GAME, tmp_path / "game.json")
    assert synced == [False, True]


def test_a_killed_save_leaves_the_old_file_whole(tmp_path):
    tr.save(GAME, path := tmp_path / "one.json")
    script = "import os, sys, trickrules as tr; os.fsync = lambda fd: os._exit(0)\n"
    python("-c", script + "tr.save(tr.new_game('hearts'), sys.argv[1])", path)
    assert tr.load(path) == GAME


def test_of_two_saves_at_once_the_last_to_finish_is_kept(tmp_path, monkeypatch):
    path, sync = tmp_path / "game.json", os.fsync

    def interrupt(fd):
        monkeypatch.setattr(os, "fsync", sync)
        tr.save(GAME, path)

    monkeypatch.setattr(os, "fsync", interrupt)
    tr.save(GAME.apply("pass"), path)
    assert (tr.load(path).step, [*tmp_path.iterdir()]) == (1, [path])


def test_a_rename_that_fails_names_the_file_and_leaves_no_draft(tmp_path, monkeypatch):
    """Windows fails so when the path is too long."""

    def fail(draft, target):
        raise FileNotFoundError(2, "The system cannot find the path", str(draft), None, str(target))

    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(FileNotFoundError, match="cannot find the path: '[^']*game.json'$"):
        tr.save(GAME, tmp_path / "game.json")
    assert [*tmp_path.iterdir()] == []
