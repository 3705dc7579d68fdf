"""Tables: a game, who sits where, and the two files that keep them across a restart."""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
from pathlib import Path
from random import Random

import trickrules as tr
from trickrules.bots import default_bot
from trickrules.tricks import Details

MAX_TABLES = 100
MAX_NAME = 20

log = logging.getLogger(__name__)


class Table:
    """One game. `names` has each person's name and `None` for each bot."""

    def __init__(
        self, path: Path, game: tr.Game, names: list[str | None], tokens: dict[str, int | None]
    ) -> None:
        self.path, self.game, self.names, self.tokens = path, game, names, tokens
        self.connections = 0
        self._changed = asyncio.Condition()
        self._bots: asyncio.Task[None] | None = None

    async def act(self, action: tr.Action | str, *, seat: int | None, step: int) -> None:
        """Apply an action. It counts only once it is saved."""
        async with self._changed:
            game = self.game.apply(action, seat=seat, step=step)
            await asyncio.to_thread(tr.save, game, self.path)
            self.game = game
            self._changed.notify_all()
        self.wake_bots()

    async def games_after(self, step: int) -> tuple[tr.Game, ...]:
        """Wait until the game has gone past `step`, and return each position since."""
        async with self._changed:
            await self._changed.wait_for(lambda: self.game.step > step)
            return self.game.history()[step + 1 :]

    def wake_bots(self) -> None:
        if self._bots is None or self._bots.done():
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        bot = default_bot(self.game.rules)
        while (seat := self.game.turn) is not None and self.names[seat] is None:
            view = self.game.view(seat)
            action = await asyncio.to_thread(bot, view, Random())
            try:
                await self.act(action, seat=seat, step=view.step)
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
        return tr.to_data({"type": "position", "names": self.names, **told})


class Lobby:
    """Every table, by the tokens in its links."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tables: list[Table] = []
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for seats in folder.glob("*.seats"):
            path = seats.with_suffix(".json")
            try:
                game = tr.load(path, max_size=2**30)
                self.tables.append(Table(path, game, **json.loads(seats.read_bytes())))
            except (OSError, ValueError, TypeError) as error:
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
        people = [seat for seat, each in enumerate(names) if each]
        tokens = {secrets.token_urlsafe(16): seat for seat in (*people, None)}
        path = self.folder / f"{secrets.token_hex(8)}.json"
        tr.save(game, path)
        path.with_suffix(".seats").write_text(json.dumps({"names": names, "tokens": tokens}))
        self.tables.append(Table(path, game, names, tokens))
        return self.tables[-1]
