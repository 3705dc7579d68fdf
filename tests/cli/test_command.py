"""The command line, and consoles as they come."""

import io
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import PackageNotFoundError

import pytest

import trickrules as tr
from tests.cli.support import DUEL, START, command, posix_only, rows
from tests.support import ROOT, python
from trickrules.cli import commands, main
from trickrules.cli.screen import STAND_INS


def test_games_lists_every_game_with_its_options(run):
    out = run("games")
    assert re.findall(r"(?m)^\S+", out) == list(tr.available_games())
    assert re.search(r"--target +300 +the score that ends the match", out)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play pikle", "There is no game 'pikle'"),
        ("play pickle --players four", "players must be a whole number from 2 to 5, not 'four'"),
        ("play pickle --people 4", "--people takes seats from 0 to 3"),
        ("play pickle --names Ann,Bo", "--names takes one name a person (1) or a seat (4), not 2"),
        ("replay missing.json", "No such file"),
        ("simulate pickle --bots clever", "There is no bot 'clever'"),
        ("simulate pickle --bots default", "Choose easy, medium, hard,"),
        ("simulate pickle --workers 0", "--workers must be a whole number from 1 to 61"),
    ],
)
def test_a_bad_command_gets_one_clear_message(run, command, words):
    assert words in run(command, status=2)


@pytest.mark.parametrize("missing", ["rich", "filelock"])
def test_without_the_extra_one_line_says_what_to_install(missing):
    script = f"import sys; sys.modules['{missing}'] = None; sys.stderr = sys.stdout\n"
    script += "from trickrules.cli import main; print(main(['games']))"
    advice = 'pip install "trickrules[cli]" or, in a clone, ".[cli]"'
    assert python("-c", script) == f"The command needs Rich and filelock: {advice}\n1\n"


@pytest.mark.parametrize("words", ["games {}", "{}", "play pickle --bot {}", "play pickle --se={}"])
def test_an_escape_sequence_in_an_argument_does_not_reach_the_terminal(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words.format("\x1b]0;x\x07\x9b2J").split())
    errors = capsys.readouterr().err
    assert "]0;x" in errors and all(line.isprintable() for line in errors.split("\n"))


def test_it_runs_without_package_metadata(run, monkeypatch):
    def version(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(commands, "version", version)
    assert "pickle" in run("games")


@posix_only
def test_a_closed_standard_input_is_the_end_of_input():
    done = subprocess.run(command(DUEL), capture_output=True, preexec_fn=lambda: os.close(0))
    assert (done.returncode, done.stderr) == (0, b"")
    assert tr.load("trickrules-1.json") == START


@pytest.fixture
def printed_in(monkeypatch):
    def printed_in(encoding, words, typed=""):
        out = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
        for name, stream in {"stdin": io.StringIO(typed), "stdout": out, "stderr": out}.items():
            monkeypatch.setattr(sys, name, stream)
        assert main(words.split()) == 0
        return out.buffer.getvalue().decode(encoding)

    return printed_in


@pytest.mark.parametrize("encoding", ["cp932", "cp1252", "cp437", "ascii"])
def test_a_console_without_suits_gets_letters(printed_in, encoding):
    hand = "2C 10C AC 3D 4D 5H 6H 7S 8S KS"
    other = "3C 4C 5C 6C 7C 8C 9C JC QC KC"
    tr.save(tr.Game.new(START.rules, decks=[START.rules.stack([hand, other])]), "g.json")
    out = printed_in(encoding, "play --resume g.json", "rules\nsheet\nhelp\n")
    assert (
        "Your hand KS 8S 7S 6H 5H AC 10C 2C 4D 3D" in rows(out)
        and "bid 4C, 4D, 4H, 4S, 4 NT" in out
    )
    assert "?" not in out


def test_japanese_is_shown_where_it_can_be_and_is_otherwise_english(printed_in):
    out = printed_in("cp932", f"{DUEL} --language ja", "rules\nsheet\nhelp\n")
    assert "あなたの手札" in out and "?" not in out
    out = printed_in("cp1252", f"{DUEL} --language ja")
    assert "cannot show ja" in out and "Your hand" in out and "?" not in out


def test_every_sign_in_our_words_has_a_stand_in():
    for tag, encoding in {"en": "ascii", "ja": "cp932"}.items():
        paths = [*ROOT.glob(f"src/**/words/*{tag}.*")]
        signs = {sign for path in paths for sign in path.read_text("utf-8")}
        lost = {sign for sign in signs if not sign.encode(encoding, "ignore")}
        assert "♥" in lost and lost <= STAND_INS.keys()


def test_the_terminals_japanese_has_every_line_of_its_english():
    english, japanese = (
        tomllib.loads((ROOT / f"src/trickrules/cli/words/{tag}.toml").read_text("utf-8"))
        for tag in ("en", "ja")
    )
    assert japanese["phrases"]["line"].keys() == english["phrases"]["line"].keys()
