"""The browser example: a real server on loopback, driven over WebSockets and in Chromium."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from random import Random
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets import ConnectionClosed
from websockets.sync.client import connect

import trickrules as tr
from examples.web import tables
from tests.support import ROOT, play


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.folder, self.port = folder, probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self):
        options = ["--port", str(self.port), "--folder", self.folder]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "examples.web.server", *options], cwd=ROOT
        )
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.05)
        pytest.fail("the server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def post(self, body, kind="application/json"):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        request = Request(self.url + "tables", data, {"Content-Type": kind})
        try:
            with build_opener(ProxyHandler({})).open(request) as response:
                return response.status, json.load(response)
        except HTTPError as error:
            return error.code, json.load(error)

    def open(self, game, names, **options):
        _, reply = self.post({"game": game, "names": names, "options": options})
        return [link["token"] for link in reply["links"]]

    def connect(self, token, **options):
        return connect(f"ws://127.0.0.1:{self.port}/seats/{token}", proxy=None, **options)

    def game(self, token):
        [seats] = [path for path in self.folder.glob("*.seats") if token in path.read_text()]
        return tr.load(seats.with_suffix(".json"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("tables"))
    server.start()
    yield server
    server.kill()


def receive(connection):
    return json.loads(connection.recv(timeout=30))


def test_a_stale_malformed_or_out_of_turn_message_changes_nothing(server):
    first, second, watch = server.open("pickle", ["Ann", "Bo"], players=2)
    move = json.dumps({"action": "bid 4 H", "step": 0})
    for token in (first, watch):
        with server.connect(token) as connection:
            receive(connection)
            connection.send(move)
            assert receive(connection)["code"] == "not_your_turn"
    with server.connect(second) as connection:
        assert receive(connection)["view"]["turn"] == 1
        malformed = ["", "[]", "[" * 4000, b"\xff", "{}", '{"action": "pass"}']
        malformed += ['{"action": "pass", "step": false}', '{"action": ["pass"], "step": 0}']
        for message in malformed:
            connection.send(message)
            assert receive(connection)["type"] == "refused"
        assert server.game(second).step == 0
        connection.send(move)
        connection.send(move)
        replies = [receive(connection), receive(connection)]
        assert {reply.get("code") for reply in replies} == {None, "stale"}
        connection.send(" " * 4097)
        with pytest.raises(ConnectionClosed, match="1009"):
            receive(connection)
    assert list(map(str, server.game(second).actions)) == ["bid 4 H"]


def test_a_spectator_sees_no_hand_and_a_guess_finds_no_table(server):
    _, watch = server.open("pickle", [None, "Bo", None, None])
    with server.connect(watch) as connection:
        assert not re.search(r"\b[2-9TJQKA][CDHS]\b", connection.recv(timeout=30))
    with server.connect(watch[:-1]) as connection, pytest.raises(ConnectionClosed, match="4404"):
        receive(connection)


def test_bots_fill_the_other_seats_and_a_restart_loses_nothing(server):
    token, _ = server.open("pickle", ["Ann", None, None], players=3)
    with server.connect(token) as connection:
        positions = [receive(connection) for _ in range(3)]
    assert [position["view"]["turn"] for position in positions] == [1, 2, 0]
    server.kill()
    (server.folder / "damaged.seats").write_text("{")
    server.start()
    with server.connect(token) as connection:
        assert receive(connection) == positions[-1]


def test_a_move_against_a_position_taken_back_before_a_restart_is_refused(server):
    token, _, _ = server.open("pickle", ["Ann", "Bo"], players=2)
    server.kill()
    saved = tables.Lobby(server.folder).find(token)
    tr.save(saved.now.apply("bid 4 S").undo().apply("bid 9 NT"), saved.path)
    server.start()
    with server.connect(token) as connection:
        position = receive(connection)
        assert (position["view"]["step"], position["version"]) == (1, 3)
        for key in ("step", "version"):
            connection.send(json.dumps({"action": "pass", key: 1}))
            assert receive(connection)["code"] == "stale"
        connection.send(json.dumps({"action": "pass", "version": 3}))
        assert receive(connection)["version"] == 4


def test_a_table_of_a_plain_record_keeps_its_bots(tmp_path):
    [table] = tables.Lobby(
        shutil.copytree(ROOT / "tests/released/data/table", tmp_path / "t")
    ).tables
    assert (table.now.bots, table.now.version) == ((1,), 50)


def test_a_move_that_cannot_be_saved_does_not_count_and_a_bot_tries_again(tmp_path, monkeypatch):
    table = tables.Lobby(tmp_path).open("highlow-cross", {"players": 2}, [None, "Bo"])
    steps_seen, save = [], tr.save

    def fail_once(game, path):
        steps_seen.append(table.game.step)
        if len(steps_seen) == 1:
            raise OSError("The disk is full.")
        save(game, path)

    async def let_the_bot_move():
        table.wake_bots()
        return await asyncio.wait_for(table.games_after(0), 30)

    monkeypatch.setattr(tr, "save", fail_once)
    assert asyncio.run(let_the_bot_move()) == (tr.load(table.path),)
    assert steps_seen == [0, 0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"options": {"players": 9}}, "players must be"),
        ({"options": {"seed": 1}}, "cannot choose the cards"),
        ({"options": []}, "options must be an object"),
        ({"names": [None] * 4}, "at least one with a person"),
        ({"names": ["A" * 21, None, None, None]}, "A name is 1 to 20"),
        ({"names": ["A", 0, None, None]}, "A name is 1 to 20"),
    ],
)
def test_a_bad_table_is_refused(server, change, words):
    status, reply = server.post({"game": "pickle", "names": ["A", None, None, None]} | change)
    assert status == 400 and words in reply["error"]


def test_requests_connections_and_tables_have_limits(server, tmp_path, monkeypatch):
    assert server.post(b" " * 4097)[0] == 413
    assert server.post({}, kind="text/plain")[0] == 415
    token, _ = server.open("highlow-cross", ["Ann"], players=1)
    with ExitStack() as stack:
        for _ in range(32):
            receive(stack.enter_context(server.connect(token)))
        with pytest.raises(ConnectionClosed, match="4429"):
            receive(stack.enter_context(server.connect(token)))
    monkeypatch.setattr(tables, "MAX_TABLES", 1)
    tables.Lobby(tmp_path).open("highlow-cross", {"players": 1}, ["Ann"])
    with pytest.raises(ValueError, match="limit of 1 tables"):
        tables.Lobby(tmp_path).open("highlow-cross", {"players": 1}, ["Ann"])


@pytest.fixture(scope="module")
def browser(unavailable):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        unavailable("chromium is not on PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def new_page(browser, server):
    """A page in a browser of its own. It must load nothing from elsewhere and raise no error."""
    problems = []

    def new_page(url, width=1000, haste=10):
        page = browser.new_context(viewport={"width": width, "height": 800}).new_page()
        page.received = []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda m: page.received.append(m)))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda r: r.url.startswith(server.url) or problems.append(r.url))
        # The page pauses so that people can follow. Here it need not pause so long.
        page.add_init_script(
            f"const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms / {haste});"
        )
        page.goto(url)
        return page

    yield new_page
    for context in browser.contexts:
        context.close()
    assert problems == []


def start_table(page, game, names, **options):
    page.get_by_label("Game").select_option(game)
    page.get_by_text("Options").click()
    for name, value in options.items():
        page.locator(f"[name={name}]").fill(str(value))
    for seat, name in enumerate(names):
        page.get_by_label(f"Seat {seat}", exact=True).fill(name)
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#links a")).to_have_count(len(names) + 1)
    return [link.get_attribute("href") for link in page.locator("#links a").all()]


def at_step(page, step):
    expect(page.locator("#table")).to_have_attribute("data-step", str(step))


def test_two_browsers_play_a_deal_of_pickle_and_neither_is_sent_the_others_cards(server, new_page):
    names = ["<img src=x>", "$& <b>Bo</b>"]
    links = start_table(new_page(server.url), "pickle", names, players=2, target=1)
    pages, token = [new_page(links[0]), new_page(links[1], width=360)], links[0].split("#")[1]
    pages[1].get_by_role("button", name="bid 4 H").dblclick()
    pages[0].get_by_role("button", name="pass").click()
    for step in range(2, 22):
        for page in pages:
            at_step(page, step)
        game = server.game(token)
        page, dimmed = pages[game.turn], pages[game.turn].locator("#hand [aria-disabled=true]")
        assert dimmed.count() == len(game.state.play.hand(game.turn)) - len(game.legal_actions)
        if dimmed.count():
            dimmed.first.dispatch_event("click")
            expect(page.locator("#reason")).to_contain_text("You must follow")
        if step == 11:
            page.reload()
            at_step(page, step)
        if game.turn == 0:
            page.keyboard.press("Enter")  # The first legal card has the focus.
        else:
            page.locator("#hand [aria-disabled=false]").last.click(position={"x": 8, "y": 20})

    for page in pages:
        expect(page.locator("#prompt")).to_contain_text("The match is over")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.locator("img, .plate b b, #log b").count() == 0
    expect(pages[0].locator("#log")).to_contain_text("$& <b>Bo</b> plays")
    history = server.game(token).history()
    assert len(history) == 23
    for seat, page in enumerate(pages):
        positions = [text for text in page.received if '"position"' in text]
        assert len(positions) >= 23
        for text in positions:
            table = history[json.loads(text)["view"]["step"]].reveal()
            hidden = table.zone("hand", 1 - seat).cards + table.zone("stock").cards
            assert not set(re.findall(r"\w+", text)) & set(map(str, hidden))


def test_a_solo_cross_is_played_to_the_end(server, new_page):
    page = new_page(server.url, width=360)
    link, _ = start_table(page, "highlow-cross", ["Ann"], players=1, rounds=3)
    page.get_by_role("link", name="Ann").click()
    expect(page.locator("#felt .back")).to_have_count(4)
    for step, size in enumerate([5, 1, 3], start=1):
        page.get_by_role("button", name=f"pile {size}").dblclick(delay=80)
        at_step(page, step)
        result = server.game(link.split("#")[1]).view(0).details.last_result
        expect(page.locator("#felt [data-card]")).to_have_count(4 + size)
        expect(page.locator(".sum")).to_contain_text(str(result.scores[0]))
    expect(page.locator("#prompt")).to_contain_text("The match is over")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


# For each game: its options, the seat in the browser, and what that seat and the others do first.
CLASSICS = {
    "bridge": ({"boards": 1}, 0, "bid 1 S, double, redouble, pass, pass, pass"),
    "euchre": ({"target": 1}, 0, "pass, pass, pass, trump C alone"),
    "hearts": ({"target": 1}, 0, "pass 2C"),
    "schnapsen": ({"target": 1}, 1, "exchange, close, marry C"),
    "spades": ({"target": 1}, 0, "bid 13, bid 1, bid nil, bid nil"),
}
DECKS = {
    "euchre": "9H TH JH QH KH AH 9S TS JS QS KS AS 9D TD JD QD KD AD 9C TC JC",
    "hearts": "2C 3C",
}
DECKS["schnapsen"] = "JC AH QC TH KC KH AS QH TS JH AC"


@pytest.fixture(scope="module")
def classics(server):
    """The tokens of a table of each game. A browser cannot choose the cards, so these are laid."""
    server.kill()
    lobby, tokens = tables.Lobby(server.folder), {}
    for name, (options, _, _) in CLASSICS.items():
        game = tr.new_game(name, seed=0, decks=[DECKS.get(name, [])], **options)
        table = lobby.open(name, options, ["Ann", "Bo", "Cy", "Di"][: game.rules.players])
        tr.save(game, table.path)
        tokens[name] = list(table.tokens)
    server.start()
    return tokens


@pytest.mark.parametrize("name", CLASSICS)
def test_each_classic_is_played_to_the_end_from_the_page(server, classics, new_page, name):
    (_, seat, opening), tokens, rng = CLASSICS[name], classics[name], Random(0)
    game = server.game(tokens[seat])
    planned = [*play(game, opening).actions]
    page = new_page(f"{server.url}#{tokens[seat]}", haste=1000)
    with ExitStack() as stack:
        sockets = [stack.enter_context(server.connect(token, max_queue=None)) for token in tokens]
        while not game.is_over:
            assert receive(sockets[-1])["view"]["step"] == game.step
            action = planned.pop(0) if planned else rng.choice(game.legal_actions)
            if game.turn == seat:
                at_step(page, game.step)
                choose(page, game, action)
            else:
                sockets[game.turn].send(json.dumps({"action": str(action), "step": game.step}))
            game = game.apply(action)
    expect(page.locator("#prompt")).to_contain_text("The match is over")
    assert server.game(tokens[seat]) == game


def choose(page, game, action):
    """Click an action, having checked that the page offers the legal ones and no others."""
    offered = page.locator(".hand [aria-disabled=false], #moves button")
    labels = offered.evaluate_all("all => all.map((each) => each.dataset.card ?? each.ariaLabel)")
    assert sorted(labels) == sorted(str(getattr(each, "card", each)) for each in game.legal_actions)
    facts = game.view(None).details
    if facts.to_play not in (None, game.turn):
        expect(page.locator("#prompt")).to_contain_text("play from dummy")
        for card in page.locator("#dummy [aria-disabled=true]").all()[:1]:
            assert "from dummy's hand" in card.get_attribute("title")
    offered.nth(labels.index(str(getattr(action, "card", action)))).click(
        position={"x": 8, "y": 20}
    )
