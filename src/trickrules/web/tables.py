"""Every table: opening one, and finding it by a link. An idle table is kept only on disk."""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import trickrules as tr
from trickrules.web.bots import Bots
from trickrules.web.games import seat_people, table_for
from trickrules.web.live import SEATS_FORMAT, Rematch, Table, saving
from trickrules.web.words import RequestError

MAX_TABLES = 100  # That are neither over nor idle.
IDLE_AFTER = 600  # Seconds in which nobody has sat down at a table, or sent it anything.

log = logging.getLogger(__name__)


class Lobby:
    """Every table in a folder, by the tokens in its links."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._bots, self._changing = folder, Bots(), asyncio.Lock()
        self._paths: dict[str, Path] = {}
        self._last_used: dict[Table, float] = {}
        # While anything still holds a table, such as a connection, it is never loaded again.
        self._loaded: WeakValueDictionary[Path, Table] = WeakValueDictionary()
        for path in (seats.with_suffix(".json") for seats in folder.glob("*.seats")):
            with _unless_damaged(path):
                self._paths |= dict.fromkeys(_seats_of(path)["tokens"], path)

    async def find(self, token: str) -> Table | None:
        if (path := self._paths.get(token)) is None:
            return None
        if table := self._loaded.get(path):
            return table
        async with self._changing:  # Another request may be loading it.
            with _unless_damaged(path):
                table = self._loaded.get(path) or await asyncio.to_thread(self._load, path)
                self._loaded[path] = table
        return table

    def _load(self, path: Path) -> Table:
        saved = _seats_of(path)
        as_opened = partial(seat_people, names=saved["names"])
        now = tr.load_table(path, max_size=2**30, if_plain=as_opened)
        table = Table(path, now, dict(saved["tokens"]), self._bots, saved["level"])
        table.rematch = saved["rematch"] and Rematch(**saved["rematch"])
        return table

    def use(self, table: Table) -> None:
        """Keep a table in memory, and count it towards the limit, until it is idle."""
        self._drop_idle()
        self._last_used[table] = time.monotonic()

    def _drop_idle(self) -> None:
        since = time.monotonic() - IDLE_AFTER
        self._last_used = {table: at for table, at in self._last_used.items() if at > since}

    async def open(self, asked: dict[str, Any]) -> Table:
        """Add the table that `table_for` makes of whatever a browser sent."""
        async with self._adding(*await asyncio.to_thread(table_for, asked)) as table:
            return table

    async def offer_rematch(self, old: Table, by: int | None) -> None:
        """Open one new table for the same people, however many of them ask."""
        if by is None or not old.game.is_over:
            raise RequestError("no_rematch")
        async with old.changing:
            if old.rematch:
                return
            async with self._adding(old.now.rematch(), old.level) as new:
                token_of = {seat: token for token, seat in new.tokens.items()}
                rematch = Rematch(by, {token: token_of[seat] for token, seat in old.tokens.items()})
                await asyncio.to_thread(old.save_seats, rematch)
            old.rematch = rematch
            old.announce(rematch)

    @asynccontextmanager
    async def _adding(self, now: tr.Table, level: str) -> AsyncIterator[Table]:
        """A new table. Unless it and all else in the block is saved, nothing is left of it."""
        tokens = {secrets.token_urlsafe(16): seat for seat in (*now.people, None)}
        table = Table(self._folder / f"{secrets.token_hex(8)}.json", now, tokens, self._bots, level)
        async with self._changing:
            self._drop_idle()
            if sum(not each.game.is_over for each in self._last_used) >= MAX_TABLES:
                raise RequestError("too_many_tables", limit=MAX_TABLES)
            with saving(undone=(table.path.with_suffix(".seats"), table.path)):
                await asyncio.to_thread(tr.save, now, table.path)
                await asyncio.to_thread(table.save_seats)
                yield table
            self._paths |= dict.fromkeys(tokens, table.path)
            self._loaded[table.path] = table
            self.use(table)


def _seats_of(path: Path) -> dict[str, Any]:
    """Format 2 had no `level`, and format 1 no `format` or `rematch` either."""
    saved = json.loads(path.with_suffix(".seats").read_bytes())
    seats = {"format": 1, "rematch": None, "level": "hard", **saved}
    if seats["format"] not in range(1, SEATS_FORMAT + 1):
        raise ValueError(f"its format, {seats['format']}, needs a later release")
    return seats


@contextmanager
def _unless_damaged(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
        log.warning("Leaving out the table %s: %s", path.with_suffix(".seats"), error)
