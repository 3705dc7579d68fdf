"""The routes, and the server that `trickrules web` runs."""

from __future__ import annotations

import json
import mimetypes
from collections.abc import Iterable
from pathlib import Path

import filelock
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

import trickrules as tr
from trickrules.web import games, messages
from trickrules.web.guards import MAX_MESSAGE, KnownHosts, read_body
from trickrules.web.live import Table
from trickrules.web.sockets import sit_down
from trickrules.web.tables import Lobby
from trickrules.web.words import RequestError, known_language


def reply(data: object, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(json.dumps(tr.to_data(data)), status, headers, "application/json")


def language_of(request: Request) -> str:
    return known_language(request.query_params.get("language"))


async def refuse(request: Request, error: Exception) -> Response:
    return reply(*messages.failure(error, language_of(request)))


async def list_games(request: Request) -> Response:
    return reply(games.describe_games(language_of(request), request.app.state.first))


async def show_rules(request: Request) -> Response:
    return reply({"html": games.rules_html(request.path_params["game"], language_of(request))})


async def open_table(request: Request) -> Response:
    table = await request.app.state.lobby.open(await read_body(request))
    return reply({"links": [{"seat": s, "token": token} for token, s in table.tokens.items()]})


async def look(request: Request) -> Response:
    """What a seat would be sent on sitting down: now, or at an earlier `step`."""
    token = request.path_params["token"]
    table: Table | None = await request.app.state.lobby.find(token)
    if table is None:
        raise RequestError("closed.4404", status=404)
    step, rematch = request.query_params.get("step"), table.rematch and table.rematch.tokens[token]
    position = messages.at_step(table.now, step, table.tokens[token], language_of(request))
    return reply(position | {"rematch": rematch})


class Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # Or an upgrade mixes old scripts with new.
        return response


def create_app(
    folder: Path, hosts: Iterable[str] = (), first: type[tr.Rules] | None = None
) -> Starlette:
    """It answers to localhost, to any IP address, and to the names in `hosts`.

    Its lobby starts on the game `first`.
    """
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
        middleware=[Middleware(KnownHosts, names=hosts)],
        exception_handlers={ValueError: refuse},
    )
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
