"""The mistakes in a user's folder of words, each of which would quietly give English."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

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

Keys: TypeAlias = tuple[str, ...]  # Those that lead to a template: `phrases`, `zone` and `hand`.


def entries_of(catalogue: Catalogue) -> dict[Keys, object]:
    """Every template of a catalogue."""
    entries: dict[Keys, object] = {}
    for table in ("sentences", "deeds", "refusals", "phrases", "scene"):
        for key, entry in catalogue[table].items():
            if table in ("phrases", "scene") and isinstance(entry, dict):
                entries |= {(table, key, inner): text for inner, text in entry.items()}
            else:
                entries[table, key] = entry
    return entries


def mistakes_in(folder: Path, game: Game, values: Iterable[object]) -> list[str]:
    """A line for each mistake: those that reading finds, and then those met in saying `values`."""
    forget_catalogues()  # The files may have been corrected since they were last read.
    language, packages = Language.of(folder), _packages(game)
    files = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    if not any(file.suffix in (".toml", ".md") for file in files):
        return [f"{folder} has no catalogue, such as trickrules.tricks.toml."]
    if faults := [*filter(None, (_fault_of_file(file, packages) for file in files))]:
        return [*map(printable, faults)]
    reader, found, places = _Reader(language, game, packages), {}, {}
    for file in (each for each in files if each.suffix == ".toml" and each.stem in packages):
        for keys, text in reader.entries[file.stem].items():
            place = places[str(text)] = f"{folder.name}/{file.name}, {'.'.join(keys)}"
            if mistake := reader.in_key(file.stem, keys) or reader.in_text(file.stem, keys, text):
                found[place] = mistake
    for value in values:  # Only a value can show, say, a card that is said as a seat.
        speaker = Speaker(language, (), game.rules)
        try:
            speaker.say(value)
        except UnsaidError as error:
            to_blame = [places[text] for text in map(str, error.templates) if text in places]
            if to_blame and not speaker.without_words:  # A sentence may be left out.
                found.setdefault(to_blame[0], f"{error}.")
    return [printable(f"In {place}: {mistake}") for place, mistake in sorted(found.items())]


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
        files = [file for file in language.folder.glob("*.toml") if file.stem in packages]
        self.entries = {file.stem: entries_of(read_catalogue(file)) for file in files}
        self.classes = {name: _classes_of(name) for name in packages}
        # What the library's own entries read, in any language, and the params of its refusals.
        self.read: dict[tuple[str, Keys], set[str]] = defaultdict(set)
        self.listed: set[tuple[str, Keys]] = set()
        for name, package in packages.items():
            for catalogue in _originals(package):
                for keys, text in entries_of(catalogue).items():
                    self.read[name, keys].update(*(slot.path for slot in _slots(text)))
                for code, params in catalogue["params"].items():
                    self.listed.add(refusal := (name, ("refusals", code)))
                    self.read[refusal].update(each.removesuffix("?") for each in params)
        self.keys = {keys for _, keys in self.read}
        view, classes = game.view(0), [c for each in self.classes.values() for c in each.values()]
        self.facts = {*seat_facts(view, table_facts(view), 0)}
        self.facts.update(*self.read.values(), *map(fact_names, classes))
        spoken = [each for package in packages.values() for each in language.catalogues(package)]
        spoken += ENGLISH.catalogues(CORE)
        self.forms = FORMS.union(*(each["phrases"] for each in spoken))
        slots = [
            s for each in self.entries.values() for text in each.values() for s in _slots(text)
        ]
        self.forms_used = {form for slot in slots for form in (slot.form, slot.each)}

    def in_key(self, package: str, keys: Keys) -> str | None:
        """Why nothing would read an entry."""
        *tables, key = keys
        if tables[0] in ("sentences", "deeds"):
            if key in self.classes[package] or (package, keys) in self.read:
                return None
            homes = [name for name, classes in self.classes.items() if key in classes]
            advice = f" Put it in {homes[0]}.toml." if homes else _hint(key, self.classes[package])
            return f"{package} has no class {key}.{advice}"
        if keys in self.keys or key in self.forms_used or not key.islower():
            return None
        # A folder may add entries, so a new key is wrong only if it looks like one that it lacks.
        lacking = self.keys - self.entries[package].keys()
        hint = _hint(key, [each[-1] for each in lacking if [*each[:-1]] == tables])
        return f"nothing reads this entry.{hint}" if hint else None

    def in_text(self, package: str, keys: Keys, text: object) -> str | None:
        """What is wrong with its template. A phrase may be in any sentence, and read any fact."""
        try:
            slots = [*slots_of(parse(text))]
        except UnsaidError as error:
            return f"{error}."
        own = self.read[package, keys] if (package, keys) in self.listed else self.facts
        cls = self.classes[package].get(keys[1]) if keys[0] in ("sentences", "deeds") else None
        if cls and attrs.has(cls):
            own = _facts_of_family(cls)
        for slot in slots:
            for place, name in enumerate(slot.path):
                facts = self.facts if place else own
                if not (name in facts or name.isdecimal()):
                    return f"there is no fact {name!r}.{_hint(name, facts)}"
            for form in filter(None, (slot.form, slot.each)):
                if form not in self.forms:
                    return f"there is no form or phrase {form!r}.{_hint(form, self.forms)}"
        return None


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


def _hint(word: str, right: Iterable[str]) -> str:
    close = get_close_matches(word, sorted(right), n=1, cutoff=0.75)
    return f" Did you mean {close[0]!r}?" if close else ""
