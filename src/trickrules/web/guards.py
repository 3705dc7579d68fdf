"""Checks on what arrives from the network, which may be anything."""

import json
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from trickrules.web.words import RequestError, word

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
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_MESSAGE:
                raise RequestError("too_long", status=413, limit=MAX_MESSAGE)
    except ClientDisconnect:
        raise RequestError("cut_off") from None
    return read(body)


class KnownHosts:
    """Refuse any other `Host`, or another site could point its own name at this server."""

    def __init__(self, app: ASGIApp, names: Iterable[str]) -> None:
        self.app, self.names = app, {"localhost", *map(_name_in, names)} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._knows(Headers(scope=scope).get("host", "")):
            await self.app(scope, receive, send)
        else:
            await PlainTextResponse(word("en", "unknown_host"), 403)(scope, receive, send)

    def _knows(self, host: str) -> bool:
        with suppress(ValueError):
            return bool(_name_in(host) in self.names or ip_address(_name_in(host)))
        return False


def _name_in(address: str) -> str:
    """The name alone, in lower case, of `Cards.example:8000` or `https://cards.example/`."""
    return (urlsplit(address if "//" in address else f"//{address}").hostname or "").rstrip(".")
