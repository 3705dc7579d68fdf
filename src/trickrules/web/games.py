"""The installed games, described for the lobby's form, and a new game from what it sent."""

import re
from contextlib import suppress
from typing import Any

import trickrules as tr
from trickrules import options
from trickrules.bots import LEVELS
from trickrules.web.words import OptionError, RequestError

MAX_NAME = 20


def describe_games(language: str, first: type[tr.Rules] | None = None) -> list[object]:
    """`first` is the game that the form starts on: by default, Pickle."""
    games = []
    for name in tr.available_games():
        with suppress(tr.SetupError):  # A broken plug-in spoils no other game.
            games.append(_describe(name, tr.new_game(name).rules, language, first))
    return games


def _describe(name: str, rules: tr.Rules, language: str, first: type[tr.Rules] | None) -> object:
    return {
        "name": name,
        "is_first": type(rules) is first if first else name == "pickle",
        "players": rules.players,
        "options": options.describe(type(rules)),
        "layouts": getattr(rules, "option_ranges", {}),
        "said": {"title": title_of(rules, language), "options": _meanings(rules, language)},
    }


def _meanings(rules: tr.Rules, language: str) -> dict[str, str]:
    """What the table in a game's rules says of each option. No other translation of that exists."""
    page = tr.rules_text(rules, language=language) or ""
    return dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (.*) \|\r?$", page))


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
    from markdown_it import MarkdownIt

    text = tr.rules_text(tr.find_rules(name), language=language, with_options=False)
    return text and MarkdownIt("js-default").render(text)


def table_for(asked: dict[str, Any]) -> tuple[tr.Table, str]:
    """A new table, and the level of its bots. Raises `ValueError` to say what is wrong."""
    game = start_game(asked.get("game", ""), asked.get("options", {}), asked.get("layout"))
    table, level = seat_people(game, asked.get("names")), asked.get("level", "hard")
    if level not in LEVELS:
        raise RequestError("bad_level")
    return table, level


def start_game(name: str, chosen: object, layout: object) -> tr.Game:
    """Raises `ValueError`. If one option is at fault, it is a `RequestError` that names it."""
    if not isinstance(chosen, dict) or chosen.keys() & {"seed", "decks"}:
        raise RequestError("bad_options")
    usual, values = tr.new_game(name).rules, dict(chosen)
    try:
        for option in options.describe(type(usual)):
            if isinstance(typed := chosen.get(option.name), str):
                values[option.name] = option.read(typed)
        if layout is not None:
            _require_layout(getattr(usual, "option_ranges", {}), layout, values)
        return tr.Game.new(options.configure(type(usual), values))
    except tr.SetupError as error:
        raise OptionError(error, usual) from None


def _require_layout(layouts: dict[str, Any], layout: object, values: dict[str, Any]) -> None:
    if not (isinstance(layout, str) and layout in layouts):
        raise RequestError("bad_layout", field="layout")
    for name, (low, high) in layouts[layout].items():
        value = values.setdefault(name, low)
        if type(value) is not int or not low <= value <= high:
            key = "outside_layout" if low < high else "fixed_by_layout"
            raise RequestError(key, field=name, low=low, high=high)


def seat_people(game: tr.Game, names: object) -> tr.Table:
    """A bot takes each seat that has no name. Raises `RequestError` for names that will not do."""
    if not isinstance(names, list) or len(names) != game.rules.players or not any(names):
        raise RequestError("bad_seats", field="names", players=game.rules.players)
    for each in names:
        if each is not None and not (isinstance(each, str) and 0 < len(each) <= MAX_NAME):
            raise RequestError("bad_name", field="names", limit=MAX_NAME)
    return tr.Table(game, names=names, bots=[seat for seat, name in enumerate(names) if not name])
