"""The Python behind the manual's table, without a browser."""

import json

import pytest

import trickrules as tr
from tests.support import ROOT
from tools.play import host
from tools.play.build import RULE_BOOKS
from trickrules.bots import random_bot
from trickrules.loading import game_files


def ask(job, **given):
    return json.loads(host.answer(json.dumps({"job": job, **given})))


def talk(stored, **asked):
    return ask("talk", stored=stored, language="en", asked=asked)


def until_my_turn(stored):
    """The bots' moves are random here, since to think would take most of the time."""
    return stored | {"record": tr.dumps(tr.loads_table(stored["record"]).play_bots(random_bot))}


def new_table(name):
    names = ["Ann"] + [None] * (tr.new_game(name).rules.players - 1)
    body = {"game": name, "names": names, "level": "easy"}
    return ask("tables", body=body, language="en")["stored"]


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    host._edited.cache_clear()
    game_files.close_files()


@pytest.mark.parametrize("name", ["highlow-cross", "pickle", "tarot"])
def test_a_person_moves_whatever_the_game(name):
    stored = until_my_turn(new_table(name))
    table = tr.loads_table(stored["record"])
    action = table.game.legal_actions[0]
    reply = talk(stored, action=str(action), version=table.version)
    assert tr.loads(reply["stored"]["record"]) == table.game.apply(action)
    assert [each["type"] for each in reply["messages"]] == ["position"]


def test_the_bots_move_one_at_a_time_until_it_is_the_persons_turn():
    stored = new_table("spades")
    turns = [talk(stored, type="sit")["is_bots_turn"]]
    for _ in range(3):
        reply = talk(stored, type="bot")
        stored, turns = reply["stored"], [*turns, reply["is_bots_turn"]]
    assert turns == [True, True, True, False]
    assert talk(stored, type="hint")["messages"][0]["moves"][0].startswith("bid ")


def test_a_refused_move_changes_nothing():
    stored = until_my_turn(new_table("spades"))
    reply = talk(stored, action="bid 14", version=tr.loads_table(stored["record"]).version)
    assert "stored" not in reply and [each["type"] for each in reply["messages"]] == ["refused"]


def test_a_stored_table_of_format_1_opens_and_a_later_format_does_not():
    record = (ROOT / "tests/web/format-2").glob("*.json")
    stored = {"format": 1, "level": "hard", "record": min(record).read_text("utf-8")}
    assert talk(stored, type="sit")["messages"][-1]["type"] == "position"
    assert "error" in talk(stored | {"format": 2}, type="sit")


def test_a_level_that_lies_beside_an_older_record_is_kept():
    table = tr.Table(tr.new_game("spades"), bots=[1, 2, 3])
    reply = talk({"format": 1, "level": "easy", "record": tr.dumps(table)}, type="bot")
    assert tr.loads_table(reply["stored"]["record"]).level == "easy"


@pytest.mark.parametrize("book", RULE_BOOKS)
def test_each_rule_book_on_offer_plays_and_passes(book, editor):
    source = (ROOT / f"examples/{book}.py").read_text("utf-8")
    stored = until_my_turn(ask("play", source=source, name="Ann")["stored"])
    assert talk(stored, type="sit")["messages"][-1]["scene"]["moves"]
    assert ask("check", source=source, matches=1) == {}


def test_check_names_what_a_rule_book_breaks(editor):
    source = (ROOT / "examples/whist.py").read_text("utf-8")
    source = "import random\n" + source.replace("won - 6", "random.randrange(99)")
    assert "error" in ask("check", source=source, matches=1)


def test_a_syntax_error_is_given_with_its_line(editor):
    reply = ask("play", source="import attrs\n\nclass Mine(:\n", name="Ann")
    assert reply["line"] == 3 and "SyntaxError" in reply["said"]
