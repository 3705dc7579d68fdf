"""Values and rules in a player's own words and language."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from trickrules._support.checks import is_list
from trickrules.core.rules import Rules, require_rules
from trickrules.errors import SetupError
from trickrules.messages.catalogues import ENGLISH, Language, LanguageLike
from trickrules.messages.pages import rules_text
from trickrules.messages.speaker import Speaker
from trickrules.messages.templates import UnsaidError

__all__ = ["rules_text", "say"]


def say(
    value: object,
    *,
    names: Sequence[str | None] | None = None,
    language: LanguageLike = "en",
    rules: Rules | None = None,
) -> str:
    """A value as a person would say it, in plain text.

    A sentence that the language lacks is said in English. A value that no catalogue has keeps the
    English of its own `__str__`, or else is said from the names of its class and its fields.

    Args:
        value: An event, refusal, action, card, zone, score, row of the score sheet, or details.
        names: Each seat's name. A seat with none is called by its number.
        language: A tag such as `"en"` or `"ja"`, or the `Path` of a folder of your own catalogues.
        rules: The game, which brings its sides and its words. Without it, a game's own refusal is
            said as its `message`.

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
