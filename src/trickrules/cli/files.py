"""The command's files, which are never written over anybody else's work."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Callable
from functools import partial
from itertools import count, islice
from pathlib import Path

import trickrules as tr
from trickrules._support.files import write_whole
from trickrules.cli.arguments import MAX_SIZE
from trickrules.cli.lines import Line
from trickrules.cli.locks import locked
from trickrules.cli.screen import Screen
from trickrules.loading.game_files import opened_files

MIB = 2**20


class OwnFile:
    """A file that is written only while it is absent, empty, or as we left it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ours: bytes | None = None

    def read(self, most: int = MAX_SIZE) -> bytes:
        """What it holds, up to `most` MiB. It is ours to replace from now on."""
        with self.path.open("rb") as file:
            data = b"".join(islice(iter(partial(file.read, MIB), b""), most + 1))
        if len(data) > most * MIB:
            raise tr.RecordError(Line("too_large", path=str(self.path), most=most))
        if not data:
            raise tr.RecordError(Line("empty", path=str(self.path)))
        self._ours = data
        return data

    def write(self, data: bytes) -> None:
        """Write all or nothing. Raises `FileExistsError` rather than replace anybody's work."""
        if data == self._ours and self._is_as_we_left_it():
            return
        with locked(self.path):
            if self._ours is None:
                require_unused(self.path)
            elif not (self._is_as_we_left_it() or _is_unused(self.path)):
                raise FileExistsError(Line("written_by_other", path=str(self.path)))
            write_whole(self.path, data)
        self._ours = data

    def _is_as_we_left_it(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() == self._ours


def load_table(
    file: OwnFile,
    most: int,
    rules: type[tr.Rules] | None = None,
    if_plain: Callable[[tr.Game], tr.Table] = tr.Table,
) -> tr.Table:
    """A record of up to `most` MiB."""
    return tr.loads_table(file.read(most), rules=rules, max_size=most * MIB, if_plain=if_plain)


def unused_path(stem: str = "trickrules") -> Path:
    """A name for what has no file of its own."""
    names = (Path(f"{stem}-{number}.json") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def require_unused(path: Path) -> None:
    if not _is_unused(path):
        raise FileExistsError(Line("exists", path=str(path)))


def _is_unused(path: Path) -> bool:
    """An empty file holds nobody's work."""
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


def say_saved(screen: Screen, command: str, path: Path) -> None:
    """Give the command that goes on from a file."""
    name = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    words = ["trickrules", command, "--resume", name, *opened_files()]
    if screen.language != "en":
        language = screen.language
        words += [
            "--language",
            str(language.absolute() if isinstance(language, Path) else language),
        ]
    screen.say(Line("saved"))
    screen.verbatim(" ".join(map(quoted, words)).replace("\n", "?"))


def replay_command(path: Path) -> str:
    """The command that steps through a record."""
    files = [word for file in opened_files()[:1] for word in ("--game", file)]
    return " ".join(map(quoted, ["trickrules", "replay", str(path), *files]))


def quoted(word: str, platform: str = sys.platform) -> str:
    """A word for this system's shell. Both cmd and PowerShell take double quotes."""
    if platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
