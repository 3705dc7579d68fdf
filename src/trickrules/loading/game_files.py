"""Games in files of their own, which the command names as `FILE.py` or `FILE.py:Class`.

A file is run only when a person names it. A record holds its class's name, and never its path.
"""

import inspect
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source, find_spec, module_from_spec
from pathlib import Path
from traceback import format_exception
from types import CodeType, ModuleType
from typing import NamedTuple

from trickrules import Rules, SetupError
from trickrules._support.text import listing, quote
from trickrules.loading.registry import games_in_files, name_of

_NAMES_A_FILE = re.compile(r"(.+\.py)(?::(\w+))?", re.IGNORECASE)
_FRAME = re.compile(r'^\s*File "(.+)", line (\d+)(?:, in (.+))?$', re.MULTILINE)

_modules: dict[Path, ModuleType] = {}  # Of the files that have been run, or that failed to.
_named: list[str] = []


def names_a_file(given: str) -> bool:
    return bool(_NAMES_A_FILE.fullmatch(given))


def game_name(given: str) -> str:
    """The name to give `find_rules`. If `given` names a file, that is run, and its game added.

    Raises:
        SetupError: There is no such file, or it does not hold just one such game.
    """
    if not (found := _NAMES_A_FILE.fullmatch(given)):
        return given
    path, wanted = Path(found[1]).expanduser().resolve(), found[2]
    if not path.is_file():
        raise SetupError(f"There is no file {found[1]}.")
    if path not in _modules:
        _run(path)
    rules = _game_in(_modules[path], path.name, wanted)
    _named.append(f"{path}:{wanted}" if wanted else str(path))
    games_in_files[name := name_of(rules)] = rules  # The name that its records have.
    return name


def opened_files() -> tuple[str, ...]:
    """What another process must give `open_files`, before it can be sent any of these games."""
    return tuple(dict.fromkeys(_named))


def open_files(files: Iterable[str]) -> None:
    for each in files:
        game_name(each)


def close_files() -> None:
    """Forget their games, so that a file is run afresh when it is next named."""
    for module in _modules.values():
        sys.modules.pop(module.__name__, None)
    _modules.clear()
    _named.clear()
    games_in_files.clear()


def _run(path: Path) -> None:
    """Its module is named after the file, unless that would hide another, as `random.py` would."""
    name = re.sub(r"\W", "_", path.stem)
    while not _is_free(name, path):
        name += "_"
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # So that it can import the files beside it.
    loader = _FreshLoader(name, str(path))
    module = module_from_spec(ModuleSpec(name, loader, origin=str(path)))
    module.__file__ = str(path)
    _modules[path] = sys.modules[name] = module
    loader.exec_module(module)


class _FreshLoader(SourceFileLoader):
    """It keeps no bytecode, which would miss an edit that was saved in the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(_source_of(Path(self.path)), self.path)


def _source_of(path: Path) -> str:
    with suppress(SyntaxError, UnicodeError, LookupError):
        if "\0" not in (source := decode_source(path.read_bytes())):  # UTF-16 is full of those.
            return source
    raise SetupError(f"{path.name} is in an encoding that Python cannot read. Save it as UTF-8.")


def _is_free(name: str, path: Path) -> bool:
    if name in sys.modules:
        return False
    spec = find_spec(name)
    return spec is None or Path(spec.origin or "").resolve() == path


def _game_in(module: ModuleType, file: str, wanted: str | None) -> type[Rules]:
    """The class that is named, or the only game that is no part of a combination."""
    every = {
        name: each
        for name, each in vars(module).items()
        if isinstance(each, type) and issubclass(each, Rules) and each.__module__ == module.__name__
    }
    whole = {name: each for name, each in every.items() if not inspect.isabstract(each)}
    combinations = [each for each in whole.values() if len(each.__bases__) > 1]
    parts = {base for each in combinations for base in each.__mro__[1:]}
    games = {each: name for name, each in (whole or every).items() if each not in parts}
    choices = [wanted] if wanted else [*games.values()]
    if not every:
        raise SetupError(f"{file} has no game: no class in it is a TrickGame, or any Rules.")
    if wanted and wanted not in every:
        raise SetupError(f"{file} has no game {quote(wanted)}. It has {listing(every, 'and')}.")
    if len(choices) > 1:
        examples = listing([f"{file}:{name}" for name in choices])
        raise SetupError(f"{file} has several games. Name one: {examples}.")
    if missing := sorted(every[choices[0]].__abstractmethods__):
        raise SetupError(f"{choices[0]} in {file} must still define {listing(missing, 'and')}.")
    return every[choices[0]]


class Mistake(NamedTuple):
    """What went wrong at a line of a game's file. Printed, it shows that line."""

    path: Path
    line: int
    what: str

    def __str__(self) -> str:
        source = "".join(_lines(self.path)[self.line - 1 : self.line]).strip()
        return f"{self.path.name}, line {self.line}:\n    {source}\n{self.what}"


def mistake_behind(error: BaseException) -> Mistake | None:
    """Where an error came out of one of these files, if it did."""
    causes = [error] if _modules else []
    while causes and (cause := causes[0].__cause__ or causes[0].__context__):
        causes.insert(0, cause)
    found = (find(cause) for find in (_in_its_traceback, _in_a_member) for cause in causes)
    return next(filter(None, found), None)


def _in_its_traceback(error: BaseException) -> Mistake | None:
    # An error from another process has its traceback only as text, so all are read that way.
    text = "".join(format_exception(error, chain=False))
    for frame in reversed([*_FRAME.finditer(text)]):
        if Path(frame[1]) in _modules:
            what = next(line for line in text[frame.end() :].splitlines() if line[:1].strip())
            return Mistake(Path(frame[1]), int(frame[2]), what.removeprefix("trickrules.errors."))
    return None


def _in_a_member(error: BaseException) -> Mistake | None:
    """A method that gave the wrong thing is in no traceback, but the error starts with its name."""
    member = re.escape(str(error).partition(" ")[0])
    for path in _modules if isinstance(error, TypeError | SetupError) else ():
        for number, line in enumerate(_lines(path), start=1):
            if re.match(rf"\s+def {member}\(", line):
                return Mistake(path, number, str(error))
    return None


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8-sig", errors="replace").split("\n")
