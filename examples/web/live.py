"""One table in play: its moves, its bots, and the news of both for those who are connected."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs

import trickrules as tr
from examples.web.bots import Bots
from examples.web.words import RequestError
from trickrules.bots import random_bot

MAX_CONNECTIONS = 32  # By one link.
SEATS_FORMAT = 3  # The second had no `level`, and the first no `format` or `rematch` either.

log = logging.getLogger(__name__)


@attrs.frozen
class Notice:
    """Trouble with a bot's move. `code` is the key of its sentence."""

    code: str
    seat: int


@attrs.frozen
class Rematch:
    """Who asked for it, and the token that follows each of the old table's."""

    by: int
    tokens: dict[str, str]


News = tr.Table | Notice | Rematch


class Table:
    """A `tr.Table` that is shared among connections. A change counts only once it is saved."""

    def __init__(
        self,
        path: Path,
        now: tr.Table,
        tokens: dict[str, int | None],
        bots: Bots,
        level: str = "hard",
    ) -> None:
        self.path, self.now, self.tokens, self._bots = path, now, tokens, bots
        self.level = level  # That of its bots.
        self.sheet = now.game.score_sheet()
        self.rematch: Rematch | None = None
        self.changing = asyncio.Lock()
        self._listeners: dict[asyncio.Queue[News], str] = {}
        self._bots_at_play: asyncio.Task[None] | None = None

    @property
    def game(self) -> tr.Game:
        return self.now.game

    @property
    def names(self) -> list[str | None]:
        return list(self.now.names)

    def is_full(self, token: str) -> bool:
        return list(self._listeners.values()).count(token) >= MAX_CONNECTIONS

    @contextmanager
    def listening(self, token: str) -> Iterator[asyncio.Queue[News]]:
        """How things stand, and then all that happens."""
        news: asyncio.Queue[News] = asyncio.Queue()
        news.put_nowait(self.now)
        if self.rematch:
            news.put_nowait(self.rematch)
        self._listeners[news] = token
        self.wake_bots()
        try:
            yield news
        finally:
            del self._listeners[news]

    def announce(self, news: News) -> None:
        for listener in self._listeners:
            listener.put_nowait(news)

    async def act(self, action: tr.Action | str, *, seat: int | None, version: int) -> None:
        async with self.changing:
            after = self.now.apply(action, seat=seat, version=version)
            with saving():
                await asyncio.to_thread(tr.save, after, self.path)
            self.now, self.sheet = after, after.game.score_sheet()
            self.announce(after)
        self.wake_bots()

    def wake_bots(self) -> None:
        if self._bots_at_play is None or self._bots_at_play.done():
            self._bots_at_play = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while (seat := self.game.turn) is not None and self.now.is_bots_turn:
            now = self.now
            try:
                action = await self._bots.choose(now, self.level)
            except Exception as error:
                log.warning("A bot at the table %s failed: %r", self.path, error)
                self.announce(Notice("bot_failed", seat))
                action = str(now.play_bot(random_bot).game.actions[-1])
            while self.now is now:
                try:
                    await self.act(action, seat=seat, version=now.version)
                except RequestError:
                    self.announce(Notice("bot_not_saved", seat))
                    await asyncio.sleep(1)

    def save_seats(self, rematch: Rematch | None = None) -> None:
        seats: dict[str, object] = {
            "names": self.names,
            "tokens": self.tokens,
            "rematch": tr.to_data(rematch),
        }
        # It keeps to the oldest format that can hold it, so that an older release can open it.
        seats |= (
            {"format": 2} if self.level == "hard" else {"format": SEATS_FORMAT, "level": self.level}
        )
        draft = self.path.with_suffix(".draft")  # So that a full disk leaves the old file whole.
        try:
            draft.write_text(json.dumps(seats))
            draft.replace(self.path.with_suffix(".seats"))
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def saving() -> Iterator[None]:
    """Give a failure to write plain words."""
    try:
        yield
    except OSError as error:
        log.warning("Could not save: %s", error)
        raise RequestError("not_saved", status=507) from None
