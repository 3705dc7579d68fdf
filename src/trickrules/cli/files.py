"""The command's files, which are never written over anybody else's work."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import trickrules as tr
from trickrules.cli.lines import Line
from trickrules.cli.screen import Screen, plain

MAX_STREAM = 4 * 2**20  # A pipe or a device may never end. A file does, so it has no limit.


class OwnFile:
    """A file that is written only while it is absent, or as we left it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ours: bytes | None = None

    def read(self) -> bytes:
        """What it holds, which is ours to replace from now on."""
        with self.path.open("rb") as file:
            if self.path.is_file():
                self._ours = file.read()
                return self._ours
            if len(data := file.read(MAX_STREAM + 1)) > MAX_STREAM:
                raise tr.RecordError(Line("long_stream", most=f"{MAX_STREAM:,}"))
            return data

    def holds(self, data: bytes | None) -> bool:
        """Whether we left it with this, and nothing has changed it."""
        return data == self._ours and self.path.is_file() and self.path.read_bytes() == data

    @contextmanager
    def replacing(self, data: bytes) -> Iterator[None]:
        """Around writing `data` to it. Raises `FileExistsError` if it is not ours."""
        target = Path(os.path.realpath(self.path))
        try:
            target.touch(exist_ok=False)  # Of two terminals that want one name, only one gets it.
            self._ours = b""
        except FileExistsError:
            if not self.holds(self._ours):
                line = "exists" if self._ours is None else "written_by_other"
                raise FileExistsError(Line(line, path=str(self.path))) from None
            target.open("ab").close()  # Renaming alone would replace a read-only file.
        try:
            yield
            self._ours = data
        finally:
            if self._ours == b"":  # The name was claimed, but never filled.
                self._ours = None
                target.unlink(missing_ok=True)


def load_table(
    file: OwnFile,
    rules: type[tr.Rules] | None = None,
    if_plain: Callable[[tr.Game], tr.Table] = tr.Table,
) -> tr.Table:
    """A record of any length, since the command may have written it."""
    data = file.read()
    return tr.loads_table(data, rules=rules, max_size=len(data), if_plain=if_plain)


def unused_path(stem: str = "trickrules") -> Path:
    """A name for what has no file of its own."""
    names = (Path(f"{stem}-{number}.json") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def require_unused(path: Path) -> None:
    if path.exists():
        raise FileExistsError(Line("exists", path=str(path)))


def say_saved(screen: Screen, command: str, path: Path) -> None:
    """Give the command that goes on from a file."""
    name = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    words = ["trickrules", command, "--resume", name]
    if screen.language != "en":
        language = screen.language
        words += [
            "--language",
            str(language.absolute() if isinstance(language, Path) else language),
        ]
    screen.say(Line("saved"))
    # Unbroken, so that it can be pasted.
    screen.console.print(plain(" ".join(map(quoted, words))), soft_wrap=True)


def quoted(word: str, platform: str = sys.platform) -> str:
    """A word for this system's shell. Both cmd and PowerShell take double quotes."""
    if platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
