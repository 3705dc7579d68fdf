"""A card table in the browser. From the project's root: python -m examples.web.server"""

from __future__ import annotations

import argparse
import asyncio
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import trickrules as tr
from examples.web.tables import Lobby, Table
from trickrules import options

MAX_MESSAGE = 4096
MAX_CONNECTIONS = 32  # To one table.


def reply(data: object, status: int = 200) -> Response:
    return Response(json.dumps(tr.to_data(data)), status, media_type="application/json")


def read(message: str | bytes) -> dict[str, Any]:
    """A message from a browser, which may be anything. Raises `ValueError`."""
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(message), dict):
            return data
    raise ValueError("A message must be a JSON object.")


async def list_games(request: Request) -> Response:
    games = []
    for name in tr.available_games():
        with suppress(tr.SetupError):  # A broken plug-in spoils no other game.
            rules = tr.new_game(name).rules
            described = options.describe(type(rules))
            games.append({"name": name, "players": rules.players, "options": described})
    return reply(games)


async def open_table(request: Request) -> Response:
    # Another site's page cannot send this type without asking first, so it cannot open tables.
    if request.headers.get("content-type") != "application/json":
        return reply({"error": "Send application/json."}, 415)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE:
            return reply({"error": f"A message is at most {MAX_MESSAGE} bytes."}, 413)
    try:
        asked = read(body)
        lobby: Lobby = request.app.state.lobby
        table = lobby.open(asked.get("game", ""), asked.get("options", {}), asked.get("names"))
    except ValueError as error:
        return reply({"error": str(error)}, 400)
    return reply({"links": [{"seat": s, "token": token} for token, s in table.tokens.items()]})


async def sit_down(socket: WebSocket) -> None:
    """The token decides the seat, and the seat decides all that this connection is sent."""
    token = socket.path_params["token"]
    table: Table | None = socket.app.state.lobby.find(token)
    await socket.accept()
    if table is None:
        return await socket.close(4404, "This link leads to no table.")
    if table.connections >= MAX_CONNECTIONS:
        return await socket.close(4429, "Too many are connected to this table.")
    seat = table.tokens[token]
    table.connections += 1
    table.wake_bots()
    telling = asyncio.create_task(tell(socket, table, seat))
    try:
        with suppress(WebSocketDisconnect):
            await listen(socket, table, seat)
    finally:
        table.connections -= 1
        telling.cancel()


async def tell(socket: WebSocket, table: Table, seat: int | None) -> None:
    games: tuple[tr.Game, ...] = (table.game,)
    with suppress(WebSocketDisconnect):
        while True:
            for game in games:
                await socket.send_text(json.dumps(table.message(game, seat)))
            games = await table.games_after(games[-1].step)


async def listen(socket: WebSocket, table: Table, seat: int | None) -> None:
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        try:
            move = read(message.get("text") or "")
            # A step will do for a version, so long as nothing has been taken back.
            version = move.get("version", move.get("step", -1))
            await table.act(move.get("action", ""), seat=seat, version=version)
        except (ValueError, OSError) as error:
            reason = "The server could not save that move." if isinstance(error, OSError) else error
            refusal = error.refusal if isinstance(error, tr.IllegalActionError) else None
            words = {"text": str(reason), "said": table.say(refusal or reason)}
            code = refusal.code if refusal else None
            await socket.send_text(json.dumps({"type": "refused", "code": code, **words}))


def create_app(folder: Path) -> Starlette:
    app = Starlette(
        routes=[
            Route("/games", list_games),
            Route("/tables", open_table, methods=["POST"]),
            WebSocketRoute("/seats/{token}", sit_down),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
    )
    app.state.lobby = Lobby(folder)
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A card table in the browser.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--folder", type=Path, default=Path("tables"), help="for saved tables")
    args = parser.parse_args()
    print(f"Open http://{args.host}:{args.port}/", flush=True)
    # Below this log level, uvicorn would print the tokens.
    uvicorn.run(
        create_app(args.folder),
        host=args.host,
        port=args.port,
        ws_max_size=MAX_MESSAGE,
        log_level="warning",
    )
