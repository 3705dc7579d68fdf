"""A scene's words, from the table `[scene]` of each catalogue."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from trickrules.core.cards import Card
from trickrules.core.custom_cards import look_of
from trickrules.core.rules import Rules
from trickrules.messages import say
from trickrules.messages.catalogues import ENGLISH, Language, LanguageLike, Package
from trickrules.messages.facts import AbsentError
from trickrules.messages.speaker import TRICKS, Speaker
from trickrules.messages.templates import UnsaidError
from trickrules.scenes.parts import Face


class Words:
    """The words of one game, for some names, in one language. What that lacks is in English."""

    def __init__(
        self, rules: Rules, names: Sequence[str | None] | None, language: LanguageLike
    ) -> None:
        self.rules, self.names, self.language = rules, names, language
        self.say("")  # It refuses names or a language that will not do.
        languages = dict.fromkeys([Language.of(language), ENGLISH])
        self._speakers = [Speaker(each, names or (), rules) for each in languages]
        self._packages = [*self._speakers[0].packages]  # The game's own come first.

    def say(self, value: object) -> str:
        return say(value, names=self.names, language=self.language, rules=self.rules)

    def entry(self, name: str, /, **facts: object) -> str:
        """An entry of `[scene]`, or nothing if a fact that it needs is not there."""
        return self.choice(name, "", facts)

    def choice(self, name: str, key: str, facts: object, package: Package | None = None) -> str:
        """Likewise for an entry of `[scene.NAME]`: that of one package, or of any."""
        for speaker in self._speakers:
            entries = self._entries(speaker.language, name, [package] if package else None)
            texts = (each.get(key) if isinstance(each, dict) else each for each in entries)
            text = next((each for each in texts if each is not None), None)
            try:
                return speaker.fill(text, facts)
            except AbsentError:
                return ""
            except UnsaidError:
                continue
        return ""

    def every(self, name: str, facts: Mapping[str, object]) -> tuple[str, ...]:
        """Each entry of `[scene.NAME]` that has something to say, with the game's own last."""
        tables = [
            table
            for speaker in reversed(self._speakers)
            for table in self._entries(speaker.language, name, self._packages[::-1])
        ]
        keys = dict.fromkeys(key for table in tables if isinstance(table, dict) for key in table)
        return tuple(filter(None, [self.choice(name, key, facts) for key in keys]))

    def of_class(self, name: str, value: object) -> str:
        """The entry of `[scene.NAME]` for a value's class, in that class's own package."""
        kind: type = type(value)
        package = Package.of(kind)
        return self.choice(name, kind.__name__, value, package) if package else ""

    def face(self, card: Card) -> Face:
        corner, _, colour = look_of(card)
        name = self.entry("card", card=card, corner=corner)
        return Face(label=card.label, suit=card.suit, colour=colour, name=name)

    def has(self, name: str, *, of_its_own: bool) -> bool:
        """Whether the language has an entry: the game's own or, if that will do, any game's."""
        packages = self._packages[: self._packages.index(TRICKS)] if of_its_own else None
        return any(self._entries(self._speakers[0].language, name, packages))

    def _entries(
        self, language: Language, name: str, packages: Sequence[Package] | None
    ) -> Iterator[Any]:
        for package in self._packages if packages is None else packages:
            for catalogue in language.catalogues(package):
                if name in catalogue["scene"]:
                    yield catalogue["scene"][name]
