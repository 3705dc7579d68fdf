"""The keys of a position from before it had a scene, for programs that were written on them."""

from __future__ import annotations

import trickrules as tr
from trickrules.web.viewer import Viewer


def keys(
    table: tr.Table, scene: tr.Scene, viewer: Viewer, *, with_sheet: bool
) -> dict[str, object]:
    game, ending = table.game, scene.ending
    rows, refusals = game.score_sheet(), _refusals(game, scene)
    row = rows[-1] if ending and ending.is_scored else None
    reasons = {card: viewer.say(why) for card, why in refusals.items() if why}
    return {
        "names": table.names,
        "view": scene.view,
        "events": scene.events,
        "refusals": refusals,
        "said": _said(scene, viewer) | {"events": scene.news, "refusals": reasons},
        "closing": ending and _closing(game, ending, viewer) | {"row": row},
        "sheet": _sheet(game, scene) if row or with_sheet else None,
    }


def _said(scene: tr.Scene, viewer: Viewer) -> dict[str, object]:
    view, parts = scene.view, ("name", "role", "score", "notes")
    return {
        "details": viewer.say(view.details),
        "prompt": scene.prompt,
        "facts": scene.facts,
        "seats": [{part: getattr(plate, part) for part in parts} for plate in scene.plates],
        "actions": [*map(viewer.say, view.legal_actions)],
        "zones": [*map(viewer.say, view.zones)],
        "recap": [*map(viewer.say, view.recap)],
    }


def _refusals(game: tr.Game, scene: tr.Scene) -> dict[str, tr.Refusal | None]:
    """Why each card within reach cannot be chosen, for the kind of move that is due."""
    areas = [each for each in scene.areas if each.place == "hand" or each.owner == scene.seat]
    held = {card for area in areas for card in area.cards}
    due = {type(action) for action in scene.view.legal_actions}
    actions = {
        str(card): action
        for action in sorted(game.rules.all_actions, key=lambda action: type(action) in due)
        if (card := getattr(action, "card", None)) in held
    }
    return {card: game.check(action, seat=scene.seat) for card, action in actions.items()}


def _closing(game: tr.Game, ending: tr.Scene, viewer: Viewer) -> dict[str, object]:
    seats = {viewer.say(each): getattr(each, "seat", None) for each in game.events(viewer.seat)}
    lines = [{"text": line.text, "seat": seats.get(line.text)} for line in ending.result]
    return {"view": ending.view, "said": _said(ending, viewer), "lines": lines}


def _sheet(game: tr.Game, scene: tr.Scene) -> object:
    names = zip(game.sides, scene.sheet.columns[1:], strict=True)
    return {
        "sides": [{"seats": side, "name": name} for side, name in names],
        "rows": game.score_sheet(),
        "numbers": [int(row[0]) for row in scene.sheet.rows[:-1]],
    }
