"""The guide's service, driven over HTTP as a client would."""

import json
import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing
from http.client import HTTPConnection
from threading import Barrier, Thread
from urllib.parse import urlencode

import pytest
import uvicorn

import trickrules as tr
from examples.service import app


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Make a request of a real server, and give the status and the JSON."""

    def ask(method, path, body=None, **query):
        with closing(HTTPConnection(*listener.getsockname(), timeout=60)) as client:
            headers = {"Content-Type": "application/json"}
            client.request(method, f"{path}?{urlencode(query)}", json.dumps(body), headers)
            answer = client.getresponse()
            return answer.status, json.load(answer)

    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener, chdir(tmp_path_factory.mktemp("db")):
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        yield ask
        server.should_exit = True
        thread.join()


def start(ask, game, people=1, **options):
    """A new table's key, and the path of each person's seat."""
    key = ask("POST", "/tables", options, game=game, people=people)[1]["key"]
    tokens = [ask("POST", f"/tables/{key}/{seat}")[1]["token"] for seat in range(people)]
    return key, *(f"/seats/{token}" for token in tokens)


def stored(key):
    with closing(sqlite3.connect("tables.db")) as db:
        [[record]] = db.execute("SELECT record FROM tables WHERE key = ?", [key])
    return tr.loads_table(record)


def test_a_client_plays_a_match_from_the_scenes_alone_and_misses_no_result(ask):
    _, seat = start(ask, "highlow-cross", players=3, rounds=7)
    scene, results = ask("GET", seat)[1], []
    while scene["winners"] is None:
        text = scene["moves"][0]["moves"][0]["text"]
        status, scene = ask("POST", seat, text=text, version=scene["version"])
        assert status == 200
        results += [ending["status"] for ending in scene["endings"]]
    assert results == [f"Round {number}: the result." for number in range(1, 8)]


@pytest.mark.parametrize(
    ("game", "people", "options", "cause"),
    [
        ("pickle", 1, {"seed": 7}, "no option 'seed'"),
        ("pickle", 1, {"decks": ["AS"]}, "no option 'decks'"),
        ("pickle", 1, {"players": 9}, "from 2 to 5"),
        ("pickle", 0, {}, "people must be from 1 to 4"),
        ("pickle", 5, {}, "people must be from 1 to 4"),
        ("snap", 1, {}, "no game 'snap'"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(ask, game, people, options, cause):
    status, answer = ask("POST", "/tables", options, game=game, people=people)
    assert status == 422 and cause in answer["detail"]


def test_a_stale_move_or_one_out_of_turn_is_refused_and_changes_nothing(ask):
    key, first, second = start(ask, "bridge", 4)[:3]
    assert ask("POST", first, text="1H", version=0)[0] == 200
    for seat, version, code in [(second, 0, "stale"), (first, 1, "not_your_turn")]:
        status, answer = ask("POST", seat, text="2S", version=version)
        assert (status, answer["refusal"]["code"]) == (409, code)
    assert ask("GET", second, since=0)[1]["news"] == ["Seat 0 bids 1♥."]
    assert stored(key).version == 1


def test_of_two_moves_that_race_one_is_kept_and_the_other_is_refused(ask, monkeypatch):
    key, seat, *_ = start(ask, "bridge", 4)
    both_have_moved, dumps = Barrier(2, timeout=60), tr.dumps

    def dumps_together(table):
        both_have_moved.wait()  # Each request has loaded the same table, and neither has saved.
        return dumps(table)

    monkeypatch.setattr(tr, "dumps", dumps_together)
    bids = ["bid 1 H", "bid 2 S"]
    with ThreadPoolExecutor() as pool:
        statuses = [*pool.map(lambda bid: ask("POST", seat, text=bid, version=0)[0], bids)]
    assert sorted(statuses) == [200, 409]
    assert [*map(str, stored(key).game.actions)] == [bids[statuses.index(200)]]


def test_a_seat_is_given_once_and_a_bots_never(ask):
    key = ask("POST", "/tables", {}, game="hearts", people=2)[1]["key"]
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda seat: ask("POST", f"/tables/{key}/{seat}"), [1, 1, 1, 2, -1])
    assert sorted(status for status, _ in answers) == [200, 404, 404, 409, 409]
    assert ask("GET", f"/seats/{key}")[0] == 404


def test_a_seat_is_sent_its_own_cards_and_no_others(ask):
    key, *seats = start(ask, "hearts", 4)
    for number, seat in enumerate(seats):
        answers = [ask("GET", seat), ask("POST", seat, text="bid", version=0)]
        sent = set(re.findall(r"\b[2-9TJQKA][CDHS]\b", json.dumps(answers)))
        assert sent == {*map(str, stored(key).game.reveal().zone("hand", number).cards)}
