"""The check of message catalogues: a game's own, or those in a user's folder of words."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from importlib import import_module, resources
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import attrs

from trickrules import Game, Refusal, Rules, SetupError
from trickrules._support.text import printable, quote
from trickrules.messages.catalogues import (
    CORE,
    ENGLISH,
    Catalogue,
    Language,
    Package,
    read_catalogue,
    read_text,
)
from trickrules.messages.speaker import FORMS, Speaker
from trickrules.messages.templates import UnsaidError, fact_names, parse, slots_in
from trickrules.scenes.words import seat_facts, table_facts
from trickrules.testing.steps import require, step_of, viewers

Keys = tuple[str, ...]  # Those that lead to a template: `phrases`, `zone` and `hand`.


def catalogues_are_complete(game: Game, *, folder: str | os.PathLike[str] | None = None) -> None:
    """Each catalogue beside the game has a sentence for all of its values, from public facts.

    Args:
        game: The position whose values are said. A finished game stands for its whole match.
        folder: A folder of your own words, to check in place of the game's. It may leave
            sentences out. The error has a line for each mistake, with its file and its entry.

    Raises:
        AssertionError: A catalogue has a mistake.
        SetupError: There is no such folder, or it is not named after a language.
    """
    if folder is None:
        _check_the_games_own(game)
    elif not isinstance(folder, str | os.PathLike):
        raise SetupError(f"folder must be a path, not {quote(folder)}.")
    elif mistakes := _mistakes_in(Path(folder), game):
        raise AssertionError("\n".join(mistakes))


def _check_the_games_own(game: Game) -> None:
    package = Package.of(type(game.rules))
    if not (package and (languages := _languages(package))):
        return
    values = list(_values(game))
    for language in languages:
        try:
            _read_through(package, language)
            for value in values:
                _say(value, package, language, game.rules)
        except UnsaidError as error:
            raise AssertionError(f"In words/{language.tags[0]}.toml, {error}.") from error


def _values(game: Game) -> Iterator[object]:
    yield from game.rules.all_actions
    yield from step_of(game).refusals.values()
    for seat in viewers(game):
        view = game.view(seat)
        yield from (view.details, *view.zones, *view.recap)
    yield from game.events(None)  # They include the end of the match.
    # The end stands for the whole match, so that no rare event is missed.
    history = game.history() if game.is_over else (game,)
    yield from dict.fromkeys(event for each in history for event in step_of(each).events)


def _read_through(package: Package, language: Language) -> None:
    """Find the faults in sentences that this match may never need."""
    entries = dict(_entries(*reversed(language.catalogues(package))))
    for keys, text in entries.items():
        try:
            parse(text)
        except UnsaidError as error:
            raise UnsaidError(f"{keys[1]} cannot be read: {error}") from None
    for english, table in product(ENGLISH.catalogues(package), ("sentences", "deeds", "refusals")):
        if lacking := [key for key in english[table] if (table, key) not in entries]:
            raise UnsaidError(f"[{table}] lacks {', '.join(lacking)}")


@lru_cache(maxsize=8192)  # Most values come up in every match.
def _say(value: object, package: Package, language: Language, rules: Rules) -> None:
    speaker = Speaker(language, (), rules)
    try:
        speaker.say(value)
    except UnsaidError as error:
        if not speaker.without_words:
            raise UnsaidError(f"{value!r:.200} cannot be said: {error}") from None
    # Only the game's own values need words. In English, a refusal's own message serves.
    others = [each for each in speaker.packages if each != package]
    for part in speaker.without_words:
        kind: type = type(part)
        name, is_own = kind.__name__, Package.of(kind) == package and attrs.has(kind)
        if isinstance(part, Refusal):
            shared = [ENGLISH.entry(others, table, part.code) for table in ("params", "refusals")]
            name, is_own = part.code, language != ENGLISH and shared == [None, None]
        file = f"words/{language.tags[0]}.toml"
        require(not is_own, f"{file} has nothing for {name}, as in {part!r:.200}.")


def _entries(*sources: Catalogue) -> Iterator[tuple[Keys, object]]:
    """Every template of some catalogues."""
    tables = ("sentences", "deeds", "refusals", "phrases", "scene")
    for catalogue, table in product(sources, tables):
        for key, entry in catalogue[table].items():
            if table in ("phrases", "scene") and isinstance(entry, dict):
                yield from (((table, key, inner), text) for inner, text in entry.items())
            else:
                yield (table, key), entry


def _languages(package: Package) -> list[Language]:
    """Those in which a package has a catalogue of its own."""
    folder = package.folder
    files = sorted(each.name for each in folder.iterdir()) if folder.is_dir() else ()
    return [Language.of(file.removesuffix(".toml")) for file in files if file.endswith(".toml")]


def _mistakes_in(folder: Path, game: Game) -> list[str]:
    """A line for each mistake that would quietly give English, found by reading or by saying."""
    Language.catalogues.cache_clear()  # The files may have been corrected since they were read.
    language, packages = Language.of(folder), _packages(game)
    files = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    if not any(file.suffix in (".toml", ".md") for file in files):
        return [f"{folder} has no catalogue, such as trickrules.tricks.toml."]
    if faults := [*filter(None, (_fault_of_file(file, packages) for file in files))]:
        return [*map(printable, faults)]
    reader, found, places = _Reader(language, game, packages.values()), {}, {}
    for file in (each for each in files if each.suffix == ".toml" and each.stem in packages):
        package, entries = packages[file.stem], dict(_entries(read_catalogue(file)))
        for keys, text in entries.items():
            place = places[str(text)] = f"{folder.name}/{file.name}, {'.'.join(keys)}"
            mistake = reader.in_key(package, keys, entries) or reader.in_text(package, keys, text)
            if mistake:
                found[place] = mistake
    for value in _values(game):  # Only a value can show, say, a card that is said as a seat.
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
    games = [f".games.{each.name}" for each in (resources.files(CORE.name) / "games").iterdir()]
    ours = [
        Package.named(CORE.name + each) for each in ("", ".tricks", ".analysis", ".cli", *games)
    ]
    every = [*filter(_languages, ours), *filter(None, map(Package.of, type(game.rules).__mro__))]
    return {each.name: each for each in every if each.name not in sys.stdlib_module_names}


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
    """Holds a folder's entries against the library's own, in any language, and the classes."""

    def __init__(self, language: Language, game: Game, packages: Collection[Package]) -> None:
        ours = [c for each in packages for tag in _languages(each) for c in tag.catalogues(each)]
        spoken = [catalogue for each in packages for catalogue in language.catalogues(each)]
        self.classes = {package: _classes_of(package) for package in packages}
        self.keys = {keys for keys, _ in _entries(*ours)}
        self.facts = {*seat_facts(view := game.view(0), table_facts(view), 0)}
        self.facts.update(*(slot.path for _, text in _entries(*ours) for slot in slots_in(text)))
        self.facts.update(*(fact_names(c) for each in self.classes.values() for c in each.values()))
        self.forms = FORMS.union(
            *(each["phrases"] for each in (*spoken, *ENGLISH.catalogues(CORE)))
        )
        slots = [slot for _, text in _entries(*spoken) for slot in slots_in(text)]
        self.forms_used = {form for slot in slots for form in (slot.form, slot.each)}

    def in_key(self, package: Package, keys: Keys, given: Iterable[Keys]) -> str | None:
        """Why nothing would read one of the entries that are `given` for a package."""
        *tables, key = keys
        if tables[0] in ("sentences", "deeds"):
            if key in self.classes[package] or ENGLISH.entry([package], *keys) is not None:
                return None
            homes = [each.name for each, classes in self.classes.items() if key in classes]
            advice = f" Put it in {homes[0]}.toml." if homes else _hint(key, self.classes[package])
            return f"{package.name} has no class {key}.{advice}"
        if keys in self.keys or key in self.forms_used or not key.islower():
            return None
        # A folder may add entries, so a new key is wrong only if it looks like one that it lacks.
        hint = _hint(key, [each[-1] for each in self.keys - {*given} if [*each[:-1]] == tables])
        return f"nothing reads this entry.{hint}" if hint else None

    def in_text(self, package: Package, keys: Keys, text: object) -> str | None:
        """What is wrong with its template. A phrase may be in any sentence, and read any fact."""
        try:
            parse(text)
        except UnsaidError as error:
            return f"{error}."
        table, key, own = keys[0], keys[1], self.facts
        cls = self.classes[package].get(key, object)
        if table == "refusals" and (listed := ENGLISH.entry([package], "params", key)) is not None:
            own = {name.removesuffix("?") for name in listed}
            own.update(*(slot.path for slot in slots_in(ENGLISH.entry([package], table, key))))
        elif table in ("sentences", "deeds") and attrs.has(cls):
            own = _facts_of_family(cls)
        for slot in slots_in(text):
            for place, name in enumerate(slot.path):
                facts = self.facts if place else own
                if not (name in facts or name.isdecimal()):
                    return f"there is no fact {name!r}.{_hint(name, facts)}"
            for form in filter(None, (slot.form, slot.each)):
                if form not in self.forms:
                    return f"there is no form or phrase {form!r}.{_hint(form, self.forms)}"
        return None


def _classes_of(package: Package) -> dict[str, type]:
    """By name, the classes that a package's catalogue speaks for."""
    import_module(package.name)
    modules = [each for name, each in sys.modules.copy().items() if name.startswith(package.name)]
    values = (value for each in modules for value in getattr(each, "__dict__", {}).values())
    return {c.__name__: c for c in values if isinstance(c, type) and Package.of(c) == package}


def _facts_of_family(cls: type) -> set[str]:
    """A subclass shares its base's sentence, and may have more to tell."""
    return {*fact_names(cls)}.union(*map(_facts_of_family, type.__subclasses__(cls)))


def _hint(word: str, right: Iterable[str]) -> str:
    close = get_close_matches(word, sorted(right), n=1, cutoff=0.75)
    return f" Did you mean {close[0]!r}?" if close else ""
