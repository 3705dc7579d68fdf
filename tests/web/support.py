"""A real server on loopback, with plug-ins that it has never seen."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.sync.client import connect

import trickrules as tr
from tests.support import ROOT

PLUG_INS = """\
[trickrules.games]
CrazyEights = tests.sketches.crazy_eights:CrazyEights
DummyWhist = tests.sketches.dummy_whist:DummyWhist
Pinochle = tests.sketches.pinochle:Pinochle
Showing = tests.web.showing:Showing
Clumsy = tests.web.clumsy:Clumsy
"""
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class Server:
    def __init__(self, home, *flags):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.home, self.folder, self.flags = Path(home), Path(home, "tables"), flags
        self.url = f"http://127.0.0.1:{self.port}/"
        self.folder.mkdir(exist_ok=True)
        package = self.home / "sketches-1.dist-info"
        package.mkdir(exist_ok=True)
        (package / "METADATA").write_text("Name: sketches\nVersion: 1\n")
        (package / "entry_points.txt").write_text(PLUG_INS)

    def start(self):
        flags = ["--port", str(self.port), "--folder", self.folder, *self.flags]
        paths = filter(None, [os.environ.get("PYTHONPATH"), str(self.home)])
        with (self.home / "printed").open("a") as printed:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "trickrules", "web", *flags],
                cwd=ROOT,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
                stderr=printed,
            )
        for _ in range(1200):
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.05)
        pytest.fail(f"the server did not start: {self.printed()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def printed(self):
        return (self.home / "printed").read_text()

    def lay(self, token, game, names=NAMES):
        """Save a table for the next start, since no browser can choose the cards.

        Its tokens are `token-0`, `token-1` and so on, and `token-None` for spectators.
        """
        names = names[: game.rules.players]
        table = tr.Table(game, names=names, bots=[n for n, name in enumerate(names) if not name])
        assert not (self.folder / f"{token}.json").exists()
        tokens = {f"{token}-{seat}": seat for seat in (*table.people, None)}
        tr.save(table, self.folder / f"{token}.json")
        (self.folder / f"{token}.seats").write_text(json.dumps({"names": names, "tokens": tokens}))

    def request(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers
        finally:
            connection.close()

    def get(self, path):
        return json.loads(self.request(path)[1])

    def post(self, body, kind="application/json", query=""):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        status, text, _ = self.request(f"/tables{query}", data, **{"Content-Type": kind})
        return status, json.loads(text)

    def open(self, game, names, level="easy", **options):
        _, reply = self.post({"game": game, "names": names, "options": options, "level": level})
        return [link["token"] for link in reply["links"]]

    def connect(self, token, **options):
        url = f"ws://127.0.0.1:{self.port}/seats/{token}"
        return connect(url, proxy=None, max_queue=None, **options)

    def move(self, token, action):
        """Make one move, and return the answer."""
        with self.connect(token) as connection:
            version = version_in(receive(connection))
            connection.send(json.dumps({"action": str(action), "version": version}))
            return receive(connection)

    def path(self, token):
        seats = self.folder.glob("*.seats")
        [path] = [path for path in seats if token in json.loads(path.read_text())["tokens"]]
        return path.with_suffix(".json")

    def game(self, token, rules=None):
        return tr.load(self.path(token), rules=rules)


def moves_in(position):
    return [move["text"] for group in position["scene"]["moves"] for move in group["moves"]]


def version_in(position):
    return position["scene"]["version"]


def receive(connection):
    """The next message, but for the `table` with which a connection begins."""
    message = json.loads(connection.recv(timeout=60))
    return receive(connection) if message["type"] == "table" else message
