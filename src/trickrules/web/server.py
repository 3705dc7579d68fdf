"""The server that `trickrules web` runs: its checks on what arrives, its routes, its sockets."""

import asyncio
import json
import mimetypes
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import filelock
import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

import trickrules as tr
from trickrules.web import games
from trickrules.web.messages import CATALOGUES, Message, RequestError, Viewer, failure, word
from trickrules.web.tables import Lobby, News, Table, running_the_rules

MAX_MESSAGE = 4096


def read(message: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(message), dict):
            return data
    raise RequestError("not_an_object")


async def read_body(request: Request) -> dict[str, Any]:
    # Another site's page cannot send this type without asking first, so it cannot open tables.
    kind = request.headers.get("content-type", "").partition(";")[0]
    if kind.strip().lower() != "application/json":
        raise RequestError("not_json", status=415)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE:
            raise RequestError("too_long", status=413, limit=MAX_MESSAGE)
    return read(body)


class KnownHosts:
    """Refuse any other `Host`, or another site could point its own name at this server."""

    def __init__(self, app: ASGIApp, names: Iterable[str]) -> None:
        self.app, self.names = app, {"localhost", *map(_name_in, names)} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._knows(HTTPConnection(scope)):
            await self.app(scope, receive, send)
        else:
            await PlainTextResponse(word("en", "unknown_host"), 403)(scope, receive, send)

    def _knows(self, request: HTTPConnection) -> bool:
        with suppress(ValueError):
            name = _name_in(request.headers.get("host", ""))
            return bool(name in self.names or ip_address(name))
        return False


def _name_in(address: str) -> str:
    """The name alone, in lower case, of `Cards.example:8000` or `https://cards.example/`."""
    return (urlsplit(address if "//" in address else f"//{address}").hostname or "").rstrip(".")


def reply(data: object, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(json.dumps(tr.to_data(data)), status, headers, "application/json")


def language_of(request: HTTPConnection) -> str:
    return asked if (asked := request.query_params.get("language", "")) in CATALOGUES else "en"


async def refuse(request: Request, error: Exception) -> Response:
    return reply(*failure(error, language_of(request)))


async def list_games(request: Request) -> Response:
    return reply([*games.describe_games(language_of(request), request.app.state.first)])


async def show_rules(request: Request) -> Response:
    return reply({"html": games.rules_html(request.path_params["game"], language_of(request))})


async def open_table(request: Request) -> Response:
    table = await request.app.state.lobby.open(await read_body(request))
    return reply({"links": [{"seat": s, "token": token} for token, s in table.tokens.items()]})


async def look(request: Request) -> Response:
    token = request.path_params["token"]
    if not (table := await request.app.state.lobby.find(token)):
        raise RequestError("closed.4404", status=404)
    viewer = Viewer(table.now, table.tokens[token], language_of(request))
    position = viewer.look(table.now, request.query_params.get("row"))
    return reply(position | {"rematch": table.rematch and table.rematch["tokens"][token]})


async def sit_down(socket: WebSocket) -> None:
    """One connection to a table. Its token decides the seat, and the seat all that it is sent."""
    token, lobby = socket.path_params["token"], socket.app.state.lobby
    table = await lobby.find(token)
    await socket.accept()
    if table is None or table.is_full(token):
        code = 4404 if table is None else 4429
        await socket.close(code, word("en", f"closed.{code}"))
        return
    viewer = Viewer(table.now, table.tokens[token], language_of(socket))
    lobby.use(table)
    with table.listening(token, socket.query_params.get("seen", "")) as news:
        async with asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(_tell(socket, viewer, news))
            await _listen(socket, viewer, table, lobby)
            telling.cancel()


async def _tell(socket: WebSocket, viewer: Viewer, news: asyncio.Queue[News]) -> None:
    while True:
        message_for = await news.get()
        try:
            with running_the_rules():
                message = message_for(viewer)
        except RequestError as error:
            message = viewer.refused(error)
        await _send(socket, message)


async def _listen(socket: WebSocket, viewer: Viewer, table: Table, lobby: Lobby) -> None:
    async def give_hint() -> None:
        await _send(socket, await table.hint_for(viewer))

    hinting: asyncio.Future[None] = asyncio.Future()  # It runs apart, so no move waits for it.
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        lobby.use(table)
        try:
            asked = read(message.get("text") or "")
            if asked.get("type") == "rematch":
                await lobby.offer_rematch(table, viewer.seat)
            elif asked.get("type") == "choose":
                table.choose_early(asked.get("action"), viewer.seat)
                await _send(socket, {"type": "chosen"})
            elif asked.get("type") == "hint":
                hinting.cancel()
                hinting = asyncio.create_task(give_hint())
            else:
                await table.act(asked.get("action", ""), viewer.seat, asked.get("version", -1))
        except (tr.IllegalActionError, RequestError) as error:
            await _send(socket, viewer.refused(error))
    hinting.cancel()


async def _send(socket: WebSocket, message: Message) -> None:
    """If the other end has gone, `_listen` is about to hear of it."""
    if socket.application_state is WebSocketState.CONNECTED:
        with suppress(WebSocketDisconnect):
            await socket.send_text(json.dumps(tr.to_data(message)))


class Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # Or an upgrade mixes old scripts with new.
        return response


def create_app(
    folder: Path, hosts: Iterable[str] = (), first: type[tr.Rules] | None = None
) -> Starlette:
    """It answers to localhost, any IP address and `hosts`. Its lobby starts on the game `first`."""
    # Some systems' registries call a script plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Starlette(
        routes=[
            Route("/games", list_games),
            Route("/rules/{game}", show_rules),
            Route("/tables", open_table, methods=["POST"]),
            Route("/seats/{token}", look),
            WebSocketRoute("/seats/{token}", sit_down),
            Mount("/", Page(packages=[("trickrules.web", "static")], html=True)),
        ],
        exception_handlers={ValueError: refuse, ClientDisconnect: refuse},
    )
    app.add_middleware(KnownHosts, names=hosts)
    app.state.lobby, app.state.first = Lobby(folder), first
    return app


def serve(
    folder: Path, host: str, port: int, allowed_hosts: Iterable[str], first: type[tr.Rules]
) -> None:
    """Run until it is interrupted. Raises `SetupError` if another server has the folder."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        advice = "Stop that one, or give another --folder."
        raise tr.SetupError(f"Another server is using the folder {folder}. {advice}") from None
    with lock:
        app = create_app(folder, [host, *allowed_hosts], first)
        print(f"Open http://{host}:{port}/", flush=True)
        # Below this log level, uvicorn would print the tokens.
        uvicorn.run(app, host=host, port=port, ws_max_size=MAX_MESSAGE, log_level="warning")
