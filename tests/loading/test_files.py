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


def test_the_draft_of_a_killed_save_goes_with_the_next_save_or_once_it_is_old(tmp_path):
    script = "import os, sys, trickrules as tr; os.fsync = lambda fd: os._exit(0)\n"
    python("-c", script + "tr.save(tr.new_game('pickle'), sys.argv[1])", tmp_path / "one.json")
    [draft] = tmp_path.iterdir()
    draft.with_name(".trickrules-of-another-file.tmp").touch()
    tr.save(GAME, tmp_path / "one.json")
    [other] = tmp_path.glob(".*")
    os.utime(other, (0, 0))
    tr.save(GAME, tmp_path / "one.json")
    assert [path.name for path in tmp_path.iterdir()] == ["one.json"]


def test_a_save_whose_draft_another_save_removes_begins_again(tmp_path, monkeypatch):
    path, sync = tmp_path / "game.json", os.fsync

    def interrupt(fd):
        monkeypatch.setattr(os, "fsync", sync)
        tr.save(GAME, path)

    monkeypatch.setattr(os, "fsync", interrupt)
    tr.save(GAME.apply("pass"), path)
    assert (tr.load(path).step, [*tmp_path.iterdir()]) == (1, [path])


def test_a_rename_that_cannot_find_its_target_is_not_tried_again(tmp_path, monkeypatch):
    """Windows fails so when the path is too long."""
    tries = []

    def fail(draft, target):
        tries.append(target)
        raise FileNotFoundError(2, "The system cannot find the path", str(draft), None, str(target))

    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(FileNotFoundError, match="cannot find the path: '[^']*game.json'$"):
        tr.save(GAME, tmp_path / "game.json")
    assert (len(tries), [*tmp_path.iterdir()]) == (1, [])


@pytest.mark.skipif(os.name != "posix", reason="only POSIX can remove a file that is open")
def test_a_save_whose_every_draft_is_removed_gives_up(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda fd: next(tmp_path.iterdir()).unlink())
    with pytest.raises(FileNotFoundError, match="keeps removing its draft: .*game.json"):
        tr.save(GAME, tmp_path / "game.json")
