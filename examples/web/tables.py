"""Every table: opening one, finding it by a link, and loading them all after a restart."""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock

import attrs

import trickrules as tr
from examples.web.bots import Bots
from examples.web.games import start_game
from examples.web.live import SEATS_FORMAT, Rematch, Table, saving
from examples.web.words import RequestError
from trickrules.bots import LEVELS

MAX_TABLES = 100  # That are still being played.
MAX_NAME = 20

log = logging.getLogger(__name__)


def _seat_people(game: tr.Game, names: list[str | None]) -> tr.Table:
    """A bot takes each seat that has no name."""
    return tr.Table(game, names=names, bots=[seat for seat, name in enumerate(names) if not name])


class Lobby:
    """Every table, by the tokens in its links."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tables: list[Table] = []
        self._bots, self._opening = Bots(), Lock()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for seats in folder.glob("*.seats"):
            try:
                self.tables.append(self._load(seats))
            except (OSError, ValueError, TypeError, KeyError) as error:
                log.warning("Leaving out the table %s: %s", seats, error)

    def _load(self, seats: Path) -> Table:
        saved, path = {"format": 1, **json.loads(seats.read_bytes())}, seats.with_suffix(".json")
        if saved["format"] not in (1, 2, SEATS_FORMAT):
            raise ValueError(f"its format, {saved['format']}, needs a later release")
        as_opened = partial(_seat_people, names=saved["names"])
        now = tr.load_table(path, max_size=2**30, if_plain=as_opened)
        table = Table(path, now, dict(saved["tokens"]), self._bots, saved.get("level", "hard"))
        table.rematch = Rematch(**saved["rematch"]) if saved.get("rematch") else None
        return table

    def find(self, token: str) -> Table | None:
        return next((table for table in self.tables if token in table.tokens), None)

    def open(self, name: str, options: object, names: object, level: object = "hard") -> Table:
        """A new table, from whatever a browser sent. Raises `ValueError` to say what is wrong."""
        game = start_game(name, options)
        if not isinstance(names, list) or len(names) != game.rules.players or not any(names):
            raise RequestError("bad_seats", field="names", players=game.rules.players)
        for each in names:
            if each is not None and not (isinstance(each, str) and 0 < len(each) <= MAX_NAME):
                raise RequestError("bad_name", field="names", limit=MAX_NAME)
        if not (isinstance(level, str) and level in LEVELS):
            raise RequestError("bad_level")
        with self._adding(_seat_people(game, names), level) as table:
            return table

    async def offer_rematch(self, table: Table, seat: int | None) -> None:
        """Open one new table for the same people, however many of them ask."""
        if seat is None or not table.game.is_over:
            raise RequestError("no_rematch")
        async with table.changing:
            if table.rematch is None:
                table.rematch = await asyncio.to_thread(self._rematch, table, seat)
                table.announce(table.rematch)

    def _rematch(self, old: Table, by: int) -> Rematch:
        # A new table's version starts at its step, which is all that an older page sends back.
        with self._adding(attrs.evolve(old.now.rematch(), version=0), old.level) as new:
            token_of = {seat: token for token, seat in new.tokens.items()}
            rematch = Rematch(by, {token: token_of[seat] for token, seat in old.tokens.items()})
            old.save_seats(rematch)
            return rematch

    @contextmanager
    def _adding(self, now: tr.Table, level: str) -> Iterator[Table]:
        """A new table. Unless it and all else in the block is saved, nothing is left of it."""
        tokens = {secrets.token_urlsafe(16): seat for seat in (*now.people, None)}
        table = Table(self.folder / f"{secrets.token_hex(8)}.json", now, tokens, self._bots, level)
        with self._opening, saving():
            if sum(not each.game.is_over for each in self.tables) >= MAX_TABLES:
                raise RequestError("too_many_tables", limit=MAX_TABLES)
            try:
                tr.save(now, table.path)
                table.save_seats()
                yield table
            except OSError:
                for suffix in (".seats", ".json"):
                    with suppress(OSError):
                        table.path.with_suffix(suffix).unlink()
                raise
            self.tables.append(table)
