"""The browser table, as a page or a script meets it: through a real server on loopback."""

import asyncio
import json
import runpy
import shutil
import warnings
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

from websockets import ConnectionClosed

import trickrules as tr
from tests.released.command import parser_of, subcommands, takes
from tests.released.matches import play_out
from tests.web.support import Server, receive

GAMES = ("pickle", "highlow-cross", "spades", "euchre", "hearts", "bridge", "schnapsen", "oh-hell")
HELD_ELSEWHERE = ("view", "events")  # The playthroughs have all that is in them.


def shape(data, path=""):
    """Each path in some JSON, with each type that is there. `*` is any item of a list, or card."""
    found = {f"{path}: {type(data).__name__}"}
    if path.rpartition("/")[2] in HELD_ELSEWHERE and "said" not in path:
        return found
    if isinstance(data, dict):
        for key, each in data.items():
            found |= shape(each, f"{path}/{'*' if path.endswith('/refusals') else key}")
    elif isinstance(data, list):
        found = found.union(*(shape(each, f"{path}/*") for each in data))
    return found


def flags():
    with warnings.catch_warnings(action="ignore"):  # It warns if the module is already imported.
        parser = parser_of(lambda: runpy.run_module("examples.web.server", run_name="__main__"))
    return takes(subcommands(parser).get("web", parser))


def save_tables(folder):
    """Two tables that wait for a person: one in play, and one over that has a rematch."""
    from examples.web.tables import Lobby  # Only the release itself runs this.

    lobby = Lobby(folder)
    playing = lobby.open("bridge", {}, ["Ann", "Zoë", None, "花子"])
    game = tr.new_game("bridge", seed=2**127 + 1).apply("bid 1 H")
    tr.save(tr.Table(game, names=playing.names, bots=[2], version=3), playing.path)
    over = lobby.open("schnapsen", {"target": 1}, ["Ann", "Bo"])
    game = play_out(tr.new_game("schnapsen", target=1, seed=1))
    tr.save(tr.Table(game, names=over.names), over.path)
    lobby = Lobby(folder)
    asyncio.run(lobby.offer_rematch(lobby.find(next(iter(over.tokens))), 1))


def euchre():
    return play_out(tr.new_game("euchre", target=1, seed=1))


@contextmanager
def serving(tables):
    """A server with these saved tables, a new one of Pickle, and Euchre two cards from its end."""
    with TemporaryDirectory() as home:
        server = Server(home)
        server.command = ("examples.web.server",)
        shutil.copytree(tables, server.folder, dirs_exist_ok=True)
        server.lay("euchre", euchre().previous.previous)
        server.lay("pickle", tr.new_game("pickle", seed=1))
        server.start()
        try:
            yield server
        finally:
            server.kill()


def saved(server, tables):
    """For each token of the saved tables, where it sits and any rematch that it is offered."""
    found = {}
    for path in sorted(tables.glob("*.seats")):
        seats = json.loads(path.read_bytes())
        for token in seats["tokens"]:
            with server.connect(token) as connection:
                now = receive(connection)
                view = {key: now["view"][key] for key in ("seat", "step", "turn", "scores")}
                found[token] = {"names": now["names"], "version": now["version"], "view": view}
                if seats["rematch"]:
                    found[token]["rematch"] = receive(connection)
    return found


def requests(server):
    """The status and JSON of each route, when all is well and when it is not."""
    for path in (
        "/games",
        "/rules/pickle?language=ja",
        "/rules/none",
        "/seats/pickle-1",
        "/seats/euchre-None?step=6",
        "/seats/euchre-0?step=999",
        "/seats/none",
    ):
        status, text, _ = server.request(path)
        data = json.loads(text)
        if path == "/games":  # Other plug-ins may be installed.
            data = [game for game in data if game["name"] in GAMES]
        yield f"GET {path}", status, data
    wish = {"game": "pickle", "options": {"players": 2}, "names": ["Ann", "Bo"]}
    yield "POST /tables", *server.post(wish)
    yield "POST /tables, bad option", *server.post(wish | {"options": {"players": 99}})
    yield "POST /tables, bad names", *server.post(wish | {"names": []})
    yield "POST /tables, not JSON", *server.post(b"{")


def messages(server):
    """The type and JSON of each message, as the match of Euchre is finished and played again."""
    *_, before, last, end = euchre().history()
    with server.connect(f"euchre-{last.turn}") as connection:

        def answer(**message):
            connection.send(json.dumps(message))
            return receive(connection)

        action, version = str(end.actions[-1]), last.step
        yield "on arriving", receive(connection)
        yield "out of turn", answer(action=action, version=before.step)
        yield "too early a rematch", answer(type="rematch")
        server.move(f"euchre-{before.turn}", last.actions[-1])
        yield "another's move", receive(connection)
        yield "stale", answer(action=action, version=version - 1)
        yield "the last move, by step", answer(action=action, step=version)
        yield "rematch", answer(type="rematch")
    with server.connect("none") as connection:
        with suppress(ConnectionClosed):
            receive(connection)
        yield "no such token", {"type": "closed", "code": connection.close_code}


def answers(server):
    """By what was asked: the `shape` of the answer, with the values that a program goes by."""
    found = {}
    for name, status, data in requests(server):
        found[name] = [f"status {status}", *_values(data, "field"), *sorted(shape(data))]
    for name, data in messages(server):
        found[f"WebSocket, {name}"] = [*_values(data, "type", "code", "by"), *sorted(shape(data))]
    return found


def _values(data, *keys):
    return [f"{key} {data[key]}" for key in keys if key in data]


def describe(tables):
    with serving(tables) as server:
        return {"flags": flags(), "saved": saved(server, tables), **answers(server)}
