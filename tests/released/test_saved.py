"""Records, tables and score sheets that a release saved open as the same games."""

import json
import shutil

import pytest

import trickrules as tr
from tests.released import DATA, RECORDS, held
from tests.released.command import SHEETS, resumed
from tests.released.compare import differences
from tests.released.matches import opened, play_out, result
from trickrules.web.tables import Lobby

RESULTS = held("0.1.0", "records")
TABLES = held("0.2.0", "records")
TOTALS = held("0.2.0", "score")
SAVED = DATA / "0.1.0" / "table"


@pytest.mark.parametrize("name", RESULTS)
def test_a_record_opens_with_the_same_results_and_is_saved_again_whole(name):
    game, record = tr.load(RECORDS / name), json.loads((RECORDS / name).read_bytes())
    assert result(game) == RESULTS[name]
    del record["format"]  # A later release may write a later one.
    assert list(differences(record, json.loads(tr.dumps(game)))) == []


def test_a_table_of_the_web_example_opens_with_its_people_and_plays_on(tmp_path):
    lobby = Lobby(shutil.copytree(SAVED, tmp_path / "tables"))
    [seats] = SAVED.glob("*.seats")
    tokens = json.loads(seats.read_bytes())["tokens"]
    [table] = {lobby.find(token) for token in tokens}
    assert table.names == ["Ann", None, "Zoë"]
    assert [table.tokens[token] for token in tokens] == [0, 2, None]
    results = {"saved": result(table.game), "played on": result(play_out(table.game))}
    assert results == held("0.1.0", "table")


@pytest.mark.parametrize("name", TABLES)
def test_a_record_opens_with_its_table_and_position_and_is_saved_again_whole(name):
    table, record = tr.load_table(RECORDS / name), json.loads((RECORDS / name).read_bytes())
    assert list(differences(TABLES[name], opened(table))) == []
    saved = tr.dumps(table if "table" in record else table.game)
    del record["format"]
    assert list(differences(record, json.loads(saved))) == []
    assert tr.loads_table(saved) == table


def test_a_position_that_opens_with_other_cards_is_found():
    name = "format-3-euchre-new-deal.json"
    table = tr.loads_table(json.dumps(json.loads((RECORDS / name).read_bytes()) | {"seed": "8"}))
    assert next(differences(TABLES[name], opened(table))).startswith("/cards/zones/0/cards")


@pytest.mark.parametrize("name", TOTALS)
def test_a_score_sheet_resumes_with_the_same_totals(name):
    assert resumed(SHEETS / name) == TOTALS[name]


def test_a_sheet_that_resumes_with_other_totals_is_found(tmp_path):
    name = "format-1-highlow-cross.json"
    other = json.loads((SHEETS / name).read_bytes()) | {"totals": [-5, 21]}
    (tmp_path / name).write_text(json.dumps(other))
    assert (TOTALS[name], resumed(tmp_path / name)) == ([-34, -60], [-34, -59])
