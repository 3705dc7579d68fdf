"""To check a file and to write it are one step, which a killed process cannot spoil."""

import errno
import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import trickrules as tr
from tests.cli.support import DUEL, START, posix_only
from tests.support import python
from trickrules.cli import locks
from trickrules.cli.files import OwnFile

FILE = Path("g.json")
SCORE = "score pickle --names Ann,Bo"
COUNTER = """
import pathlib
from trickrules.cli.files import OwnFile
print(flush=True), input()
saves = 0
while saves < 30:
    file = OwnFile(pathlib.Path("g.json"))
    try:
        file.write(b"%d" % (int(file.read()) + 1))
        saves += 1
    except (FileExistsError, PermissionError):  # Windows cannot replace a file that is being read.
        pass
"""
KILLED = """
import io, os, sys
from trickrules.cli import main
os.fsync, sys.stdin = lambda fd: os._exit(0), io.StringIO()
main(sys.argv[1].split())
"""


def test_no_save_is_lost_when_processes_save_one_file_at_once():
    FILE.write_text("0")
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    counters = [subprocess.Popen([sys.executable, "-c", COUNTER], **pipes) for _ in range(3)]
    for each in counters:
        each.stdout.readline()
    for each in counters:
        os.write(each.stdin.fileno(), b"\n")
    for each in counters:
        each.communicate()
    assert (FILE.read_text(), [*Path().iterdir()]) == ("90", [FILE])


@pytest.mark.parametrize("is_first_save", [True, False])
def test_a_save_waits_for_another_and_then_finds_its_work(monkeypatch, is_first_save):
    ours, other = OwnFile(FILE), locks.locked(FILE)
    if not is_first_save:
        ours.write(b"old")

    def let_the_other_finish(seconds):
        FILE.write_text("theirs")
        other.__exit__(None, None, None)

    other.__enter__()
    monkeypatch.setattr(locks.time, "sleep", let_the_other_finish)
    with pytest.raises(FileExistsError):
        ours.write(b"ours")
    assert FILE.read_text() == "theirs"


def test_a_lock_that_is_never_let_go_sends_the_game_to_a_new_file(run, monkeypatch):
    monkeypatch.setattr(locks, "TRIES", 2)
    with locks.locked(FILE):
        assert "g.json cannot be locked." in run(f"{DUEL} --save g.json")
    assert tr.load("trickrules-1.json") == START


@pytest.mark.parametrize("command", [DUEL, SCORE])
def test_a_kill_during_the_first_save_leaves_nothing_in_the_way(run, command):
    python("-c", KILLED, f"{command} --save g.json")
    assert sorted(path.suffix for path in Path().iterdir()) == [".lock", ".tmp"]
    assert "--resume g.json" in run(f"{command} --save g.json")
    assert [*Path().iterdir()] == [FILE]


@pytest.mark.parametrize("command", [DUEL, SCORE])
def test_an_empty_file_cannot_be_resumed_but_can_be_saved_to(run, command):
    FILE.touch()
    resume = f"{command.split()[0]} --resume g.json"
    assert "g.json is empty" in run(resume, status=2)
    run(f"{command} --save g.json")
    assert "--resume g.json" in run(resume)


def test_a_disk_that_cannot_lock_can_still_be_saved_to(monkeypatch):
    def refuse(file):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(locks, "_lock", refuse)
    OwnFile(FILE).write(b"saved")
    assert (FILE.read_text(), [*Path().iterdir()]) == ("saved", [FILE])


@posix_only
def test_the_lock_of_windows_keeps_a_second_holder_out(monkeypatch):
    """A stand-in for `msvcrt` refuses as that is documented to. On Windows, the tests above do."""
    import fcntl

    def locking(descriptor, mode, length):
        try:
            fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise PermissionError(errno.EACCES, "Permission denied") from None

    msvcrt = SimpleNamespace(locking=locking, LK_NBLCK=fcntl.LOCK_EX, LK_UNLCK=fcntl.LOCK_UN)
    monkeypatch.setattr(locks.time, "sleep", lambda seconds: None)
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "msvcrt", msvcrt)
        windows.setattr(sys, "platform", "win32")
        locked = runpy.run_path(locks.__file__)["locked"]
    with locked(FILE), pytest.raises(TimeoutError), locked(FILE):
        pytest.fail("Both hold the lock.")
    with locked(FILE):
        assert len([*Path().iterdir()]) == 1
    assert [*Path().iterdir()] == []
