"""A file of house rules is played as their combination."""

import json

import pytest

import trickrules as tr
from tests.support import ROOT
from tools.play import host
from trickrules.cli import main
from trickrules.loading import game_files
from trickrules.web.games import describe_games

SOURCE = (ROOT / "examples/house_rules.py").read_text("utf-8")
TWO_OPTIONS = """
import trickrules as tr
from trickrules.games.pickle import Pickle

@tr.rule_module
class Stake(Pickle):
    stake: int = tr.options.number(2, "what a trick costs", low=1, high=9)

@tr.rule_module
class Short(Pickle):
    deals: int = tr.options.number(3, "the most deals", low=1, high=9)

    def is_won(self, deal):
        return deal.deals_scored >= self.deals

class Ours(Stake, Short): ...
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield lambda source: (tmp_path / "ours.py").write_text(source, "utf-8")
    host._edited.cache_clear()
    game_files.close_files()


@pytest.mark.parametrize(
    ("more", "name", "played"),
    [
        ("", "ours.py", "Ours"),
        ("Alias = Ours", "ours.py", "Ours"),
        ("class Short(Pickle): ...\nclass All(Short, Ours): ...", "ours.py", "All"),
        ("", "ours.py:LeftLeads", "LeftLeads"),
    ],
)
def test_a_file_plays_its_combination_unless_a_module_is_named(write, more, name, played):
    write(SOURCE + more)
    assert tr.find_rules(game_files.game_name(name)).__name__ == played


def test_a_module_that_is_left_out_of_the_combination_is_not_passed_over(write):
    write(SOURCE + "class Forgotten(Pickle): ...")
    with pytest.raises(tr.SetupError, match="Name one: ours.py:Ours or ours.py:Forgotten"):
        game_files.game_name("ours.py")


def test_the_command_takes_every_modules_options_and_saves_and_replays_them(write, capsys):
    write(TWO_OPTIONS)
    command = "play ours.py --stake 7 --deals 1 --people none --bot random --save saved.json"
    assert main(command.split()) == 0
    assert main(["replay", "saved.json", "--game", "ours.py"]) == 0
    game = tr.load("saved.json", rules=tr.find_rules(game_files.game_name("ours.py")))
    assert (game.rules.stake, len(game.score_sheet()), game.is_over) == (7, 1, True)


def test_the_lobby_shows_every_modules_options(write):
    write(TWO_OPTIONS)
    name = game_files.game_name("ours.py")
    (game,) = (each for each in describe_games("en") if each["name"] == name)
    described = {each.name: each.doc for each in game["options"]}
    assert (described["stake"], described["deals"]) == ("what a trick costs", "the most deals")


def test_the_manuals_editor_plays_the_combination(write):
    reply = json.loads(host.answer(json.dumps({"job": "play", "source": SOURCE, "name": "Ann"})))
    assert type(tr.loads(reply["stored"]["record"]).rules).__name__ == "Ours"
