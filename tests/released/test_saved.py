"""Records and tables that the release saved open as the same games."""

import json
import shutil

import pytest

import trickrules as tr
from examples.web.tables import Lobby
from tests.released import DATA, RECORDS
from tests.released.compare import differences
from tests.released.matches import play_out, result

RESULTS = json.loads((DATA / "records.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RESULTS)
def test_a_record_opens_with_the_same_results_and_is_saved_again_whole(name):
    game, record = tr.load(RECORDS / name), json.loads((RECORDS / name).read_bytes())
    assert result(game) == RESULTS[name]
    del record["format"]  # A later release may write a later one.
    assert list(differences(record, json.loads(tr.dumps(game)))) == []


def test_a_table_of_the_web_example_opens_with_its_people_and_plays_on(tmp_path):
    lobby = Lobby(shutil.copytree(DATA / "table", tmp_path / "tables"))
    [seats] = (DATA / "table").glob("*.seats")
    tokens = json.loads(seats.read_bytes())["tokens"]
    [table] = {lobby.find(token) for token in tokens}
    assert table.names == ["Ann", None, "Zoë"]
    assert [table.tokens[token] for token in tokens] == [0, 2, None]
    results = {"saved": result(table.game), "played on": result(play_out(table.game))}
    assert results == json.loads((DATA / "table.json").read_text("utf-8"))
