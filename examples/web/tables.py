"""Tables: a game, who sits where, and the two files that keep them across a restart."""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
from functools import partial
from pathlib import Path

import trickrules as tr
from trickrules.tricks import Details

MAX_TABLES = 100
MAX_NAME = 20

log = logging.getLogger(__name__)


def seat_people(game: tr.Game, names: list[str | None]) -> tr.Table:
    """A bot takes each seat that has no name."""
    return tr.Table(game, names=names, bots=[seat for seat, name in enumerate(names) if not name])


class Table:
    """A `tr.Table` that is shared among connections, and saved whenever it changes."""

    def __init__(self, path: Path, now: tr.Table, tokens: dict[str, int | None]) -> None:
        self.path, self.now, self.tokens = path, now, tokens
        self.connections = 0
        self._changed = asyncio.Condition()
        self._bots: asyncio.Task[None] | None = None

    @property
    def game(self) -> tr.Game:
        return self.now.game

    @property
    def names(self) -> list[str | None]:
        return list(self.now.names)

    async def act(self, action: tr.Action | str, *, seat: int | None, version: int) -> None:
        async with self._changed:
            await self._go_to(self.now.apply(action, seat=seat, version=version))
        self.wake_bots()

    async def _go_to(self, table: tr.Table) -> None:
        """A change counts only once it is saved."""
        await asyncio.to_thread(tr.save, table, self.path)
        self.now = table
        self._changed.notify_all()

    async def games_after(self, step: int) -> tuple[tr.Game, ...]:
        """Wait until the game has gone past `step`, and return each position since."""
        async with self._changed:
            await self._changed.wait_for(lambda: self.game.step > step)
            return self.game.history()[step + 1 :]

    def wake_bots(self) -> None:
        if self._bots is None or self._bots.done():
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while (before := self.now).is_bots_turn:
            try:
                after = await asyncio.to_thread(before.play_bot)
                async with self._changed:
                    if self.now is before:  # Nothing happened while the bot thought.
                        await self._go_to(after)
            except tr.BotError as error:
                log.warning("The table %s is held up: %s", self.path, error)
                return
            except OSError as error:
                log.warning("Could not save a bot's move, so it will try again: %s", error)
                await asyncio.sleep(1)

    def message(self, game: tr.Game, seat: int | None) -> object:
        """All that one connection is sent about a position."""
        view = game.view(seat)
        dummy = view.details.dummy if isinstance(view.details, Details) else None
        owners = [seat] if dummy is None else [seat, dummy]
        held = {card for zone in view.zones if zone.owner in owners for card in zone.cards}
        refusals = {
            str(card): game.check(action, seat=seat)
            for action in game.rules.all_actions
            if (card := getattr(action, "card", None)) in held
        }
        told = {"view": view, "events": game.events(seat), "refusals": refusals}
        told["said"] = {
            "details": self.say(view.details),
            "events": [self.say(event) for event in game.events(seat)],
            "refusals": {card: self.say(why) for card, why in refusals.items() if why},
        }
        # This server takes nothing back, so each step since that position added one to the version.
        version = self.now.version - (self.game.step - game.step)
        return tr.to_data({"type": "position", "names": self.names, "version": version, **told})

    def say(self, value: object) -> str:
        """A value in words, with the names of those at this table."""
        names = [name or f"Bot {seat}" for seat, name in enumerate(self.names)]
        return tr.say(value, names=names, rules=self.game.rules)


class Lobby:
    """Every table, by the tokens in its links."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tables: list[Table] = []
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for seats in folder.glob("*.seats"):
            path = seats.with_suffix(".json")
            try:
                saved = json.loads(seats.read_bytes())
                as_opened = partial(seat_people, names=saved["names"])
                table = tr.load_table(path, max_size=2**30, if_plain=as_opened)
                self.tables.append(Table(path, table, saved["tokens"]))
            except (OSError, ValueError, TypeError, KeyError) as error:
                log.warning("Leaving out the table %s: %s", path, error)

    def find(self, token: str) -> Table | None:
        return next((table for table in self.tables if token in table.tokens), None)

    def open(self, name: str, options: object, names: object) -> Table:
        """A new table, from whatever a browser sent. Raises `ValueError` to say what is wrong."""
        if len(self.tables) >= MAX_TABLES:
            raise ValueError(f"The server has its limit of {MAX_TABLES} tables.")
        if not isinstance(options, dict) or options.keys() & {"seed", "decks"}:
            raise ValueError("options must be an object, and cannot choose the cards.")
        game = tr.new_game(name, **options)
        if not isinstance(names, list) or len(names) != game.rules.players or not any(names):
            raise ValueError(f"Fill all {game.rules.players} seats, at least one with a person.")
        for each in names:
            if each is not None and not (isinstance(each, str) and 0 < len(each) <= MAX_NAME):
                raise ValueError(f"A name is 1 to {MAX_NAME} characters.")
        table = seat_people(game, names)
        tokens = {secrets.token_urlsafe(16): seat for seat in (*table.people, None)}
        path = self.folder / f"{secrets.token_hex(8)}.json"
        tr.save(table, path)
        path.with_suffix(".seats").write_text(json.dumps({"names": names, "tokens": tokens}))
        self.tables.append(Table(path, table, tokens))
        return self.tables[-1]
