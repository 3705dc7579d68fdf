"""Somebody at a table: their seat, their language, and what they call everyone."""

from __future__ import annotations

import attrs

import trickrules as tr
from trickrules.web.words import word


class Viewer:
    def __init__(self, table: tr.Table, seat: int | None, language: str) -> None:
        self.seat, self.language, self.rules = seat, language, table.game.rules
        self.names = [name or self.word("bot", seat=n) for n, name in enumerate(table.names)]

    def scene(self, table: tr.Table) -> tr.Scene:
        return attrs.evolve(table, names=self.names).scene(self.seat, language=self.language)

    def say(self, value: object) -> str:
        return tr.say(value, names=self.names, language=self.language, rules=self.rules)

    def word(self, key: str, /, **facts: object) -> str:
        return word(self.language, key, **facts)
