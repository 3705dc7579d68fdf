"""`trickrules web FILE.py`."""

import pytest

from tests.support import ROOT
from tests.web.support import Server, moves_in, receive, version_in

LADDER = (ROOT / "examples/ladder.py").read_text()


@pytest.fixture
def server(tmp_path):
    """Its game has a mistake in the scoring, and a name that no module could import it by."""
    (tmp_path / "my-game.py").write_text(LADDER.replace("== 6", "== six"))
    server = Server(tmp_path, tmp_path / "my-game.py")
    server.start()
    yield server
    server.kill()


def test_the_lobby_offers_it_first_its_bots_play_it_and_its_mistake_is_shown(server):
    assert [game["name"] for game in server.get("/games") if game["is_first"]] == ["Ladder"]
    token, _ = server.open("Ladder", ["Ann", None, None])
    with server.connect(token) as connection:
        while (message := receive(connection))["type"] == "position":
            if moves := moves_in(message):
                action = moves[-1]
                connection.send(f'{{"action": "{action}", "version": {version_in(message)}}}')
        while "mistake in this game's code" not in message.get("said", ""):
            message = receive(connection)
    line = LADDER[: LADDER.index("== 6")].count("\n") + 1
    assert f"my-game.py, line {line}:" in server.printed()
    assert "ModuleNotFoundError" not in server.printed()
