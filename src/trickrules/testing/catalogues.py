"""A game's catalogues, if it has any."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from pathlib import Path

import attrs

from trickrules import Game, Refusal, Rules, SetupError
from trickrules._support.text import quote
from trickrules.messages.catalogues import ENGLISH, Language, Package
from trickrules.messages.speaker import Speaker
from trickrules.messages.templates import UnsaidError, parse
from trickrules.testing.proofreading import entries_of, languages_of, mistakes_in
from trickrules.testing.steps import require, step_of, viewers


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
    elif mistakes := mistakes_in(Path(folder), game, _values(game)):
        raise AssertionError("\n".join(mistakes))


def _check_the_games_own(game: Game) -> None:
    package = Package.of(type(game.rules))
    if not (package and (languages := languages_of(package))):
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
    entries = dict(entries_of(*reversed(language.catalogues(package))))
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
