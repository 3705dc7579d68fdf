"""The parts of the browser table that need no running server."""

import asyncio
import json
import mimetypes
import re
import shutil
from itertools import product
from pathlib import Path

import pytest

import trickrules as tr
from tests.sketches.crazy_eights import CrazyEights
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.skat import Skat
from tests.support import ROOT, play, play_randomly
from tests.web.clumsy import Clumsy
from trickrules.games.highlow_cross import HighLowCross
from trickrules.web import bots, messages, server, tables
from trickrules.web.viewer import Viewer
from trickrules.web.words import CATALOGUES

SOLO = "highlow-cross", {"players": 1, "rounds": 1}, ["Ann"]


def test_a_table_of_a_plain_record_keeps_its_bots(tmp_path):
    folder = shutil.copytree(ROOT / "tests/released/data/0.1.0/table", tmp_path / "tables")
    [table] = tables.Lobby(folder).tables
    assert (table.now.bots, table.now.version) == ((1,), 50)


def test_a_deeply_nested_seats_file_leaves_out_only_its_own_table(tmp_path, caplog):
    table = tables.Lobby(tmp_path).open(*SOLO)
    (tmp_path / "deep.seats").write_text("[" * 100_000)
    assert [each.tokens for each in tables.Lobby(tmp_path).tables] == [table.tokens]
    assert "deep.seats" in caplog.text


def test_seats_of_format_2_open_with_their_rematch(tmp_path):
    lobby = tables.Lobby(shutil.copytree(Path(__file__).with_name("format-2"), tmp_path / "tables"))
    old = lobby.find("ann")
    assert (old.names, old.game.is_over, old.rematch.by) == (["Ann", None], True, 0)
    assert lobby.find(old.rematch.tokens["ann"]).tokens == {"ann-again": 0, "watch-again": None}
    old.save_seats(old.rematch)
    assert json.loads(old.path.with_suffix(".seats").read_text()) == json.loads(
        (Path(__file__).with_name("format-2") / "old.seats").read_text()
    )


def test_only_tables_in_play_use_up_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 1)
    table = tables.Lobby(tmp_path).open(*SOLO)
    with pytest.raises(ValueError, match="limit of 1 tables"):
        tables.Lobby(tmp_path).open(*SOLO)
    asyncio.run(table.act("pile 1", seat=0, version=0))
    assert tables.Lobby(tmp_path).open(*SOLO).game.step == 0


@pytest.mark.parametrize("writes", [0, 1])
def test_a_disk_that_fills_during_a_rematch_leaves_all_as_it_was(tmp_path, monkeypatch, writes):
    lobby = tables.Lobby(tmp_path)
    table, write, room = lobby.open(*SOLO), Path.write_text, [True] * writes
    asyncio.run(table.act("pile 1", seat=0, version=0))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def write_while_there_is_room(path, text):
        write(path, text if room else text[:5])
        if not (room and room.pop()):
            raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", write_while_there_is_room)
    with pytest.raises(ValueError, match="disk may be full"):
        asyncio.run(lobby.offer_rematch(table, 0))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert (lobby.tables, table.rematch) == ([table], None)


def test_a_bot_that_never_answers_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "MAX_SECONDS", 0.2)
    table = tr.Table(tr.Game.new(Clumsy(fault=str(tmp_path))), bots=[0])
    with pytest.raises(TimeoutError):
        asyncio.run(bots.Bots().choose(table))


def test_scripts_have_their_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    scope = {"type": "http", "method": "GET", "headers": []}
    page = server.create_app(tmp_path).routes[-1].app
    response = asyncio.run(page.get_response("main.js", scope))
    assert response.headers["content-type"].startswith("text/javascript")


def test_the_layouts_on_offer_are_those_of_the_rules():
    offered = {
        (players, each): name
        for name, spans in HighLowCross.option_ranges.items()
        for players, each in product(*(range(low, high + 1) for low, high in spans.values()))
    }
    for players, each in product(range(10), repeat=2):
        if (players, each) in offered:
            assert HighLowCross(players=players, cards_each=each).layout == offered[players, each]
        else:
            with pytest.raises(tr.SetupError):
                HighLowCross(players=players, cards_each=each)


def test_japanese_has_every_sentence_with_the_same_facts_and_none_is_missing():
    english, japanese = (
        {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in CATALOGUES[tag].items()}
        for tag in ("en", "ja")
    )
    assert english == japanese
    sources = [*ROOT.glob("src/trickrules/web/*.py"), *ROOT.glob("src/trickrules/web/static/*.*")]
    code = "".join(path.read_text("utf-8") for path in sources)
    used = re.findall(
        r'(?:\bword\(|RequestError\(|Notice\(|data-word=|data-label=)"([\w.]+)"', code
    )
    assert len(used) > 50 and set(used) - {"en"} <= set(english)


def position(game, seat, *, is_first=False):
    table = tr.Table(game)
    return tr.to_data(messages.position(table, Viewer(table, seat, "en"), is_first=is_first))


GAMES = [
    *(tr.new_game(name, seed=1) for name in ("bridge", "euchre", "hearts", "schnapsen")),
    tr.new_game("oh-hell", hand_sizes=[2, 1], seed=1),
    tr.new_game("pickle", players=2, seed=1),
    *(tr.Game.new(rules, seed=1) for rules in (CrazyEights(), DummyWhist(), Skat(deals=2))),
]


@pytest.mark.parametrize("start", GAMES, ids=lambda game: type(game.rules).__name__)
def test_a_seat_is_sent_no_card_that_the_library_has_not_shown_it(start):
    def cards_in(data):
        text = json.dumps(tr.to_data(data), ensure_ascii=False)
        for sign, letter in zip("♣♦♥♠", "CDHS", strict=True):
            text = text.replace(sign, letter)
        return set(re.findall(r"\b(?:[2-9TJQKA][CDHS]|[RB]J)\b", text.replace("10", "T")))

    for seat in (1, None):
        known = set()
        for game in play_randomly(start, 75).history():
            view = game.view(seat)
            known |= cards_in([view, game.events(seat)])
            # A bid such as 4♥ looks like a card.
            known |= cards_in(tr.say([*view.legal_actions, view.details, *game.events(seat)]))
            assert cards_in(position(game, seat)) <= known


def test_a_card_is_refused_for_the_kind_of_move_that_is_due():
    game = tr.new_game("hearts", seed=1)
    assert set(position(game, 0)["refusals"].values()) == {None}
    game = play_randomly(game, 12)
    reasons = position(game, game.turn)["said"]["refusals"]
    assert len(reasons) == 12 and set(reasons.values()) == {"You must lead 2♣."}


def test_a_deal_that_ends_with_no_trick_closes_on_its_own_hands():
    game = play(tr.new_game("bridge", seed=1), "pass, pass, pass, pass")
    closing = position(game, 0)["closing"]
    assert closing["view"]["zones"] == tr.to_data(game.previous.view(0).zones)
    assert closing["row"]["points"] == [0, 0, 0, 0]
    assert not any("Deal 2" in line["text"] for line in closing["lines"])


def test_the_sheet_numbers_a_deal_as_the_log_does_after_a_redeal():
    game = play(tr.new_game("pickle", players=2, seed=1), "pass, pass, bid 4 H, pass")
    sent = position(play_randomly(game, 20), 0, is_first=True)
    assert sent["sheet"]["numbers"] == [2] and "Deal 3: Bot 1 deals." in sent["log"]
