"""Records and score sheets that a release saved open as the same games."""

import pytest

import trickrules as tr
from tests.released import DATA, TESTS, held
from tests.released.games import ShortSpades, hands, opened, result, resumed

RECORDS = {release: held(release, "records") for release in ("0.1.0", "0.2.0", "0.3.0")}
SHEETS = {TESTS / "cli/score" / name: totals for name, totals in held("0.2.0", "score").items()}
SHEETS |= {DATA / "0.3.0/sheets" / name: totals for name, totals in held("0.3.0", "score").items()}


def table_in(path, rules=None):
    """It must also be saved again whole."""
    table = tr.load_table(path, rules=rules)
    assert tr.loads_table(tr.dumps(table), rules=rules) == table
    return table


@pytest.mark.parametrize("name", RECORDS["0.1.0"])
def test_a_record_of_0_1_opens_with_the_same_results(name):
    assert result(table_in(TESTS / "loading" / name).game) == RECORDS["0.1.0"][name]


@pytest.mark.parametrize("name", RECORDS["0.2.0"])
def test_a_record_of_0_2_opens_with_its_table_and_hands(name):
    table, then = table_in(TESTS / "loading" / name), RECORDS["0.2.0"][name]
    now, zones = opened(table), then["cards"]["zones"]
    assert all(now[key] == then[key] for key in ("names", "bots", "version", "result"))
    assert hands(table.game) == [sorted(zone["cards"]) for zone in zones if zone["name"] == "hand"]


@pytest.mark.parametrize("name", RECORDS["0.3.0"])
def test_a_record_of_0_3_opens_as_the_same_game_and_plays_on_alike(name):
    rules = ShortSpades if name.startswith("short-spades") else None
    assert opened(table_in(DATA / "0.3.0/records" / name, rules)) == RECORDS["0.3.0"][name]


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.stem)
def test_a_score_sheet_resumes_with_the_same_totals(path):
    assert resumed(path) == SHEETS[path]
