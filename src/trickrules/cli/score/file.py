"""A score sheet's file."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

import trickrules as tr
from trickrules.cli.arguments import MAX_SIZE
from trickrules.cli.files import OwnFile, unused_path
from trickrules.cli.score.sheet import Sheet

FORMAT = 1
KIND = "score sheet"
_TYPES = {"game": str, "options": dict, "names": list, "totals": list, "deals": list}


def dumps(sheet: Sheet) -> str:
    rules = tr.to_data(sheet.rules)
    assert isinstance(rules, dict)
    rest = {"names": sheet.names, "totals": sheet.totals, "deals": sheet.deals}
    return json.dumps({"kind": KIND, "format": FORMAT, **rules, **rest}, indent=2) + "\n"


def loads(text: bytes) -> Sheet:
    data: Any = None
    with suppress(ValueError, RecursionError):
        data = json.loads(text)
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise tr.RecordError("That file is not a score sheet, or it is damaged.")
    if type(version := data.get("format")) is not int or version != FORMAT:
        advice = " Upgrade trickrules." if type(version) is int and version > FORMAT else ""
        raise tr.RecordError(f"The sheet's format is {version!r:.20}, not {FORMAT}.{advice}")
    for key, kind in _TYPES.items():
        if not isinstance(data.get(key), kind):
            raise tr.RecordError(f"The sheet's key {key!r} is missing or damaged.")
    for number, deal in enumerate(data["deals"], start=1):
        if not (isinstance(deal, dict) and all(isinstance(each, str) for each in deal.values())):
            raise tr.RecordError(f"The sheet's deal {number} must be an object of texts.")
    rules = tr.new_game(data["game"], **data["options"]).rules
    return Sheet(rules, tuple(data["names"]), tuple(data["totals"]), tuple(data["deals"]))


class SheetFile(OwnFile):
    @staticmethod
    def unused() -> SheetFile:
        return SheetFile(unused_path("trickrules-score"))

    def load(self, most: int = MAX_SIZE) -> Sheet:
        return loads(self.read(most))

    def save(self, sheet: Sheet) -> None:
        self.write(dumps(sheet).encode())
