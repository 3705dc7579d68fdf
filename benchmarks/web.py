"""How long a move takes at a table without bots, alone and beside 30 tables of busy bots.

It starts `trickrules web` on this machine. A move is timed from sending it to its answer.
"""

import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

BOT_TABLES, MOVES = 30, 100


def sit(port: int, game: str, names: list[str | None], **options: int) -> Any:
    """Open a table, and connect to its first person's seat."""
    body = json.dumps({"game": game, "names": names, "options": options})
    server = HTTPConnection("127.0.0.1", port)
    server.request("POST", "/tables", body, {"Content-Type": "application/json"})
    token = json.load(server.getresponse())["links"][0]["token"]
    return connect(f"ws://127.0.0.1:{port}/seats/{token}", proxy=None)


async def move(seat: ClientConnection, position: Any) -> None:
    """Make the first move on offer, if there is one."""
    for group in position["scene"]["moves"][:1]:
        action = group["moves"][0]["text"]
        await seat.send(json.dumps({"action": action, "version": position["scene"]["version"]}))


async def time_moves(port: int) -> list[float]:
    waits = []
    async with sit(port, "highlow-cross", ["Ann"], players=1, rounds=MOVES) as seat:
        await seat.recv()  # The first is about the table as a whole.
        message = await seat.recv()
        for _ in range(MOVES):
            await asyncio.sleep(0.03)
            position, start = json.loads(message), time.perf_counter()
            await move(seat, position)
            message = await seat.recv()
            waits.append(time.perf_counter() - start)
    return waits


async def keep_bots_busy(port: int, steps: list[int], table: int) -> None:
    """The one person at this table answers at once, so its bots are always thinking."""
    async with sit(port, "pickle", ["Bo", None, None, None], target=10**6) as seat:
        await seat.recv()
        async for message in seat:
            position = json.loads(message)
            steps[table] = position["scene"]["version"]
            await move(seat, position)


async def measure(port: int) -> None:
    alone, steps = await time_moves(port), [0] * BOT_TABLES
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(keep_bots_busy(port, steps, n)) for n in range(BOT_TABLES)]
        while sum(steps) < BOT_TABLES:  # Until the bots are under way.
            await asyncio.sleep(0.1)
        before = sum(steps)
        beside = await time_moves(port)
        bot_moves = sum(steps) - before
        for table in tables:
            table.cancel()
    for name, waits in (("alone", alone), (f"beside {BOT_TABLES} bot tables", beside)):
        print(f"{name}: median {median(waits) * 1e3:.1f} ms, 95% within {p95(waits) * 1e3:.1f} ms")
    print(
        f"ratio: {median(beside) / median(alone):.1f} × at the median, "
        f"{p95(beside) / p95(alone):.1f} × at 95%; the bot tables made {bot_moves} moves meanwhile"
    )


def p95(waits: list[float]) -> float:
    return quantiles(waits, n=20)[-1]


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        flags = ["--port", str(port), "--folder", folder]
        command = [sys.executable, "-m", "trickrules", "web", *flags]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
            try:
                while server.poll() is None and not is_listening(port):
                    time.sleep(0.1)
                asyncio.run(measure(port))
            finally:
                server.terminate()


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


if __name__ == "__main__":
    main()
