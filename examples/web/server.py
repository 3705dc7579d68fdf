"""A card table in the browser. From the project's root: python -m examples.web.server"""

from __future__ import annotations

import argparse
import asyncio
import json
import mimetypes
from collections.abc import Iterable
from pathlib import Path

import attrs
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

import trickrules as tr
from examples.web import games, messages
from examples.web.captions import Captions
from examples.web.guards import MAX_MESSAGE, KnownHosts, read_body
from examples.web.live import Table
from examples.web.sockets import sit_down
from examples.web.tables import Lobby
from examples.web.words import RequestError, known_language


def reply(data: object, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(json.dumps(tr.to_data(data)), status, headers, "application/json")


def language_of(request: Request) -> str:
    return known_language(request.query_params.get("language"))


async def refuse(request: Request, error: Exception) -> Response:
    why = error if isinstance(error, RequestError) else RequestError("bad_option", reason=error)
    said = why.said(language_of(request))
    return reply({"error": str(why), "said": said, "field": why.field}, why.status)


async def list_games(request: Request) -> Response:
    return reply(games.describe_games(language_of(request)))


async def show_rules(request: Request) -> Response:
    return reply({"html": games.rules_html(request.path_params["game"], language_of(request))})


async def open_table(request: Request) -> Response:
    asked, lobby = await read_body(request), request.app.state.lobby
    wish = asked.get("game", ""), asked.get("options", {}), asked.get("names")
    table = await asyncio.to_thread(lobby.open, *wish, level=asked.get("level", "hard"))
    return reply({"links": [{"seat": s, "token": token} for token, s in table.tokens.items()]})


async def look(request: Request) -> Response:
    """What a seat would be sent on sitting down: now, or at an earlier `step`."""
    token = request.path_params["token"]
    table: Table | None = request.app.state.lobby.find(token)
    if table is None:
        raise RequestError("closed.4404", status=404)
    steps = {str(game.step): game for game in table.game.history()}
    game = steps.get(request.query_params.get("step", str(table.game.step)))
    if game is None:
        raise RequestError("no_such_step", status=404)
    # An earlier position gets its step for a version, so a move against it is refused as stale.
    then = table.now if game is table.game else attrs.evolve(table.now, game=game, version=None)
    words = Captions(then, table.tokens[token], language_of(request))
    return reply(messages.catch_up(then, table.sheet, words))


class Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # Or an upgrade mixes old scripts with new.
        return response


def create_app(folder: Path, hosts: Iterable[str] = ()) -> Starlette:
    """It answers to localhost, to any IP address, and to the names in `hosts`."""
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
            Mount("/", Page(directory=Path(__file__).with_name("static"), html=True)),
        ],
        middleware=[Middleware(KnownHosts, names=hosts)],
        exception_handlers={ValueError: refuse},
    )
    app.state.lobby = Lobby(folder)
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A card table in the browser.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--folder", type=Path, default=Path("tables"), help="for saved tables")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name by which browsers may reach this server; repeat it for more",
    )
    args = parser.parse_args()
    print(f"Open http://{args.host}:{args.port}/", flush=True)
    # Below this log level, uvicorn would print the tokens.
    uvicorn.run(
        create_app(args.folder, [args.host, *args.allow_host]),
        host=args.host,
        port=args.port,
        ws_max_size=MAX_MESSAGE,
        log_level="warning",
    )
