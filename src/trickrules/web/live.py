"""One table in play: its moves, its bots, and the news of both for those who are connected."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import attrs

import trickrules as tr
from trickrules._support.files import write_whole
from trickrules.bots import random_bot
from trickrules.web import thinking
from trickrules.web.bots import Bots
from trickrules.web.mistakes import running_the_rules
from trickrules.web.words import RequestError

MAX_CONNECTIONS = 32  # By one link.
SEATS_FORMAT = 3

log = logging.getLogger(__name__)


@attrs.frozen
class Notice:
    """Trouble with a move that the server made for a seat. `code` is the key of its sentence."""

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
        self, path: Path, now: tr.Table, tokens: dict[str, int | None], bots: Bots, level: str
    ) -> None:
        self.path, self.now, self.tokens, self._bots = path, now, tokens, bots
        self.level = level  # That of its bots.
        self.chosen: dict[int, str] = {}  # Passes that people chose before their turns came.
        self.rematch: Rematch | None = None
        self.changing = asyncio.Lock()
        self._listeners: dict[asyncio.Queue[News], str] = {}
        self._bots_at_play: asyncio.Task[None] | None = None

    @property
    def game(self) -> tr.Game:
        return self.now.game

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
            with running_the_rules():
                after = self.now.apply(action, seat=seat, version=version)
            with saving():
                await asyncio.to_thread(tr.save, after, self.path)
            self.now = after
            self.chosen.pop(seat or 0, None)  # It has moved, so an earlier choice is void.
            self.announce(after)
        self.wake_bots()

    def choose_early(self, action: object, seat: int | None) -> None:
        """Keep a seat's pass or discard until its turn, so that all can choose at one time."""
        if seat is None or not (isinstance(action, str) and self.now.scene(seat).to_choose):
            raise RequestError("nothing_to_choose")
        self.chosen[seat] = action
        self.wake_bots()

    async def advise(self, seat: int | None) -> thinking.Hint:
        if seat is None or seat != self.game.turn:
            raise RequestError("no_hint_yet")
        try:
            return await self._bots.run(thinking.hint, self.now)
        except Exception as error:  # It may come from a plug-in's bot, and name hidden cards.
            log.warning("A hint at the table %s failed: %r", self.path, error)
            raise RequestError("no_hint") from None

    def wake_bots(self) -> None:
        if self._bots_at_play is None or self._bots_at_play.done():
            self._bots_at_play = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """Make every move that needs no more from a person."""
        while (seat := self.game.turn) is not None:
            if self.now.is_bots_turn:
                try:
                    await self._play_bot(seat)
                except RequestError as error:
                    self.announce(Notice(error.key, seat))
                    return
            elif seat in self.chosen:
                try:
                    await self.act(self.chosen.pop(seat), seat=seat, version=self.now.version)
                except (tr.IllegalActionError, RequestError):
                    self.announce(Notice("choose_again", seat))
                    self.announce(self.now)
            else:
                return

    async def _play_bot(self, seat: int) -> None:
        now = self.now
        try:
            action = await self._bots.run(thinking.bots_move, now, self.level)
        except Exception as error:
            log.warning("A bot at the table %s failed: %r", self.path, error)
            self.announce(Notice("bot_failed", seat))
            with running_the_rules():
                action = str(now.play_bot(random_bot).game.last_action)
        while self.now is now:
            try:
                await self.act(action, seat=seat, version=now.version)
            except RequestError as error:
                if error.key != "not_saved":
                    raise
                self.announce(Notice("bot_not_saved", seat))
                await asyncio.sleep(1)

    def save_seats(self, rematch: Rematch | None = None) -> None:
        seats = {"format": SEATS_FORMAT, "names": self.now.names, "level": self.level}
        text = json.dumps(seats | {"tokens": self.tokens, "rematch": tr.to_data(rematch)})
        write_whole(self.path.with_suffix(".seats"), text.encode())


@contextmanager
def saving(undone: Iterable[Path] = ()) -> Iterator[None]:
    """Give a failure to write plain words, and remove the files that are then `undone`."""
    try:
        yield
    except OSError as error:
        log.warning("Could not save: %s", error)
        for path in undone:
            with suppress(OSError):
                path.unlink()
        raise RequestError("not_saved", status=507) from None
