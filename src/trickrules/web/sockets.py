"""One connection to a table. Its token decides the seat, and the seat all that it is sent."""

import asyncio
import json
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

import trickrules as tr
from trickrules.web import messages
from trickrules.web.guards import read
from trickrules.web.live import News, Notice, Rematch, Table
from trickrules.web.messages import Viewer
from trickrules.web.mistakes import running_the_rules
from trickrules.web.tables import Lobby
from trickrules.web.words import RequestError, known_language, word


async def sit_down(socket: WebSocket) -> None:
    token, language = socket.path_params["token"], socket.query_params.get("language")
    lobby: Lobby = socket.app.state.lobby
    table = await lobby.find(token)
    await socket.accept()
    if table is None or table.is_full(token):
        code = 4404 if table is None else 4429
        await socket.close(code, word("en", f"closed.{code}"))
        return
    viewer = Viewer(table.now, table.tokens[token], known_language(language))
    lobby.use(table)
    with table.listening(token) as news:
        async with asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(_tell(socket, table, token, viewer, news))
            await _listen(socket, lobby, table, viewer)
            telling.cancel()


async def _send(socket: WebSocket, message: object) -> None:
    """If the other end has gone, `_listen` is about to hear of it."""
    if socket.application_state is WebSocketState.CONNECTED:
        with suppress(WebSocketDisconnect):
            await socket.send_text(json.dumps(tr.to_data(message)))


async def _tell(
    socket: WebSocket, table: Table, token: str, viewer: Viewer, news: asyncio.Queue[News]
) -> None:
    is_first = True
    while True:
        match await news.get():
            case Rematch(by, tokens):
                await _send(socket, {"type": "rematch", "by": by, "token": tokens[token]})
            case Notice(code, seat):
                await _send(socket, messages.notice(code, seat, viewer))
            case now:
                try:
                    with running_the_rules():
                        position = messages.position(now, viewer, is_first=is_first)
                except RequestError as error:
                    await _send(socket, messages.refused(error, viewer))
                    continue
                await _send(socket, position | {"has_chosen": viewer.seat in table.chosen})
                is_first = False


async def _listen(socket: WebSocket, lobby: Lobby, table: Table, viewer: Viewer) -> None:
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
                version = table.now.version
                hint = messages.hint(*await table.advise(viewer.seat), viewer)
                await _send(socket, hint | {"version": version})
            else:
                version = asked.get("version", -1)
                await table.act(asked.get("action", ""), seat=viewer.seat, version=version)
        except (tr.IllegalActionError, RequestError) as error:
            await _send(socket, messages.refused(error, viewer))
