"""All that one seat is sent about a position. Nothing else of the game leaves the server."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

import trickrules as tr
from trickrules.analysis import Advice
from trickrules.tricks import Details
from trickrules.web.games import title_of
from trickrules.web.words import RequestError, word

LONGEST_LOG = 200  # In moves, for a game whose deals never end.


class Viewer:
    """Somebody at a table: their seat, their language, and what they call everyone."""

    def __init__(self, table: tr.Table, seat: int | None, language: str) -> None:
        self.seat, self.language, self.rules = seat, language, table.game.rules
        self.names = [name or word(language, "bot", seat=n) for n, name in enumerate(table.names)]

    def scene(self, table: tr.Table) -> tr.Scene:
        return attrs.evolve(table, names=self.names).scene(self.seat, language=self.language)

    def say(self, value: object) -> str:
        return tr.say(value, names=self.names, language=self.language, rules=self.rules)


def position(table: tr.Table, viewer: Viewer, *, is_first: bool = False) -> dict[str, object]:
    """The first that a seat is sent also has the game's title, and the log of this deal."""
    game, scene = table.game, viewer.scene(table)
    rows, details = game.score_sheet(), scene.view.details
    message = {
        "type": "position",
        "version": table.version,
        "step": game.step,
        "rules": game.rules,
        "scene": scene,
        "looks": _looks(game.rules),
        "row_steps": [row.step for row in rows],
        "received": details.received if isinstance(details, Details) and not details.tricks else (),
    }
    if is_first:
        since = max(rows[-1].step if rows else 0, game.step - LONGEST_LOG)
        message["title"] = title_of(game.rules, viewer.language)
        message["log"] = [*_log(table, viewer, since)]
    return message


def at_step(
    table: tr.Table, step: str | None, seat: int | None, language: str
) -> dict[str, object]:
    """What a seat would be sent on sitting down: now, or at an earlier step."""
    steps = {str(game.step): game for game in table.game.history()}
    game = table.game if step is None else steps.get(step)
    if game is None:
        raise RequestError("no_such_step", status=404)
    # An earlier position gets its step for a version, so a move against it is refused as stale.
    then = table if game is table.game else attrs.evolve(table, game=game, version=None)
    return position(then, Viewer(then, seat, language), is_first=True)


def _looks(rules: tr.Rules) -> dict[str, object]:
    """How the game's own cards look."""
    own = [card for card in rules.pack if isinstance(card, tr.CustomCard)]
    parts = ("corner", "symbol", "colour", "name")
    return {str(card): {part: getattr(card, part) for part in parts} for card in own}


def _log(table: tr.Table, viewer: Viewer, since: int) -> Iterator[str]:
    for game in table.game.history():
        events = game.events(viewer.seat) if game.step >= since else ()
        if any(isinstance(event, tr.Acted) for event in events):  # Its scene can tell more.
            yield from viewer.scene(attrs.evolve(table, game=game)).news
        else:
            yield from map(viewer.say, events)


def hint(
    advice: Advice[tr.Action] | None, moves: list[tr.Action], viewer: Viewer
) -> dict[str, object]:
    """`moves` are the advised action, or each card of a pass or discard."""
    reason = viewer.say(advice) if advice else ""
    said = word(viewer.language, "try", move=viewer.say(moves), reason=reason).strip()
    return {"type": "hint", "moves": [*map(str, moves)], "said": said}


def notice(code: str, seat: int, viewer: Viewer) -> dict[str, object]:
    """Trouble with a move that was made for a seat."""
    name = viewer.names[seat]
    text, said = word("en", code, name=name), word(viewer.language, code, name=name)
    return {"type": "notice", "code": code, "text": text, "said": said}


def refused(error: tr.IllegalActionError | RequestError, viewer: Viewer) -> dict[str, object]:
    if isinstance(error, RequestError):
        code, said = None, error.said(viewer.language)
    else:
        code, said = error.code, viewer.say(error.refusal)
    return {"type": "refused", "code": code, "text": str(error), "said": said}


def failure(error: Exception, language: str) -> tuple[dict[str, object], int]:
    """The answer to a request that cannot be met, and its status."""
    why = error if isinstance(error, RequestError) else RequestError("bad_option", reason=error)
    return {"error": str(why), "said": why.said(language), "field": why.field}, why.status
