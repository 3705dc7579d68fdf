"""The browser table answers as it did in release 0.2.0. These need the group `web`."""

import pytest

from tests.released import DATA, held
from tests.released.compare import differences
from tests.released.web import answers, flags, saved, serving, shape

HELD = held("0.2.0", "web")
TABLES = DATA / "0.2.0" / "tables"


@pytest.fixture(scope="module")
def server():
    with serving(TABLES) as server:
        yield server


def test_the_server_takes_the_flags_that_it_did():
    assert list(differences(HELD["flags"], flags())) == []


def test_saved_tables_open_with_their_people_and_rematches(server):
    assert list(differences(HELD["saved"], saved(server, TABLES))) == []


def test_routes_and_messages_keep_their_statuses_keys_and_types(server):
    now = answers(server)
    asked = [name for name in HELD if name not in ("flags", "saved")]
    assert [(name, each) for name in asked for each in HELD[name] if each not in now[name]] == []


@pytest.mark.parametrize(
    ("new", "lost"),
    [
        ({"links": [{"seat": 1, "url": ""}, {"seat": None}], "id": 1}, set()),
        ({"links": [{"place": 0}, {"seat": None}]}, {"/links/*/seat: int"}),
        ({"links": [{"seat": "0"}, {"seat": None}]}, {"/links/*/seat: int"}),
        ({"links": [{"seat": 0}, {}]}, {"/links/*/seat: NoneType"}),
    ],
)
def test_an_answer_may_gain_keys_but_not_lose_one_or_change_its_type(new, lost):
    assert shape({"links": [{"seat": 0}, {"seat": None}]}) - shape(new) == lost
