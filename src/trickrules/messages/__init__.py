"""Values and rules in a player's own words and language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from trickrules._support.checks import is_list
from trickrules._support.text import quote
from trickrules.core.rules import Rules, require_rules
from trickrules.errors import SetupError
from trickrules.messages.catalogues import ENGLISH, Language, LanguageLike, Package
from trickrules.messages.speaker import Speaker
from trickrules.messages.templates import UnsaidError

__all__ = ["rules_text", "say"]

_OPTIONS_SECTION = re.compile(r"(?ms)^## (Options|オプション)\s*$.*?(?=^## |\Z)")


def say(
    value: object,
    *,
    names: Sequence[str | None] | None = None,
    language: LanguageLike = "en",
    rules: Rules | None = None,
) -> str:
    """A value as a person would say it, in plain text.

    A sentence that the language lacks is said in English. A value that no sentence fits keeps its
    own English, which is `str(value)`.

    Args:
        value: An event, refusal, action, card, zone, score, row of the score sheet, or details.
        names: Each seat's name. A seat with none is called by its number.
        language: A tag such as `"en"` or `"ja"`, or the `Path` of a folder of your own catalogues.
        rules: The game, which brings its sides and the sentences for its own refusals.

    Raises:
        SetupError: An argument is not valid, or a catalogue cannot be read.

    Examples:
        >>> from trickrules import Card
        >>> from trickrules.tricks import CardPlayed
        >>> say(CardPlayed(1, Card.parse("TC")), names=["Ann", "Bo"])
        'Bo plays 10♣.'
    """
    if not (names is None or _is_names(names)):
        raise SetupError("names must be a list with each seat's name, or None for a seat without.")
    if rules is not None:
        require_rules(rules)
    for each in dict.fromkeys([Language.of(language), ENGLISH]):
        with suppress(UnsaidError):
            return Speaker(each, names or (), rules).say(value)
    return str(value)


def _is_names(names: object) -> bool:
    return is_list(names) and all(isinstance(name, str | None) for name in names)


def rules_text(
    rules: Rules | type[Rules], *, language: LanguageLike = "en", with_options: bool = True
) -> str | None:
    """A game's rules for its players, as Markdown; `None` if it comes with none.

    A subclass without rules of its own gives those of its base class. If they have not been
    translated, they are in English.

    Args:
        rules: The game, or its class.
        language: As for `say`.
        with_options: Whether to keep the section headed Options, which names them as code does.

    Raises:
        SetupError: An argument is not valid, or the text cannot be read.
    """
    game = rules if isinstance(rules, type) else type(rules)
    if not issubclass(game, Rules):
        raise SetupError(f"rules_text takes rules such as Pickle, not {quote(rules)}.")
    languages = (Language.of(language), ENGLISH)
    texts = (
        each.rules_text(package, cls.__name__)
        for cls in game.__mro__
        if (package := Package.of(cls))
        for each in languages
    )
    text = next(filter(None, texts), None)
    return text if with_options or text is None else _OPTIONS_SECTION.sub("", text)
