"""The command's files, which are never written over anybody else's work."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

import filelock

import trickrules as tr
from trickrules import options
from trickrules._support.files import write_whole
from trickrules.cli.screen import Line, Screen
from trickrules.cli.stopping import signals_held
from trickrules.loading.game_files import opened_files

MIB = 2**20
MAX_SIZE = 64  # MiB. That is millions of moves, so whatever the command has saved will open.
LONGEST_WAIT = 10  # Seconds, for another process to finish its save.


class OwnFile:
    """A file that is written only while it is absent, empty, or as we left it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ours: bytes | None = None

    def read(self, most: int = MAX_SIZE) -> bytes:
        """What it holds, up to `most` MiB. It is ours to replace from now on."""
        options.whole_number(most, "--max-size", 1, 2**20)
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
        with signals_held(), _locked(self.path):
            if not self._is_as_we_left_it():
                require_unused(self.path, "exists" if self._ours is None else "written_by_other")
            write_whole(self.path, data)
            self._ours = data

    def remove(self) -> None:
        with suppress(OSError), _locked(self.path):
            if self._is_as_we_left_it():
                self.path.unlink()

    def _is_as_we_left_it(self) -> bool:
        return bool(self._ours) and self.path.is_file() and self.path.read_bytes() == self._ours


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """One process at a time checks and writes. The lock lies beside a file that saves replace."""
    # The folder must exist, or filelock would make it.
    lock = Path(os.path.realpath(path)).parent.resolve(strict=True) / ".trickrules.lock"
    try:
        with filelock.FileLock(lock, timeout=LONGEST_WAIT):
            try:
                yield
            finally:
                with suppress(OSError):  # Windows cannot remove a file that is open.
                    lock.unlink()
    except filelock.Timeout:
        raise TimeoutError(Line("locked", path=str(path))) from None


class Saver:
    """Keeps the match of `play`, or the sheet of `score`, in its file or else in a new one."""

    def __init__(
        self, screen: Screen, command: str, file: OwnFile | None, text: Callable[[], str]
    ) -> None:
        self.screen, self.command, self.file, self.text = screen, command, file, text
        self.is_saved = True

    def save(self) -> bool:
        """It speaks only afterwards, since the terminal may have gone."""
        spare = unused_path("trickrules-score" if self.command == "score" else "trickrules")
        was_saved, self.is_saved, news = self.is_saved, False, []
        for file in filter(None, [self.file, OwnFile(spare)]):
            try:
                file.write(self.text().encode())
            except (OSError, ValueError) as error:
                news += [Line("not_saved", error=self.screen.words(error))]
            else:
                news += [Line("goes_on_in", path=str(file.path))] if news else []
                self.file, self.is_saved = file, True
                break
        for line in news if was_saved or self.is_saved else ():
            self.screen.say(line, "yellow")
        return self.is_saved

    def say_how_to_go_on(self) -> int:
        """Give the command that resumes, or print what is in no file. Return the exit status."""
        if not (self.is_saved and self.file):
            print(self.text())
            return 1
        path, language = str(self.file.path), self.screen.language
        name = f".{os.sep}{path}" if path.startswith("-") else path
        words = ["trickrules", self.command, "--resume", name, *opened_files()]
        if language != "en":
            in_full = language.absolute() if isinstance(language, Path) else language
            words += ["--language", str(in_full)]
        self.screen.say(Line("saved"))
        self.screen.verbatim(" ".join(map(quoted, words)).replace("\n", "?"))
        return 0


def unused_path(stem: str = "trickrules") -> Path:
    """A name for what has no file of its own."""
    names = (Path(f"{stem}-{number}.json") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def require_unused(path: Path, complaint: str = "exists") -> None:
    """An empty file holds nobody's work, so it counts as unused."""
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        raise FileExistsError(Line(complaint, path=str(path)))


def offer_replay(screen: Screen, record: Callable[[], str], stem: str = "trickrules") -> None:
    """Save a match that went wrong, if that can be done, and say how to look at it."""
    with suppress(OSError, tr.TrickRulesError):
        OwnFile(path := unused_path(stem)).write(record().encode())
        files = [word for file in opened_files()[:1] for word in ("--game", file)]
        command = " ".join(map(quoted, ["trickrules", "replay", str(path), *files]))
        screen.verbatim(f"\nTo step through that match:\n{command}")


def quoted(word: str, platform: str = sys.platform) -> str:
    """A word for this system's shell. Both cmd and PowerShell take double quotes."""
    if platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
