"""The installed games, described for the lobby's form, and a new game from what it sent."""

import re
from contextlib import suppress
from typing import Any

from markdown_it import MarkdownIt

import trickrules as tr
from examples.web.words import RequestError
from trickrules import options

# Where options only go together in certain ways: the lowest and highest of each, by name.
LAYOUTS = {
    "highlow-cross": {
        "table": {"players": (4, 8), "cards_each": (1, 1)},
        "solo": {"players": (1, 1), "cards_each": (4, 8)},
        "multi": {"players": (2, 4), "cards_each": (4, 8)},
    }
}


def describe_games(language: str) -> list[object]:
    games = []
    for name in tr.available_games():
        with suppress(tr.SetupError):  # A broken plug-in spoils no other game.
            games.append(_describe(name, tr.new_game(name).rules, language))
    return games


def _describe(name: str, rules: tr.Rules, language: str) -> object:
    text = tr.rules_text(rules, language=language) or ""
    # A translation of the rules has the only translation of what the options mean, in a table.
    meanings = dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (.*) \|$", text.replace("\r", "")))
    return {
        "name": name,
        "players": rules.players,
        "options": options.describe(type(rules)),
        "layouts": LAYOUTS.get(name, {}),
        "said": {"title": title_of(rules, language), "options": meanings},
    }


def title_of(rules: tr.Rules, language: str) -> str:
    """The heading of a game's rules. A house rule that only inherits them goes by its class."""
    heading, *inherited = (
        (tr.rules_text(cls, language=language) or "").partition("\n")[0]
        for cls in type(rules).__mro__
        if issubclass(cls, tr.Rules)
    )
    is_own = heading.startswith("# ") and heading not in inherited
    return heading[2:] if is_own else type(rules).__name__


def rules_html(name: str, language: str) -> str | None:
    """Any HTML in the rules themselves stays text."""
    text = tr.rules_text(tr.find_rules(name), language=language)
    return text and MarkdownIt("js-default").render(text)


def start_game(name: str, chosen: object) -> tr.Game:
    """Raises `ValueError`. If one option is at fault, it is a `RequestError` that names it."""
    if not isinstance(chosen, dict) or chosen.keys() & {"seed", "decks"}:
        raise RequestError("bad_options")
    described = options.describe(tr.find_rules(name))
    try:
        return tr.new_game(name, **chosen)
    except tr.SetupError as error:
        reason = str(error)
    # Options are checked in order, so the one at fault is the first to bring on the same error.
    so_far: dict[str, Any] = {}
    for option in (each for each in described if each.name in chosen):
        so_far[option.name] = value = chosen[option.name]
        try:
            tr.new_game(name, **so_far)
        except tr.SetupError as error:
            if str(error) == reason:
                is_text = option.kind == "number" and isinstance(value, str)
                key = "not_a_number" if is_text else "bad_option"
                raise RequestError(key, field=option.name, reason=reason) from None
    raise RequestError("bad_option", reason=reason)
