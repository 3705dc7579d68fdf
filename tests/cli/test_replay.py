"""`trickrules replay` and `trickrules review`."""

import re

import pytest

import trickrules as tr
from tests.cli.support import START, rows
from tests.support import play, play_randomly


def test_replay_steps_both_ways_and_can_keep_to_one_seat(run):
    tr.save(play_randomly(START, 9), "g.json")
    out = run("replay g.json --seat 0", "", "", "b", "7", "99", "q")
    assert re.findall(r"Step (\d+) of 9", out) == ["0", "1", "2", "1", "7"]
    assert "The steps go from 0 to 9." in out and "Seat 1's hand" not in out
    assert "Seat 1's hand" in run("replay g.json", "q")


def test_replay_has_help_back_and_a_hint_that_keeps_to_its_seat(run):
    tr.save(tr.Table(play(START, "bid 9 S, pass"), names=["Ann", "Bo"]), "g.json")
    screens = run("replay g.json --seat 0", "help", "", "hint", "back", "hint", "q").split("quit> ")
    assert "back go back one step. So does b" in rows(screens[1])
    assert "It is Bo's turn." in screens[3] and "Try" not in screens[3]
    assert "Step 0 of 2" in screens[4]
    assert "On what Ann knew here:" in screens[5]
    assert START.check(re.search("Try: (.*)", screens[5])[1]) is None


def test_review_speaks_with_names_and_in_japanese(run):
    tr.save(tr.Table(START.apply("bid 10 NT"), names=["Ann", "Bo"]), "g.json")
    out = run("review g.json --language ja")
    assert "Annの1回の選択" in out and "ステップ0：bid 10 NT は" in out
    assert f"Annの手札：{tr.say(tuple(sorted(START.state.hands[0])), language='ja')}" in out


@pytest.mark.parametrize("seat", ["1", "Zoë", "ZOË", "Ｚｏë"])
def test_a_seat_is_given_by_its_number_or_its_name(run, seat):
    tr.save(tr.Table(tr.new_game("pickle", players=3), names=["Ann", "Zoë", "ann"]), "t.json")
    assert "Zoë (you)" in run(f"replay t.json --seat {seat}")
    assert "Zoë" in run(f"review t.json --seat {seat}")


@pytest.mark.parametrize(("seat", "problem"), [("Cy", "No seat is"), ("Ann", "Several seats are")])
def test_a_name_that_is_not_one_seats_is_refused(run, seat, problem):
    tr.save(tr.Table(tr.new_game("pickle", players=3), names=["Ann", "Zoë", "ann"]), "t.json")
    out = " ".join(run(f"review t.json --seat {seat}", status=2).split())
    assert f"{problem} called '{seat}'. Give a number: 0 for Ann, 1 for Zoë, 2 for ann." in out


@pytest.mark.parametrize("flag", ["--bot", "--bots"])
def test_either_spelling_chooses_the_bots_in_either_command(run, flag):
    assert "Total" in run(f"play pickle --target 1 --people none {flag} random")
    assert "0: easy" in run(f"simulate highlow-cross --rounds 1 --matches 1 {flag} easy")
