"""The record of a game with its table."""

import json
from pathlib import Path

import pytest

import trickrules as tr
from tests.support import assert_short_and_printable, texts

HERE = Path(__file__).parent
PICKLE, CROSS = HERE / "format-2-pickle.json", HERE / "format-2-highlow-cross.json"


def edited(*without, **changes):
    record = json.loads(PICKLE.read_bytes())
    seating = record["table"] | changes
    return json.dumps(record | {"table": {k: v for k, v in seating.items() if k not in without}})


def test_records_of_format_2_keep_opening():
    """People hold files like these. If this fails, fix the code and never the file."""
    table = tr.load_table(PICKLE)
    assert (table.names, table.bots, table.version) == (("Zoë", None, '花子 "{0}"'), (1,), 4)
    assert (texts(table.game.actions), table.game.seed) == (["pass", "bid 9 NT"], 7)
    table = tr.load_table(CROSS)
    assert (table.names, table.bots, table.version) == ((None,), (), 1)
    assert (table.game.scores, table.game.winners) == ((4 * (2 + 30),), (0,))


@pytest.mark.parametrize("path", [PICKLE, CROSS])
def test_a_table_of_format_2_has_hard_bots_and_load_gives_its_game(path):
    table = tr.load_table(path, if_plain=pytest.fail)
    assert (table.level, table.game) == ("hard", tr.load(path))


def test_a_record_of_format_5_keeps_opening_and_is_written_as_it_was_read():
    path = HERE / "format-5-hearts-table.json"
    table = tr.load_table(path)
    assert (table.level, table.version, table.game.step) == ("easy", 10, 6)
    assert [len(table.scene(0, since=version).events) for version in (0, 3, 6, 10)] == [6, 3, 3, 0]
    assert tr.dumps(table) == path.read_text("utf-8")


def test_a_plain_game_is_seated_by_whoever_loads_it():
    path = HERE / "format-1-pickle.json"
    assert tr.load_table(path) == tr.Table(tr.load(path))
    assert tr.load_table(path, if_plain=lambda game: tr.Table(game, bots=[2])).bots == (2,)


def test_a_move_against_a_withdrawn_position_is_refused_after_a_reload(tmp_path):
    seen = tr.Table(tr.new_game("pickle")).apply("bid 3 S")
    tr.save(seen.undo(), tmp_path / "table.json")
    table = tr.load_table(tmp_path / "table.json").apply("bid 9 NT")
    with pytest.raises(tr.IllegalActionError, match="look again"):
        table.apply("pass", seat=2, version=seen.version)


def test_any_name_is_kept():
    table = tr.Table(tr.new_game("pickle"), names=["a\n  b", "\ud800", "\x1b[2J", "\\"])
    assert tr.loads_table(tr.dumps(table).encode()) == table


def test_the_version_keeps_up_with_actions_added_by_hand():
    assert tr.loads_table(edited(version=0)).version == 2


BAD = {
    "names must list one entry a seat, 3 in all, not 1": edited(names=["Ann"]),
    "A name is text of 1 to 100 characters, not 7": edited(names=[7, None, None]),
    "names must be a list, not None": edited(names=None),
    "Each of bots must be a whole number from 0 to 2, not 3": edited(bots=[3]),
    "version must be a whole number, not True": edited(version=True),
    "The key 'bots' is missing": edited("bots"),
    "Unknown key 'people'. A table has names, bots, level": edited(people=[0]),
    "level must be 'easy', 'medium' or 'hard', not 'best'": edited(level="best"),
    "Each step of jumps must be a whole number of 0 or more, not '2'": edited(jumps=[["2", 2]]),
    "Each of jumps is a step and a version, not 3": edited(jumps=[3]),
    "version of step 0 must be a whole number of 0 or more, not -2": edited(jumps=[[0, -2]]),
    "version of step 2 must be a whole number of 5 or more, not 4": edited(jumps=[[1, 5], [2, 4]]),
    "Unknown key 'table'": edited().replace('"format": 2', '"format": 1'),
    "The key 'table' is missing": '{"format": 2, "game": "pickle", "seed": 1, "actions": []}',
}


@pytest.mark.parametrize("message", BAD)
@pytest.mark.parametrize("loads", [tr.loads, tr.loads_table])
def test_a_bad_table_is_refused_and_says_where(loads, message):
    with pytest.raises(tr.RecordError, match=message) as caught:
        loads(BAD[message])
    assert_short_and_printable(caught.value)
