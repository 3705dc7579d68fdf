"""To check a file and to write it are one step, which a killed process cannot spoil."""

import os
import subprocess
import sys
from pathlib import Path

import filelock
import pytest

import trickrules as tr
from tests.cli.support import DUEL, START
from tests.support import python
from trickrules.cli import files

FILE = Path("g.json")
SCORE = "score pickle --names Ann,Bo"
COUNTER = """
import pathlib
from trickrules.cli.files import OwnFile
print(flush=True), input()
saves = 0
while saves < 20:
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
    assert (FILE.read_text(), [*Path().iterdir()]) == ("60", [FILE])


def test_a_lock_that_is_never_let_go_sends_the_game_to_a_new_file(run, monkeypatch):
    monkeypatch.setattr(files, "LONGEST_WAIT", 0)
    with filelock.FileLock("held/.trickrules.lock"):
        assert "g.json cannot be locked." in run(f"{DUEL} --save held/g.json")
    assert tr.load("trickrules-1.json") == START


def test_a_kill_during_the_first_save_leaves_nothing_in_the_way(run):
    python("-c", KILLED, f"{SCORE} --save g.json")
    assert sorted(path.suffix for path in Path().iterdir()) == [".lock", ".tmp"]
    assert "--resume g.json" in run(f"{DUEL} --save g.json")
    assert tr.load(FILE) == START


@pytest.mark.parametrize("command", [DUEL, SCORE])
def test_an_empty_file_cannot_be_resumed_but_can_be_saved_to(run, command):
    FILE.touch()
    resume = f"{command.split()[0]} --resume g.json"
    assert "g.json is empty" in run(resume, status=2)
    run(f"{command} --save g.json")
    assert "--resume g.json" in run(resume)
