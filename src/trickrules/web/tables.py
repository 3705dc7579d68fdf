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
from typing import Any

import attrs

import trickrules as tr
from trickrules.web.bots import Bots
from trickrules.web.games import seat_people, table_for
from trickrules.web.live import SEATS_FORMAT, Rematch, Table, saving
from trickrules.web.words import RequestError

MAX_TABLES = 100  # That are still being played.

log = logging.getLogger(__name__)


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
            except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
                log.warning("Leaving out the table %s: %s", seats, error)

    def _load(self, seats: Path) -> Table:
        saved, path = {"format": 1, **json.loads(seats.read_bytes())}, seats.with_suffix(".json")
        if saved["format"] not in (1, 2, SEATS_FORMAT):
            raise ValueError(f"its format, {saved['format']}, needs a later release")
        as_opened = partial(seat_people, names=saved["names"])
        now = tr.load_table(path, max_size=2**30, if_plain=as_opened)
        table = Table(path, now, dict(saved["tokens"]), self._bots, saved.get("level", "hard"))
        table.rematch = Rematch(**saved["rematch"]) if saved.get("rematch") else None
        return table

    def find(self, token: str) -> Table | None:
        return next((table for table in self.tables if token in table.tokens), None)

    def open(self, *wish: Any) -> Table:
        """Add the table that `table_for` makes of whatever a browser sent."""
        with self._adding(*table_for(*wish)) as table:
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
