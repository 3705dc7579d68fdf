"""`replay` and `review` of PBN and LIN files."""

import shutil
import sys
from pathlib import Path

import pytest

import trickrules as tr
from tests.support import ROOT

DEAL = '[Deal "N:AKQ2.J54.T98.762 J54.T98.762.AKQ3 T98.762.AKQ3.J54 763.AKQ3.J54.T98"]\n'


@pytest.fixture
def samples(plain_console):
    shutil.copytree(ROOT / "tests/games/bridge_files", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("file", ["club.pbn", "match.lin"])
def test_a_board_is_replayed_as_a_named_player_saw_it(run, samples, file):
    out = run(f"replay {file} --board 5 --seat Wim")
    assert "Wim (you)" in out and "Step 21 of 21" in out and "2♠ redoubled by Zoë" in out


def test_a_board_is_reviewed(run, samples):
    # East's two calls and two leads, and the spade that East followed with.
    assert "Weighing 5 choices of Eve" in run("review match.lin --board 5 --seat Eve")


@pytest.mark.parametrize(("names", "said"), [("", "Seat 0"), ('[North "Ann"]', "Ann")])
def test_a_seat_may_be_given_by_the_compass(run, samples, names, said):
    Path("one.pbn").write_text(f'{names}{DEAL}[Auction "N"]\n1S')
    assert f"of {said}".lower() in run("review one.pbn --seat North").lower()


def test_a_players_name_comes_before_the_compass(run, samples):
    Path("one.pbn").write_text(f'[East "West"]{DEAL}')
    assert "West (you)" in run("replay one.pbn --seat west")


def test_the_only_board_needs_no_choosing(run, samples):
    Path("ONE.PBN").write_text(DEAL)
    assert "Step 0 of 0" in run("replay ONE.PBN")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("replay club.pbn", "with --board: 5, 5.2, 6, 7, 8"),
        ("review club.pbn --board 9", "with --board: 5, 5.2, 6, 7, 8"),
        ("replay club.pbn --language ja", "--board でボードを1つ選んでください"),
        ("replay club.pbn --board 8", "board 8: move 7, 'play 3D': You must follow clubs"),
        ("replay club.pbn --game spades", "--game must be Bridge"),
        ("replay missing.lin", "missing.lin"),
    ],
)
def test_a_refusal_names_its_cause(run, samples, command, reason):
    assert reason in " ".join(run(command, status=2).split())


def test_a_long_list_of_boards_is_cut_short(run, samples):
    Path("many.pbn").write_text(f"{DEAL}\n" * 500)
    assert "38, 39, …, 500" in " ".join(run("replay many.pbn", status=2).split())


def test_a_file_past_the_limit_names_the_flag(run):
    Path("big.pbn").write_text(DEAL + " " * 2**20)
    assert "Give a larger --max-size" in run("replay big.pbn --max-size 1", status=2)


def test_a_name_from_the_file_stays_text(run, samples):
    Path("name.pbn").write_text(f'[North "[bold]A\x1b[2J\x9b"]\n{DEAL}', "utf-8")
    out = run("replay name.pbn")
    assert "[bold]A" in out and "\x1b" not in out and "\x9b" not in out


def test_a_house_rule_in_a_file_opens_a_board(run, samples):
    Path("mine.py").write_text(
        "from trickrules.games.bridge import Bridge\n"
        "from trickrules.tricks import Score\n"
        "class Mine(Bridge):\n"
        "    def score_play(self, deal, play):\n"
        "        return [Score(777)] * 4\n"
    )
    suits = [".".join("AKQJT98765432" * (suit == seat) for suit in range(4)) for seat in range(4)]
    tricks = "".join(f"H{rank} D{rank} C{rank} S{rank}\n" for rank in "AKQJT98765432")
    Path("slam.pbn").write_text(
        f'[Deal "N:{" ".join(suits)}"]\n[Auction "N"]\n7S AP\n[Play "E"]\n{tricks}'
    )
    assert "1510" in run("replay slam.pbn").replace(",", "")
    assert "777" in run("replay slam.pbn --game mine.py")


def test_a_saved_game_opens_whatever_it_is_called_and_has_no_boards(run):
    tr.save(tr.new_game("bridge").apply("1C"), "saved.pbn")
    assert "Step 1 of 1" in run("replay saved.pbn")
    assert "--board is only for a PBN or LIN file" in run("replay saved.pbn --board 1", status=2)


def test_without_the_decoder_the_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    Path("one.pbn").write_text(DEAL)
    assert '"trickrules[bridge]"' in run("replay one.pbn", status=2)
