"""All that one seat is sent about a position. Nothing else of the game leaves the server."""

from __future__ import annotations

from collections.abc import Sequence

import trickrules as tr
from examples.web.captions import Captions
from examples.web.endings import closing_events, closing_view
from examples.web.games import title_of
from trickrules.tricks import Details

Sheet = Sequence[tr.ScoreRow]


def position(table: tr.Table, sheet: Sheet, words: Captions) -> dict[str, object]:
    """`sheet` may run on past this position."""
    game, seat = table.game, words.seat
    rows = [row for row in sheet if row.step <= game.step]
    is_scored = bool(rows) and rows[-1].step == game.step
    view, events = game.view(seat), game.events(seat)
    refusals = _refusals(game, view)
    said = words.of(view) | {
        "events": [words.say(event) for event in events],
        "refusals": {card: words.say(why) for card, why in refusals.items() if why},
    }
    return {
        "type": "position",
        "names": table.names,
        "version": table.version,
        "view": view,
        "events": events,
        "refusals": refusals,
        "said": said,
        "closing": _closing(game, rows if is_scored else (), words),
        "sheet": _sheet(game, rows, words) if is_scored else None,
    }


def catch_up(table: tr.Table, sheet: Sheet, words: Captions) -> dict[str, object]:
    """A position for a seat that has just arrived, with the sheet and the log of this deal."""
    rows = [row for row in sheet if row.step <= table.game.step]
    events = table.log(words.seat, since=rows[-1].step if rows else 0)
    return position(table, rows, words) | {
        "title": title_of(words.rules, words.language),
        "sheet": _sheet(table.game, rows, words),
        "log": [words.say(event) for event in events],
    }


def _refusals(game: tr.Game, view: tr.View) -> dict[str, tr.Refusal | None]:
    """Why each card within reach cannot be chosen, for the kind of move that is due."""
    open_rows = [z for z in view.zones if z.layout == "row" and len(z.cards) == z.count]
    own = [zone for zone in view.zones if zone.owner == view.seat]
    held = {card for zone in own + open_rows for card in zone.cards}
    due = {type(action) for action in view.legal_actions}
    actions = {
        str(card): action
        for action in sorted(game.rules.all_actions, key=lambda action: type(action) in due)
        if (card := getattr(action, "card", None)) in held
    }
    return {card: game.check(action, seat=view.seat) for card, action in actions.items()}


def _closing(game: tr.Game, rows: Sheet, words: Captions) -> object:
    """The end of a trick. With `rows`, the end of the deal that is the last of them."""
    view = closing_view(game, words.seat, is_scored=bool(rows) or game.is_over)
    if view is None:
        return None
    said = words.of(view)
    if rows and not isinstance(view.details, Details):  # Its own words are of a round yet to play.
        said["details"] = words.word("result_of", number=len(rows))
    events = closing_events(game, words.seat)
    lines = [{"text": words.say(each), "seat": getattr(each, "seat", None)} for each in events]
    return {"view": view, "said": said, "lines": lines, "row": rows[-1] if rows else None}


def _sheet(game: tr.Game, rows: Sheet, words: Captions) -> object:
    """A row has its deal's number, which runs ahead of the sheet once a deal is thrown in."""
    history = game.history()
    dealt = [history[row.step - 1].view(None).details for row in rows]
    numbers = [each.deal + 1 if isinstance(each, Details) else n for n, each in enumerate(dealt, 1)]
    sides = [{"seats": side, "name": words.side(side)} for side in game.sides]
    return {"sides": sides, "rows": rows, "numbers": numbers}
