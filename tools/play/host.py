"""The Python in the manual's worker. It answers the page as `trickrules web` does, for one person.

It keeps no table. The page stores each, and sends it along with every request about it.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from traceback import format_exception_only
from typing import Any

import attrs

import trickrules as tr
from trickrules.bots import random_bot
from trickrules.loading import game_files
from trickrules.web import games
from trickrules.web.messages import Message, RequestError, Viewer, failure

FORMAT = 1  # Of a stored table.
EDITED = Path("mygame.py")

Data = dict[str, Any]


def answer(request: str) -> str:
    """The reply to a request for one of the `JOBS`. Both are JSON."""
    asked = json.loads(request)
    try:
        reply = JOBS[asked.pop("job")](**asked)
    except Exception as error:
        reply = _failure(error, asked.get("language", "en"))
    return json.dumps(tr.to_data(reply))


def _failure(error: Exception, language: str) -> Data:
    if mistake := game_files.mistake_behind(error):
        return {"error": mistake.what, "said": str(mistake), "line": mistake.line}
    if isinstance(error, ValueError):
        return failure(error, language)[0]
    said = "".join(format_exception_only(error)).strip()
    return {"error": said, "said": said}


# Tables.

_latest: dict[str, tr.Table] = {}  # By its record, so that a move need not replay the match.


def _stored(table: tr.Table) -> Data:
    _latest.clear()
    _latest[record := tr.dumps(table)] = table
    return {"format": FORMAT, "level": table.level, "record": record}


def _table(stored: Data | None) -> tr.Table:
    if not stored or stored.get("format") != FORMAT:
        raise RequestError("closed.4404")
    table = _latest.get(stored["record"]) or tr.loads_table(stored["record"])
    return attrs.evolve(table, level=stored["level"])  # Records before format 5 lack it.


def _for_one(table: tr.Table) -> tr.Table:
    """The first person keeps their seat, and bots take all the others."""
    seat = next(iter(table.people), 0)
    return attrs.evolve(table, bots=[each for each in range(len(table.names)) if each != seat])


def new_table(body: Data, language: str) -> Data:
    return {"stored": _stored(_for_one(games.table_for(body)))}


def open_record(record: str, language: str) -> Data:
    """A plain record does not say who sat where, so the person takes the seat that is to act."""

    def seated(game: tr.Game) -> tr.Table:
        return tr.Table(game, bots=range(game.turn or 0))

    return {"stored": _stored(_for_one(tr.loads_table(record, if_plain=seated)))}


def look(stored: Data | None, language: str, row: str | None = None) -> Message:
    table = _table(stored)
    return Viewer(table, table.people[0], language).look(table, row)


def talk(stored: Data, language: str, asked: Data) -> Data:
    """What comes of one message from the page, or of the `type` `sit` or `bot`."""
    table = before = _table(stored)
    seat, reply, told = table.people[0], Data(), list[Message]()
    viewer = Viewer(table, seat, language)
    try:
        match asked.get("type"):
            case "sit":
                told += [viewer.welcome(table, asked.get("seen", "")), viewer.position(table)]
            case "hint":
                told += [viewer.hint(table)] if table.game.turn == seat else []
            case "rematch":
                reply["rematch"] = _stored(table.rematch()) | {"by": seat}
            case "bot":  # Another tab may have moved for it.
                table = _after_a_bot(table, viewer, told) if table.is_bots_turn else table
            case "choose":  # The bots have moved by now, so this seat's turn has come.
                table = table.apply(asked["action"], seat=seat)
            case _:
                table = table.apply(asked["action"], seat=seat, version=asked["version"])
    except tr.IllegalActionError as error:
        told += [viewer.refused(error)]
    if table is not before:
        told += [viewer.position(table)]
        reply["stored"] = _stored(table)
    return reply | {"messages": told, "is_bots_turn": table.is_bots_turn}


def _after_a_bot(table: tr.Table, viewer: Viewer, told: list[Message]) -> tr.Table:
    try:
        return table.play_bot()
    except tr.BotError as error:
        if game_files.mistake_behind(error):
            raise
        told += [viewer.notice("bot_failed", table)]
        return table.play_bot(random_bot)


# The editor.


@lru_cache(maxsize=1)
def _edited(source: str) -> tr.Rules:
    game_files.close_files()
    _latest.clear()
    EDITED.write_text(source, "utf-8")
    try:
        return tr.new_game(game_files.game_name(str(EDITED))).rules
    except BaseException:
        _edited.cache_clear()  # The file that it remembers is closed now.
        raise


def play_edited(source: str, name: str) -> Data:
    game = tr.Game.new(_edited(source))
    table = tr.Table(game, names=[name] + [None] * (game.rules.players - 1), level="medium")
    return {"stored": _stored(_for_one(table))}


def check_edited(source: str, matches: int) -> Data:
    from trickrules import testing

    try:
        testing.check_rules(_edited(source), matches=matches)
    except testing.ConformanceError as error:
        if game_files.mistake_behind(error):
            raise
        return {"error": error.check, "said": str(error)}
    return {}


JOBS: dict[str, Callable[..., object]] = {
    "games": lambda language: [*games.describe_games(language)],
    "rules": lambda game, language: {"html": games.rules_html(game, language)},
    "tables": new_table,
    "open": open_record,
    "look": look,
    "talk": talk,
    "play": play_edited,
    "check": check_edited,
}
