"""A game is never lost, nor saved over anybody's file."""

import io
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import trickrules as tr
from tests.cli.support import DUEL, START, command, posix_only
from tests.support import play
from trickrules.cli import files, main


def test_a_game_is_never_saved_over_another_file_and_is_never_lost(run, tmp_path):
    for name in ("notes.txt", "trickrules-1.json"):
        (tmp_path / name).write_text("precious")
    assert "already exists" in run(f"{DUEL} --save notes.txt", status=2)
    assert run(DUEL, "save notes.txt", "save no/such/folder.json").count("Not saved") == 2
    assert tr.load("trickrules-2.json") == START
    run(f"{DUEL} --save no/such/folder.json")
    assert tr.load("trickrules-3.json") == START
    assert {(tmp_path / name).read_text() for name in ("notes.txt", "trickrules-1.json")} == {
        "precious"
    }


@posix_only
def test_ctrl_c_saves_and_leaves_without_a_traceback(tmp_path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        command(DUEL),
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        next(line for line in process.stdout if b"You may" in line)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert tr.load(tmp_path / "trickrules-1.json") == START


@pytest.mark.parametrize("flag", ["--seed 7 --players 2 --first-dealer 1 --save", "--resume"])
def test_two_terminals_with_one_file_both_keep_their_games(run, monkeypatch, flag):
    if flag == "--resume":
        tr.save(START, "g.json")
    theirs, typed = play(START, "bid 9 H"), iter(["bid 10 S", "quit"])

    def type_while_the_other_terminal_saves(prompt):
        tr.save(theirs, "g.json")
        return next(typed)

    monkeypatch.setattr("builtins.input", type_while_the_other_terminal_saves)
    assert "It goes on in trickrules-1.json." in run(f"play pickle {flag} g.json")
    assert tr.load("g.json") == theirs
    assert tr.load("trickrules-1.json") == play(START, "bid 10 S, pass")


def test_a_fault_in_the_rules_does_not_lose_the_game(run, monkeypatch):
    monkeypatch.setattr(tr.Table, "play_bot", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run(DUEL, "pass")
    assert tr.load("trickrules-1.json") == START.apply("pass")


@pytest.mark.parametrize("opening", ["replay", "play --resume"])
def test_a_record_over_4_mib_opens_and_the_limit_has_a_flag(run, opening):
    Path("g.json").write_text(tr.dumps(START) + " " * 2**22)
    refused = run(f"{opening} g.json --max-size 4", status=2)
    assert refused == "trickrules: g.json is over 4 MiB. Give a larger --max-size to open it.\n"
    assert "Deal 1: Seat 1 deals." in run(f"{opening} g.json")


@pytest.mark.parametrize(
    ("name", "posix", "windows"),
    [
        ("g.json", "g.json", "g.json"),
        (r"C:\games\g.json", r"'C:\games\g.json'", r"C:\games\g.json"),
        ("my game.json", "'my game.json'", '"my game.json"'),
        ("a&b.json", "'a&b.json'", '"a&b.json"'),
    ],
)
def test_a_name_is_quoted_for_the_systems_shell(name, posix, windows):
    assert (files.quoted(name, "linux"), files.quoted(name, "win32")) == (posix, windows)


@posix_only
@pytest.mark.parametrize("name", ["Ann's game.json", "-g.json"])
def test_the_resume_command_can_be_pasted(run, monkeypatch, name):
    _, *words = shlex.split(run(DUEL, f"save {name}").splitlines()[-1])
    monkeypatch.setattr(sys, "stdin", io.StringIO("10s\n"))
    assert main(words) == 0
    assert tr.load(name) == play(START, "bid 10 S, pass")
