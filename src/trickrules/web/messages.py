"""All that one seat is sent. Of the game, nothing leaves the server but that seat's scenes."""

import json
from importlib import resources
from random import Random
from typing import Any

import attrs

import trickrules as tr
from trickrules.analysis import Advice, advise

# The table's own sentences. The page reads the same files.
CATALOGUES: dict[str, dict[str, str]] = {
    path.name.removesuffix(".json"): json.loads(path.read_bytes())
    for path in (resources.files("trickrules.web") / "static" / "words").iterdir()
}


def word(language: str, key: str, /, **facts: object) -> str:
    """A sentence with its facts filled in. It is in English if the language lacks it."""
    return CATALOGUES[language].get(key, CATALOGUES["en"][key]).format_map(facts)


class RequestError(ValueError):
    """Something that cannot be done, with a sentence to say why. `field` is the option at fault."""

    def __init__(
        self, key: str, *, status: int = 400, field: str | None = None, **facts: object
    ) -> None:
        self.key, self.status, self.field, self.facts = key, status, field, facts
        super().__init__(self.said("en"))

    def said(self, language: str) -> str:
        return word(language, self.key, **self.facts)


MOST_RETOLD = 150  # Moves, for somebody who sits down after a long time away.

Message = dict[str, object]


class Viewer:
    """Somebody at a table: their seat, their language, and what they call everyone."""

    def __init__(self, table: tr.Table, seat: int | None, language: str) -> None:
        self.seat, self.language, self.rules = seat, language, table.game.rules
        self.names = [
            name or word(language, "bot" if n in table.bots else "seat", number=n + 1)
            for n, name in enumerate(table.names)
        ]
        self._version: int | None = None  # The last that it was told of.

    def welcome(self, table: tr.Table, seen: str = "") -> Message:
        """The cards, and the table as this deal began or, if that is earlier, at version `seen`."""
        game = table.game
        began = max((row.step for row in game.score_sheet() if row.step < game.step), default=0)
        missed = table.version - int(seen[:18]) if seen.isdecimal() else 0
        ago = min(max(game.step - began, missed), game.step, MOST_RETOLD)
        self._version = table.version - ago
        then = attrs.evolve(table, game=game.history()[-1 - ago], version=self._version)
        faces = {str(card): tr.to_svg(card) for card in self.rules.pack} | {"": tr.to_svg(None)}
        return self.look(then) | {"type": "table", "rules": self.rules, "faces": faces}

    def position(self, table: tr.Table) -> Message:
        """Its news is all that has happened since this viewer's last message."""
        since, self._version = self._version, table.version
        return {"type": "position", "scene": self._scene(table, since)}

    def look(self, table: tr.Table, row: str | None = None) -> Message:
        """The table now, or just after a row of its score sheet was scored."""
        if row is not None:
            steps = {str(n): each.step for n, each in enumerate(table.game.score_sheet(), start=1)}
            if row not in steps:
                raise RequestError("no_such_row", status=404)
            table = tr.Table(table.game.history()[steps[row]])
        return {"scene": self._scene(table)}

    def hint(self, table: tr.Table) -> Message:
        """The advised move and why or, for a pass or discard of several cards, the bot's choice."""
        game, reason = table.game, ""
        if table.scene(self.seat).to_choose > 1:
            moves = table.play_bot(seat=self.seat).game.actions[game.step :]
        else:
            advice: Advice[Any] = advise(game.view(self.seat), Random(game.step))
            moves, reason = (advice.ranking[0],), self._say(advice)
        said = word(self.language, "try", move=self._say([*moves]), reason=reason).strip()
        return {"type": "hint", "version": table.version, "moves": [*map(str, moves)], "said": said}

    def notice(self, code: str, table: tr.Table) -> Message:
        """Trouble with a move that was made for the seat whose turn it is."""
        name = self.names[table.game.turn or 0]
        text, said = word("en", code, name=name), word(self.language, code, name=name)
        return {"type": "notice", "code": code, "text": text, "said": said}

    def refused(self, error: tr.IllegalActionError | RequestError) -> Message:
        if isinstance(error, RequestError):
            code, said = None, error.said(self.language)
        else:
            code, said = error.code, self._say(error.refusal)
        return {"type": "refused", "code": code, "text": str(error), "said": said}

    def _scene(self, table: tr.Table, since: int | None = None) -> tr.Scene:
        named = attrs.evolve(table, names=self.names)
        return named.scene(self.seat, since=since, language=self.language)

    def _say(self, value: object) -> str:
        return tr.say(value, names=self.names, language=self.language, rules=self.rules)


def failure(error: Exception, language: str) -> tuple[Message, int]:
    """The answer to a request that cannot be met, and its status."""
    why = error if isinstance(error, RequestError) else RequestError("bad_option", reason=error)
    return {"error": str(why), "said": why.said(language), "field": why.field}, why.status
