"""The tables in play, and the lobby that opens, stores and finds them."""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import attrs

import trickrules as tr
from trickrules._support.files import write_whole
from trickrules.bots import random_bot
from trickrules.loading.game_files import mistake_behind
from trickrules.web.bots import Bots, bots_move
from trickrules.web.games import seat_people, table_for
from trickrules.web.messages import Message, RequestError, Viewer

MAX_CONNECTIONS = 32  # By one link.
MAX_TABLES = 100  # That are neither over nor idle.
IDLE_AFTER = 600  # Seconds in which nobody has sat down at a table, or sent it anything.
SEATS_FORMAT = 3

News = Callable[[Viewer], Message]  # Something has happened, and this tells one viewer of it.

log = logging.getLogger(__name__)


@attrs.define(eq=False)
class Table:
    """A `tr.Table` that is shared among connections. A change counts only once it is saved."""

    path: Path
    now: tr.Table
    tokens: dict[str, int | None]  # The seat of each link, or `None` for spectators.
    _bots: Bots
    rematch: dict[str, Any] | None = None  # Who it is `by`, and the `tokens` that follow these.
    chosen: dict[int | None, str] = attrs.Factory(dict)  # Passes chosen before their turns came.
    changing: asyncio.Lock = attrs.Factory(asyncio.Lock)
    _listeners: dict[asyncio.Queue[News], str] = attrs.Factory(dict)
    _bots_at_play: asyncio.Task[None] | None = None

    def is_full(self, token: str) -> bool:
        return list(self._listeners.values()).count(token) >= MAX_CONNECTIONS

    @contextmanager
    def listening(self, token: str, seen: str) -> Iterator[asyncio.Queue[News]]:
        """All that has happened since the version `seen`, and then all that happens."""
        news: asyncio.Queue[News] = asyncio.Queue()
        news.put_nowait(partial(Viewer.welcome, table=self.now, seen=seen))
        news.put_nowait(partial(self._position, self.now))
        if self.rematch:
            news.put_nowait(self.offer)
        self._listeners[news] = token
        self._wake_bots()
        try:
            yield news
        finally:
            del self._listeners[news]

    def announce(self, news: News) -> None:
        for listener in self._listeners:
            listener.put_nowait(news)

    def _position(self, now: tr.Table, viewer: Viewer) -> Message:
        return viewer.position(now) | {"has_chosen": viewer.seat in self.chosen}

    def offer(self, viewer: Viewer) -> Message:
        assert self.rematch
        [old] = [token for token, seat in self.tokens.items() if seat == viewer.seat]
        return {"type": "rematch", "by": self.rematch["by"], "token": self.rematch["tokens"][old]}

    async def act(self, action: str, seat: int | None, version: int) -> None:
        async with self.changing:
            with running_the_rules():
                after = self.now.apply(action, seat=seat, version=version)
            with _saving():
                await asyncio.to_thread(tr.save, after, self.path)
            self.now = after
            self.chosen.pop(seat, None)  # It has moved, so an earlier choice is void.
            self.announce(partial(self._position, after))
        self._wake_bots()

    def choose_early(self, action: object, seat: int | None) -> None:
        """Keep a seat's pass or discard until its turn, so that all can choose at one time."""
        if not (isinstance(action, str) and self.now.scene(seat).to_choose):
            raise RequestError("nothing_to_choose")
        self.chosen[seat] = action
        self._wake_bots()

    async def hint_for(self, viewer: Viewer) -> Message:
        if viewer.seat is None or viewer.seat != self.now.game.turn:
            return viewer.refused(RequestError("no_hint_yet"))
        try:
            return await self._bots.run(viewer.hint, self.now)
        except Exception as error:  # It may come from a plug-in's bot, and name hidden cards.
            log.warning("A hint at the table %s failed: %r", self.path, error)
            return viewer.refused(RequestError("no_hint"))

    def _wake_bots(self) -> None:
        if self._bots_at_play is None or self._bots_at_play.done():
            self._bots_at_play = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """Make each move that needs no person. Unlike `play_bots`, this tells of each at once."""
        while (seat := self.now.game.turn) in self.chosen or self.now.is_bots_turn:
            try:
                if seat in self.chosen:
                    await self.act(self.chosen.pop(seat), seat, self.now.version)
                else:
                    await self.act(await self._bots_move(), seat, self.now.version)
            except (tr.IllegalActionError, RequestError) as error:
                if not self.now.is_bots_turn:
                    self._notify("choose_again")
                    self.announce(partial(self._position, self.now))
                elif isinstance(error, RequestError) and error.key == "not_saved":
                    self._notify("bot_not_saved")
                    await asyncio.sleep(1)
                else:
                    self._notify("rules_failed")
                    return

    async def _bots_move(self) -> str:
        try:
            return await self._bots.run(bots_move, self.now)
        except Exception as error:
            log.warning("A bot at the table %s failed: %r", self.path, error)
            self._notify("bot_failed")
            with running_the_rules():
                return bots_move(self.now, random_bot)

    def _notify(self, code: str) -> None:
        self.announce(partial(Viewer.notice, code=code, table=self.now))

    def save_seats(self, rematch: object = None) -> None:
        seats = {"format": SEATS_FORMAT, "names": self.now.names, "level": self.now.level}
        text = json.dumps(seats | {"tokens": self.tokens, "rematch": rematch})
        write_whole(self.path.with_suffix(".seats"), text.encode())


class Lobby:
    """Every table in a folder, by the tokens in its links. An idle one is kept only on disk."""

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
        now = attrs.evolve(now, level=saved["level"])  # Records before format 5 lack it.
        return Table(path, now, dict(saved["tokens"]), self._bots, saved["rematch"])

    def use(self, table: Table) -> None:
        """Keep a table in memory, and count it towards the limit, until it is idle."""
        self._last_used = self._not_idle() | {table: time.monotonic()}

    def _not_idle(self) -> dict[Table, float]:
        since = time.monotonic() - IDLE_AFTER
        return {table: at for table, at in self._last_used.items() if at > since}

    async def open(self, asked: dict[str, Any]) -> Table:
        """Add the table that `table_for` makes of whatever a browser sent."""
        async with self._adding(await asyncio.to_thread(table_for, asked)) as table:
            return table

    async def offer_rematch(self, old: Table, by: int | None) -> None:
        """Open one new table for the same people, however many of them ask."""
        if by is None or not old.now.game.is_over:
            raise RequestError("no_rematch")
        async with old.changing:
            if old.rematch:
                return
            async with self._adding(old.now.rematch()) as new:
                token_of = {seat: token for token, seat in new.tokens.items()}
                tokens = {token: token_of[seat] for token, seat in old.tokens.items()}
                await asyncio.to_thread(old.save_seats, rematch := {"by": by, "tokens": tokens})
            old.rematch = rematch
            old.announce(old.offer)

    @asynccontextmanager
    async def _adding(self, now: tr.Table) -> AsyncIterator[Table]:
        """A new table. Unless it and all else in the block is saved, nothing is left of it."""
        tokens = {secrets.token_urlsafe(16): seat for seat in (*now.people, None)}
        table = Table(self._folder / f"{secrets.token_hex(8)}.json", now, tokens, self._bots)
        async with self._changing:
            if sum(not each.now.game.is_over for each in self._not_idle()) >= MAX_TABLES:
                raise RequestError("too_many_tables", limit=MAX_TABLES)
            with _saving(undone=(table.path.with_suffix(".seats"), table.path)):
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


@contextmanager
def _saving(undone: Iterable[Path] = ()) -> Iterator[None]:
    """Give a failure to write plain words, and remove the files that are then `undone`."""
    try:
        yield
    except OSError as error:
        log.warning("Could not save: %s", error)
        for path in undone:
            with suppress(OSError):
                path.unlink()
        raise RequestError("not_saved", status=507) from None


@contextmanager
def running_the_rules() -> Iterator[None]:
    """A mistake in a game's code is logged, and not told to players: it may name hidden cards."""
    try:
        yield
    except tr.IllegalActionError:
        raise
    except Exception as error:
        mistake = mistake_behind(error)
        log.error("%s", mistake or "A game's rules failed.", exc_info=not mistake)
        raise RequestError("rules_failed", status=500) from error
