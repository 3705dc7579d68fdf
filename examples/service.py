"""A stateless service for any game: uvicorn examples.service:app"""

import secrets
import sqlite3
from contextlib import closing
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

import trickrules as tr
from trickrules.options import configure

app = FastAPI()


def sql(status_if_none: int, statement: str, *values: object) -> Any:
    """Run a statement as one transaction, and give its first row."""
    with closing(sqlite3.connect("tables.db")) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS tables (key PRIMARY KEY, record)")
        db.execute("CREATE TABLE IF NOT EXISTS seats (token UNIQUE, key, seat, UNIQUE (key, seat))")
        if not (rows := db.execute(statement, values).fetchall()):
            raise HTTPException(status_if_none)
    return rows[0]


@app.exception_handler(tr.SetupError)
@app.exception_handler(tr.IllegalActionError)
def refuse(request: Request, error: tr.SetupError | tr.IllegalActionError) -> JSONResponse:
    status = 409 if isinstance(error, tr.IllegalActionError) else 422
    return JSONResponse({"detail": str(error), "refusal": tr.to_data(error.refusal)}, status)


@app.post("/tables")
def start(game: str, options: dict[str, Any], people: int = 1) -> tr.Json:
    rules = configure(tr.find_rules(game), options)
    if not 1 <= people <= rules.players:
        raise HTTPException(422, f"people must be from 1 to {rules.players}.")
    table = tr.Table(tr.Game.new(rules), bots=range(people, rules.players)).play_bots()
    key = secrets.token_urlsafe()
    sql(500, "INSERT INTO tables VALUES (?, ?) RETURNING key", key, tr.dumps(table))
    return {"key": key}


@app.post("/tables/{key}/{seat}")
def sit(key: str, seat: int) -> tr.Json:
    """The first to ask for a seat gets its token. Nobody gets a bot's."""
    [record] = sql(404, "SELECT record FROM tables WHERE key = ?", key)
    if seat not in tr.loads_table(record).people:
        raise HTTPException(404)
    token = secrets.token_urlsafe()
    sql(409, "INSERT OR IGNORE INTO seats VALUES (?, ?, ?) RETURNING key", token, key, seat)
    return {"token": token}


SEAT = "SELECT key, seat, record FROM seats JOIN tables USING (key) WHERE token = ?"
SWAP = "UPDATE tables SET record = ? WHERE key = ? AND record = ? RETURNING key"


@app.get("/seats/{token}")
def look(token: str, since: int | None = None) -> tr.Json:
    _, seat, record = sql(404, SEAT, token)
    table = tr.loads_table(record)
    if since is not None:
        since = max(since, table.version - 100)  # Old news takes time to tell.
    return tr.to_data(table.scene(seat, since=since))


@app.post("/seats/{token}")
def move(token: str, text: str, version: int) -> tr.Json:
    key, seat, record = sql(404, SEAT, token)
    table = tr.loads_table(record).apply(text, seat=seat, version=version).play_bots()
    sql(409, SWAP, tr.dumps(table), key, record)  # Unless another request has saved meanwhile.
    return tr.to_data(table.scene(seat, since=version))
