"""`trickrules replay` and `trickrules review`."""

import re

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


def test_review_speaks_with_names_and_in_japanese(run, monkeypatch):
    monkeypatch.setattr("trickrules.cli.advice.SECOND_LOOK", 40_000)
    tr.save(tr.Table(START.apply("bid 10 NT"), names=["Ann", "Bo"]), "g.json")
    out = run("review g.json --language ja")
    assert "Annの1回の選択" in out and "ステップ0：bid 10 NT は" in out
    assert f"Annの手札：{tr.say(tuple(sorted(START.state.hands[0])), language='ja')}" in out
