"""A score sheet's file."""

from __future__ import annotations

import json
import os
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import trickrules as tr
from trickrules.cli.score.sheet import Sheet

FORMAT = 1
KIND = "score sheet"
MAX_SIZE = 4 * 2**20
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


class SheetFile:
    """A file that is written only while it is absent, or as we left it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ours: bytes | None = None

    @staticmethod
    def unused() -> SheetFile:
        names = (Path(f"trickrules-score-{number}.json") for number in count(1))
        return SheetFile(next(name for name in names if not os.path.lexists(name)))

    def load(self) -> Sheet:
        self._ours = self._read()
        if len(self._ours) > MAX_SIZE:
            raise tr.RecordError(f"A score sheet is at most {MAX_SIZE:,} bytes.")
        return loads(self._ours)

    def save(self, sheet: Sheet) -> None:
        """Write all or nothing. Raises `FileExistsError` rather than replace anybody's work."""
        data, target = dumps(sheet).encode(), Path(os.path.realpath(self.path))
        draft = target.with_name(f".trickrules-{secrets.token_hex(8)}.tmp")
        if data == self._ours and target.exists() and self._read() == data:
            return
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            self._claim(target)
            draft.chmod(target.stat().st_mode)
            draft.replace(target)
            self._ours = data
        except OSError as error:
            if self._ours == b"":  # The name was claimed, but never filled.
                self._ours = None
                target.unlink(missing_ok=True)
            if error.filename:  # The draft's name would mean nothing to anybody.
                error.filename = os.fspath(self.path)
            raise
        finally:
            with suppress(OSError):
                draft.unlink()

    def _claim(self, target: Path) -> None:
        try:
            target.touch(exist_ok=False)  # Of two terminals that want one name, only one gets it.
            self._ours = b""
        except FileExistsError:
            if self._ours is None or self._read() != self._ours:
                raise FileExistsError(f"Something else has written {self.path}.") from None
            target.open("ab").close()  # Renaming alone would replace a read-only file.

    def _read(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(MAX_SIZE + 1)
