"""What the web table and the manual's table stored still opens.

The list of tables that a browser kept is tested with the lobby, in `tests/web/`.
"""

import asyncio
import json
import shutil

import pytest

import trickrules as tr
from tests.released import DATA, held
from tests.released.games import opened, result
from tools.play import host
from trickrules.loading import game_files
from trickrules.web.tables import Lobby

MANUAL = held("0.3.0", "manual-storage")


def lobby_of(folder, tmp_path):
    return Lobby(shutil.copytree(DATA / folder, tmp_path / "tables"))


def ask(job, **given):
    return json.loads(host.answer(json.dumps({"job": job, **given})))


def test_a_table_of_0_1_opens_with_its_people(tmp_path):
    lobby = lobby_of("0.1.0/table", tmp_path)
    tokens = json.loads(next(DATA.glob("0.1.0/table/*.seats")).read_bytes())["tokens"]
    [table] = {asyncio.run(lobby.find(token)) for token in tokens}
    assert (table.now.names, table.now.bots, table.now.level) == (
        ("Ann", None, "Zoë"),
        (1,),
        "hard",
    )
    assert [table.tokens[token] for token in tokens] == [0, 2, None]
    assert result(table.now.game) == held("0.1.0", "table")["saved"]


def test_the_tables_of_0_2_open_with_their_people_and_rematches(tmp_path):
    lobby = lobby_of("0.2.0/tables", tmp_path)
    for token, then in held("0.2.0", "tables").items():
        table = asyncio.run(lobby.find(token))
        game, seat = table.now.game, table.tokens[token]
        assert (list(table.now.names), table.now.version) == (then["names"], then["version"])
        view = {"seat": seat, "step": game.step, "turn": game.turn, "scores": list(game.scores)}
        assert view == then["view"]
        rematch = table.rematch["tokens"][token] if table.rematch else None
        assert rematch == then.get("rematch", {}).get("token")


def test_the_tables_of_0_3_open_with_their_people_levels_and_rematches(tmp_path):
    lobby = lobby_of("0.3.0/tables", tmp_path)
    for then in held("0.3.0", "tables").values():
        [table] = {asyncio.run(lobby.find(token)) for token in then["tokens"]}
        assert (table.tokens, table.now.level) == (then["tokens"], then["level"])
        assert (table.rematch and table.rematch["tokens"]) == then["rematch"]
        assert opened(table.now) == then["opened"]


@pytest.mark.parametrize("key", held("0.3.0", "manual"))
def test_a_table_of_the_manual_takes_a_move_and_is_the_same_game(key):
    stored, then = json.loads(MANUAL[key]), held("0.3.0", "manual")[key]
    asked = {"action": then["move"], "version": then["version"]}
    reply = ask("talk", stored=stored, language="en", asked=asked)
    assert opened(tr.loads_table(reply["stored"]["record"])) == then["after"]


def test_the_text_in_the_manuals_editor_still_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        reply = ask("play", source=json.loads(MANUAL["card-table-editor"])["source"], name="Ann")
        assert type(tr.loads(reply["stored"]["record"]).rules).__name__ == "Whist"
    finally:
        host._edited.cache_clear()
        game_files.close_files()
