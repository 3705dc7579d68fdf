"""A score sheet's file."""

from __future__ import annotations

import json
from typing import Any

import trickrules as tr
from trickrules._support.strict_json import parse_json
from trickrules.cli.score.sheet import Sheet

FORMAT = 1
KIND = "score sheet"
_TYPES = {"game": str, "options": dict, "names": list, "totals": list, "deals": list}
_KEYS = ("kind", "format", *_TYPES)


def dumps(sheet: Sheet) -> str:
    rules = tr.to_data(sheet.rules)
    assert isinstance(rules, dict)
    rest = {"names": sheet.names, "totals": sheet.totals, "deals": sheet.deals}
    return json.dumps({"kind": KIND, "format": FORMAT, **rules, **rest}, indent=2) + "\n"


def loads(text: bytes) -> Sheet:
    data = _parse(text)
    for key in data:
        if key not in _KEYS:  # It would be lost at the next save.
            raise tr.RecordError(f"Unknown key {key!r:.40}. A sheet has {', '.join(_KEYS)}.")
    for key, kind in _TYPES.items():
        if not isinstance(data.get(key), kind):
            raise tr.RecordError(f"The sheet's key {key!r} is missing or damaged.")
    for number, deal in enumerate(data["deals"], start=1):
        if not (isinstance(deal, dict) and all(isinstance(each, str) for each in deal.values())):
            raise tr.RecordError(f"The sheet's deal {number} must be an object of texts.")
    rules, totals = _rules_and_totals(data)
    # What is typed has no spaces around it, so it would never match a name that had.
    names = tuple(name.strip() if isinstance(name, str) else name for name in data["names"])
    return Sheet(rules, names, totals, tuple(data["deals"]))


def _parse(text: bytes) -> dict[str, Any]:
    try:
        data = parse_json(text)
    except ValueError as error:
        raise tr.RecordError(f"That file is not a score sheet, or is damaged: {error}") from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise tr.RecordError(f"That file is not a score sheet, whose kind would be {KIND!r}.")
    if type(version := data.get("format")) is not int or version != FORMAT:
        advice = " Upgrade trickrules." if type(version) is int and version > FORMAT else ""
        raise tr.RecordError(f"The sheet's format is {version!r:.20}, not {FORMAT}.{advice}")
    return data


def _rules_and_totals(data: dict[str, Any]) -> tuple[tr.Rules, tuple[int, ...]]:
    """A sheet starts from its `totals`, so a `start_scores` that was set by hand moves there."""
    chosen, totals = dict(data["options"]), tuple(data["totals"])
    if chosen.keys() & {"seed", "decks"}:  # `new_game` would take them for its own arguments.
        raise tr.RecordError("The sheet's options cannot have a seed or decks.")
    as_written = tr.new_game(data["game"], **chosen).rules
    chosen.pop("start_scores", None)
    rules = tr.new_game(data["game"], **chosen).rules
    start = getattr(as_written, "start_scores", None)
    if start is None or start == getattr(rules, "start_scores", None):
        return rules, totals
    if any(totals) and totals != tuple(start):
        raise tr.RecordError("The sheet's start_scores and totals differ. Keep only the totals.")
    return rules, tuple(start)
