"""A game is never lost, nor saved over anybody's file."""

import io
import os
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


@pytest.fixture
def typing(monkeypatch):
    """Type these lines, and call these functions, at one prompt after another."""

    def typing(*script):
        rest = iter(script)

        def answer(prompt):
            while callable(step := next(rest)):
                step()
            return step

        monkeypatch.setattr("builtins.input", answer)

    return typing


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGHUP", 129), ("SIGTERM", 143)])
@pytest.mark.parametrize("words", [DUEL, "score pickle --names Ann,Bo"])
def test_a_signal_leaves_as_ctrl_c_does(run, typing, words, name, status):
    number = getattr(signal, name)
    before = signal.signal(number, signal.SIG_DFL)
    try:
        typing(lambda: signal.raise_signal(number))
        resume = run(words, status=status).splitlines()[-1]
        assert signal.getsignal(number) is signal.SIG_DFL
    finally:
        signal.signal(number, before)
    typing("quit")
    assert "Deal 1" in run(resume.removeprefix("trickrules "))


@posix_only
def test_ctrl_c_saves_and_leaves_without_a_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        command(DUEL), preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        next(line for line in process.stdout if b"You may" in line)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert tr.load("trickrules-1.json") == START


@posix_only
@pytest.mark.parametrize("people", ["0", "none"])
def test_a_closed_window_loses_nothing(people):
    ours, theirs = os.openpty()

    def take_the_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        os.login_tty(theirs)

    words = command(f"{DUEL} --target 1000000 --people {people}")
    with subprocess.Popen(words, preexec_fn=take_the_terminal) as process:
        os.close(theirs)
        with os.fdopen(ours, "rb", buffering=0) as window:
            next(line for line in window if b"deals" in line)
        process.wait(30)
    assert tr.load("trickrules-1.json").history()[0].state.hands == START.state.hands


def test_a_match_is_on_disk_after_every_move_so_that_any_death_loses_nothing(run, typing):
    on_disk = []
    typing("bid 10 S", lambda: on_disk.append(tr.load("trickrules-1.json")), "save g.json", "quit")
    run(DUEL)
    assert on_disk == [play(START, "bid 10 S, pass")] == [tr.load("g.json")]
    assert [*Path().iterdir()] == [Path("g.json")]


def test_a_finished_match_keeps_a_file_only_if_one_was_asked_for(run):
    solo = "play highlow-cross --players 1 --rounds 2"
    run(solo, "1", "2")
    assert [*Path().iterdir()] == []
    run(solo, "1", "save", "2")
    assert tr.load("trickrules-1.json").is_over


def test_a_match_among_bots_is_written_after_every_move(run, monkeypatch):
    steps = []

    def bot(view, rng):
        steps.append(tr.load("g.json").step if view.step else 0)
        return "pile 1"

    monkeypatch.setattr("trickrules.cli.play.random_bot", bot)
    run("play highlow-cross --rounds 4 --people none --bot random --save g.json")
    assert steps == [0, 1, 2, 3]


def test_where_nothing_can_be_saved_that_is_said_once_and_the_game_is_printed(run, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    out = run(DUEL, "bid 10 S", status=1)
    assert out.count("Not saved") == 1
    assert tr.loads(out[out.index("{") :]) == play(START, "bid 10 S, pass")


@pytest.mark.parametrize("flag", ["--seed 7 --players 2 --first-dealer 1 --save", "--resume"])
def test_two_terminals_with_one_file_both_keep_their_games(run, typing, flag):
    if flag == "--resume":
        tr.save(START, "g.json")
    theirs = play(START, "bid 9 H")
    typing(lambda: tr.save(theirs, "g.json"), "bid 10 S", "quit")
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
