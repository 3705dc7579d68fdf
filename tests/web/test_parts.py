"""The parts of the browser table that need no running server."""

import asyncio
import gc
import json
import mimetypes
import os
import re
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest

import trickrules as tr
from tests.sketches.crazy_eights import CrazyEights
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.skat import Skat
from tests.support import ROOT, play, play_randomly
from tests.web.clumsy import Clumsy
from tests.web.support import NAMES
from trickrules.games.highlow_cross import HighLowCross
from trickrules.web import bots, server, tables
from trickrules.web.messages import CATALOGUES, Viewer

SOLO = {"game": "highlow-cross", "options": {"players": 1, "rounds": 1}, "names": ["Ann"]}


def run(work):
    """In a thread, since the browser's driver may have an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def opened(lobby, **changes):
    return run(lobby.open(SOLO | changes))


def found(lobby, token):
    return run(lobby.find(token))


def token_of(table):
    return next(iter(table.tokens))


def test_a_damaged_file_leaves_out_only_its_own_table(tmp_path, caplog):
    sound, spoilt = (opened(tables.Lobby(tmp_path)) for _ in range(2))
    (tmp_path / "deep.seats").write_text("[" * 100_000)
    spoilt.path.write_text("{")
    lobby = tables.Lobby(tmp_path)
    assert found(lobby, token_of(sound)).now == sound.now
    assert found(lobby, token_of(spoilt)) is None
    assert "deep.seats" in caplog.text and spoilt.path.stem in caplog.text


def test_seats_of_format_2_open_with_their_rematch_and_are_written_as_3(tmp_path):
    lobby = tables.Lobby(shutil.copytree(Path(__file__).with_name("format-2"), tmp_path / "tables"))
    old = found(lobby, "ann")
    assert (old.now.names, old.now.game.is_over, old.rematch["by"]) == (("Ann", None), True, 0)
    assert found(lobby, old.rematch["tokens"]["ann"]).tokens == {
        "ann-again": 0,
        "watch-again": None,
    }
    seats = old.path.with_suffix(".seats")
    before = json.loads(seats.read_text())
    old.save_seats(old.rematch)
    assert json.loads(seats.read_text()) == before | {"format": 3, "level": "hard"}


def test_a_table_keeps_the_level_of_its_bots(tmp_path):
    table = opened(tables.Lobby(tmp_path), level="easy")
    assert found(tables.Lobby(tmp_path), token_of(table)).now.level == "easy"


def test_only_tables_in_play_use_up_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 1)
    table = opened(lobby := tables.Lobby(tmp_path))
    with pytest.raises(ValueError, match="limit of 1 tables"):
        opened(lobby)
    run(table.act("pile 1", seat=0, version=0))
    assert opened(lobby).now.game.step == 0


def test_idle_tables_leave_the_count_and_memory_and_still_open(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 2)
    lobby = tables.Lobby(tmp_path)
    watched, abandoned = opened(lobby), opened(lobby)
    token, now, in_memory = token_of(abandoned), abandoned.now, weakref.ref(abandoned)
    del abandoned
    later = tables.time.monotonic() + tables.IDLE_AFTER
    monkeypatch.setattr(tables, "time", SimpleNamespace(monotonic=lambda: later))
    opened(lobby)
    gc.collect()
    assert in_memory() is None
    assert found(lobby, token).now == now
    assert found(lobby, token_of(watched)) is watched
    opened(lobby)  # So neither of those counts again for having been looked at.
    with pytest.raises(ValueError, match="limit of 2 tables"):
        opened(lobby)


def test_people_who_come_back_at_once_sit_at_one_table(tmp_path):
    tokens, lobby = opened(tables.Lobby(tmp_path)).tokens, tables.Lobby(tmp_path)

    async def come_back():
        return await asyncio.gather(*map(lobby.find, tokens))

    player, spectator = run(come_back())
    assert player is spectator is not None


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_a_disk_that_fills_during_a_rematch_leaves_all_as_it_was(tmp_path, monkeypatch, writes):
    lobby = tables.Lobby(tmp_path)
    table, replace, room = opened(lobby), os.replace, [True] * writes
    run(table.act("pile 1", seat=0, version=0))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def replace_while_there_is_room(*paths):
        if not (room and room.pop()):
            raise OSError("No space left on device")
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_while_there_is_room)
    with pytest.raises(ValueError, match="disk may be full"):
        run(lobby.offer_rematch(table, 0))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert table.rematch is None


def test_a_bot_that_never_answers_is_stopped_and_gives_up_its_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "MAX_THINKING", 1)
    monkeypatch.setattr(bots, "MAX_SECONDS", 0.1)
    table, pool = tr.Table(tr.Game.new(Clumsy(fault=str(tmp_path))), bots=[0]), bots.Bots()

    async def think():
        moves = (pool.run(bots.bots_move, table) for _ in range(2))
        return await asyncio.gather(*moves, return_exceptions=True)

    assert [*map(type, run(think()))] == [TimeoutError] * 2


def test_scripts_have_their_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    scope = {"type": "http", "method": "GET", "headers": []}
    page = server.create_app(tmp_path).routes[-1].app
    response = run(page.get_response("main.js", scope))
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
        r'(?:\bword\(|RequestError\(|_notify\(|data-word=|data-label=)"([\w.]+)"', code
    )
    assert len(used) > 50 and set(used) - {"en"} <= set(english)


def sitting_down(game, seat):
    """The two scenes that a connection begins with."""
    table = tr.Table(game)
    viewer = Viewer(table, seat, "en")
    return [tr.to_data(each(table)["scene"]) for each in (viewer.welcome, viewer.position)]


def test_what_a_seat_is_sent_is_the_librarys_scene_since_its_last():
    table = tr.Table(tr.new_game("spades", seed=1), names=NAMES[:4], bots=[1, 2, 3], level="easy")
    viewer, later = Viewer(table, 0, "en"), table.play_bots()
    assert viewer.welcome(table)["scene"] == table.scene(0)
    assert viewer.position(later) == {"type": "position", "scene": later.scene(0, since=0)}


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
            if game.step % 15 == 0:  # With its endings, this covers the steps between.
                assert cards_in(sitting_down(game, seat)) <= known


def test_a_deal_that_ends_with_no_trick_closes_on_its_own_hands():
    game = play(tr.new_game("bridge", seed=1), "pass, pass, pass, pass")
    ending = sitting_down(game, 0)[1]["ending"]
    assert {card for suit in ending["hand"] for card in suit} == {
        *map(str, game.previous.state.hands[0])
    }
    assert not any("Deal 2" in line["text"] for line in ending["result"])


def test_the_sheet_numbers_a_deal_as_the_log_does_after_a_redeal():
    game = play(tr.new_game("pickle", players=2, seed=1), "pass, pass, bid 4 H, pass")
    _, scene = sitting_down(play_randomly(game, 20), 0)
    assert scene["sheet"]["rows"][0][0] == "2" and "Deal 3: Seat 2 deals." in scene["news"]
