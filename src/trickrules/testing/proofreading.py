"""The mistakes in a user's folder of words, each of which would quietly give English."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import attrs

from trickrules import Game, SetupError
from trickrules._support.text import printable
from trickrules.messages.catalogues import (
    ENGLISH,
    Catalogue,
    Language,
    Package,
    forget_catalogues,
    read_catalogue,
    read_text,
)
from trickrules.messages.speaker import CORE, FORMS, Speaker
from trickrules.messages.templates import Slot, UnsaidError, fact_names, parse, slots_of
from trickrules.scenes.words import seat_facts, table_facts


class Entry(NamedTuple):
    """A template, and the keys that lead to it, such as `phrases`, `zone` and `hand`."""

    keys: tuple[str, ...]
    text: object


def entries_of(catalogue: Catalogue) -> Iterator[Entry]:
    """Every template of a catalogue."""
    for table in ("sentences", "deeds", "refusals", "phrases", "scene"):
        for key, entry in catalogue[table].items():
            if table in ("phrases", "scene") and isinstance(entry, dict):
                yield from (Entry((table, key, inner), text) for inner, text in entry.items())
            else:
                yield Entry((table, key), entry)


def mistakes_in(folder: Path, game: Game, values: Iterable[object]) -> list[str]:
    """A line for each mistake: those that reading finds, and then those met in saying `values`."""
    forget_catalogues()  # The files may have been corrected since they were last read.
    language, packages = Language.of(folder), _packages(game)
    files = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    if not any(file.suffix in (".toml", ".md") for file in files):
        return [f"{folder} has no catalogue, such as trickrules.tricks.toml."]
    found = [*filter(None, (_fault_of_file(file, packages) for file in files))]
    if not found:
        reader = _Reader(language, game, packages)
        by_entry = dict(reader.mistakes_in_saying(values)) | dict(reader.mistakes())
        found = [f"In {place}: {mistake}" for place, mistake in sorted(by_entry.items())]
    return [*map(printable, found)]


def _packages(game: Game) -> dict[str, Package]:
    """By name, the game's packages and those of the library that have words."""
    games = (each.name for each in Package.ours("games").root.iterdir())
    ours = [CORE, *map(Package.ours, ("tricks", "analysis", "cli"))]
    ours += [each for name in games if (each := Package.ours("games", name)).folder.is_dir()]
    own = filter(None, map(Package.of, type(game.rules).__mro__))
    return {each.name: each for each in (*ours, *own) if each.name not in sys.stdlib_module_names}


def _fault_of_file(file: Path, packages: Collection[str]) -> str | None:
    """Why a file would never be read, or could not be."""
    name, root = file.stem, file.stem.partition(".")[0]
    try:
        if file.suffix == ".md":
            read_text(file)
            return None if name == root else f"{file} must be named after its class: {root}.md."
        if file.suffix == ".toml":
            read_catalogue(file)
            is_plug_ins = root != CORE.name and (root in sys.modules or find_spec(root))
            if not (name in packages or is_plug_ins):
                return f"{file} is not named after a package with words.{_hint(name, packages)}"
    except SetupError as error:
        return str(error)
    return None


class _Reader:
    """Holds a folder's entries against the library's own, and against the classes."""

    def __init__(self, language: Language, game: Game, packages: dict[str, Package]) -> None:
        assert language.folder
        self.language, self.rules = language, game.rules
        self.entries = {
            file: [*entries_of(read_catalogue(file))] for file in language.folder.glob("*.toml")
            if file.stem in packages
        }  # fmt: skip
        self.classes = {name: _classes_of(name) for name in packages}
        self.originals = {name: _originals(package) for name, package in packages.items()}
        originals = [each for group in self.originals.values() for each in group]
        known = [entry for each in originals for entry in entries_of(each)]
        self.keys = {entry.keys for entry in known}
        self.params = {
            (package, code): {name.removesuffix("?") for name in names}
            for package, catalogues in self.originals.items()
            for each in catalogues
            for code, names in each["params"].items()
        }
        spoken = [each for package in packages.values() for each in language.catalogues(package)]
        self.forms = FORMS.union(
            *(each["phrases"] for each in (*spoken, *ENGLISH.catalogues(CORE)))
        )
        view = game.view(0)
        self.facts = {
            name for entry in known for slot in _slots(entry.text) for name in slot.path
        }.union(
            seat_facts(view, table_facts(view), 0),
            *self.params.values(),
            *(fact_names(cls) for group in self.classes.values() for cls in group.values()),
        )
        self.forms_used = {
            form
            for entries in self.entries.values()
            for entry in entries
            for slot in _slots(entry.text)
            for form in (slot.form, slot.each)
        }

    def mistakes(self) -> Iterator[tuple[str, str]]:
        """The place of each wrong entry, and what is wrong with it."""
        for file, entries in self.entries.items():
            for entry in entries:
                mistake = self._in_key(file, entry) or self._in_template(file.stem, entry)
                if mistake:
                    yield _place(file, entry), mistake

    def mistakes_in_saying(self, values: Iterable[object]) -> Iterator[tuple[str, str]]:
        """Likewise for what only a value can show, such as a card that is said as a seat."""
        places = {
            entry.text: _place(file, entry)
            for file, entries in self.entries.items()
            for entry in entries
            if isinstance(entry.text, str)
        }
        for value in values:
            speaker = Speaker(self.language, (), self.rules)
            try:
                speaker.say(value)
            except UnsaidError as error:
                to_blame = [places[text] for text in error.templates if text in places]
                if to_blame and not speaker.without_words:  # A sentence may be left out.
                    yield to_blame[0], f"{error}."

    def _in_key(self, file: Path, entry: Entry) -> str | None:
        package, (*tables, key) = file.stem, entry.keys
        if tables[0] in ("sentences", "deeds"):
            listed = (name for each in self.originals[package] for name in each[tables[0]])
            if key in (names := {*self.classes[package], *listed}):
                return None
            homes = [name for name, classes in self.classes.items() if key in classes]
            advice = f" Put it in {homes[0]}.toml." if homes else _hint(key, names)
            return f"{package} has no class {key}.{advice}"
        if entry.keys in self.keys or key in self.forms_used or not key.islower():
            return None
        # A folder may add entries, so a new key is wrong only if it looks like one that it lacks.
        lacking = self.keys - {each.keys for each in self.entries[file]}
        hint = _hint(key, [keys[-1] for keys in lacking if [*keys[:-1]] == tables])
        return f"nothing reads this entry.{hint}" if hint else None

    def _in_template(self, package: str, entry: Entry) -> str | None:
        try:
            slots = [*slots_of(parse(entry.text))]
        except UnsaidError as error:
            return f"{error}."
        own = self._facts_of(package, entry)
        for slot in slots:
            for place, name in enumerate(slot.path):
                facts = self.facts if place else own
                if not (name in facts or name.isdecimal()):
                    return f"there is no fact {name!r}.{_hint(name, facts)}"
            for form in filter(None, (slot.form, slot.each)):
                if form not in self.forms:
                    return f"there is no form or phrase {form!r}.{_hint(form, self.forms)}"
        return None

    def _facts_of(self, package: str, entry: Entry) -> set[str]:
        """What an entry may read. A phrase may be part of any sentence, so it may read any fact."""
        table, key, *_ = entry.keys
        if table == "refusals" and (params := self.params.get((package, key))) is not None:
            texts = [each[table].get(key) for each in self.originals[package]]
            return params.union(*(slot.path for text in texts for slot in _slots(text)))
        cls = self.classes[package].get(key) if table in ("sentences", "deeds") else None
        return _facts_of_family(cls) if cls and attrs.has(cls) else self.facts


def _originals(package: Package) -> list[Catalogue]:
    """A package's own catalogues, in every language."""
    files = package.folder.iterdir() if package.folder.is_dir() else ()
    return [read_catalogue(file) for file in files if file.name.endswith(".toml")]


def _classes_of(package: str) -> dict[str, type]:
    """By name, the classes that a package's catalogue speaks for."""
    if package not in sys.modules:
        import_module(package)
    modules = [each for name, each in sys.modules.copy().items() if name.startswith(package)]
    values = (value for each in modules for value in getattr(each, "__dict__", {}).values())
    homes = ((cls, Package.of(cls)) for cls in values if isinstance(cls, type))
    return {cls.__name__: cls for cls, home in homes if home and home.name == package}


def _facts_of_family(cls: type) -> set[str]:
    """A subclass shares its base's sentence, and may have more to tell."""
    return fact_names(cls).union(*map(_facts_of_family, type.__subclasses__(cls)))


def _slots(text: object) -> Iterable[Slot]:
    try:
        return slots_of(parse(text))
    except UnsaidError:
        return ()


def _place(file: Path, entry: Entry) -> str:
    return f"{file.parent.name}/{file.name}, {'.'.join(entry.keys)}"


def _hint(word: str, right: Iterable[str]) -> str:
    close = get_close_matches(word, sorted(right), n=1, cutoff=0.75)
    return f" Did you mean {close[0]!r}?" if close else ""
