"""Where the words are: a folder called `words` in each package, with a file for each language."""

from __future__ import annotations

import os
import re
import sys
import tomllib
from collections.abc import Iterable
from functools import lru_cache, reduce
from importlib import resources
from importlib.resources.abc import Traversable
from operator import truediv
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from trickrules import SetupError
from trickrules._support.text import quote

LanguageLike: TypeAlias = str | os.PathLike[str]
Catalogue: TypeAlias = dict[str, dict[str, Any]]

TABLES = ("sentences", "deeds", "refusals", "params", "phrases", "scene", "printed")


class Package(NamedTuple):
    """A package's name and its `anchor`: its top package, or the folder of a lone module."""

    name: str
    anchor: ModuleType | Path

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(kind: type) -> Package | None:
        """Where a class was defined; `None` if not in a file."""
        module = sys.modules.get(kind.__module__)
        if not (module and (file := getattr(module, "__file__", None))):
            return None
        if not module.__package__:
            return Package(module.__name__, Path(file).parent)
        return Package.named(module.__package__)

    @staticmethod
    def named(name: str) -> Package:
        """A package, without importing it. Users know the core's classes as `trickrules`'s own."""
        top = name.partition(".")[0]
        return Package(top if name == "trickrules.core" else name, sys.modules[top])

    @property
    def folder(self) -> Traversable:
        """The folder of its words, which need not exist, and may be in a zip file."""
        if isinstance(self.anchor, Path):
            return self.anchor / "words"
        return reduce(truediv, [*self.name.split(".")[1:], "words"], resources.files(self.anchor))


class Language(NamedTuple):
    """A language's tags, the most exact first, and the user's own folder if there is one."""

    tags: tuple[str, ...]
    folder: Path | None = None

    @staticmethod
    def of(given: object) -> Language:
        """Read `"ja"`, `"pt-BR"`, or a folder that is named after its language."""
        folder = Path(given).absolute() if isinstance(given, os.PathLike) else None
        tag = folder.name if folder else given
        if folder and not folder.is_dir():
            raise SetupError(f"There is no folder {quote(tag)} of catalogues.")
        # A tag becomes part of a file's name, and may have come from a browser.
        if not (isinstance(tag, str) and re.fullmatch(r"[A-Za-z][\w-]{0,34}", tag, re.ASCII)):
            raise SetupError(
                "language must be a tag such as 'en' or 'ja', or the Path of a folder with such "
                f"a name, not {quote(tag)}."
            )
        tag = tag.lower().replace("_", "-")
        return Language(tuple(dict.fromkeys([tag, tag.partition("-")[0]])), folder)

    @property
    def is_english(self) -> bool:
        return self.tags[-1] == "en"

    @lru_cache(maxsize=512)  # noqa: B019 (A language is a small value.)
    def catalogues(self, package: Package) -> tuple[Catalogue, ...]:
        """What a package has to say in this language. The user's own catalogue comes first."""
        return tuple(map(read_catalogue, self.files(package, f"{package.name}.toml", "{}.toml")))

    def entry(self, packages: Iterable[Package], table: str, name: str, key: str = "") -> Any:
        """The first that these packages have, or `None`. From a table of entries, `key` picks."""
        for package in packages:
            for catalogue in self.catalogues(package):
                found = catalogue[table].get(name)
                if (found := found.get(key) if isinstance(found, dict) else found) is not None:
                    return found
        return None

    def files(self, package: Package, own: str, pattern: str) -> list[Traversable]:
        """Those that exist of the user's `own` file, and the package's for each tag."""
        paths: list[Traversable] = [self.folder / own] if self.folder else []
        paths += [package.folder / pattern.format(tag) for tag in self.tags]
        return [path for path in paths if path.is_file()]


ENGLISH = Language(("en",))
CORE, TRICKS = Package.named("trickrules"), Package.named("trickrules.tricks")


def read_catalogue(path: Traversable) -> Catalogue:
    """A file's tables, or a `SetupError` that names it."""
    try:
        tables = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{path} is not TOML: {error}") from None
    for name, table in tables.items():
        if name not in TABLES or not isinstance(table, dict):
            raise SetupError(f"{path} has {quote(name)}, but its tables are {', '.join(TABLES)}.")
    return {name: tables.get(name, {}) for name in TABLES}


def read_text(path: Traversable) -> str:
    """A file's text, or a `SetupError` that names it."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path} must be saved as UTF-8.") from None
