"""The installed games, described for the lobby's form, and a new game from what it sent."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import trickrules as tr
from trickrules import options
from trickrules.web.messages import RequestError

MAX_NAME = 20


class OptionError(RequestError):
    """A game refused an option. `rules` are any of that game, whose words say why."""

    def __init__(self, error: tr.SetupError, rules: tr.Rules) -> None:
        self.refusal, self.rules = error.refusal, rules
        field = str(error.refusal.params["option"]) if error.refusal else None
        super().__init__("bad_option", field=field, reason=error)

    def said(self, language: str) -> str:
        why = self.refusal and tr.say(self.refusal, language=language, rules=self.rules)
        return why or super().said(language)


def describe_games(language: str, first: type[tr.Rules] | None = None) -> Iterator[object]:
    """`first` is the game that the form starts on."""
    for name in tr.available_games():
        with suppress(tr.SetupError):  # A broken plug-in spoils no other game.
            view = tr.new_game(name).view(None)
            rules, title = view.rules, tr.Scene.of(view, language=language).title
            yield {
                "name": name,
                "is_first": type(rules) is first,
                "players": rules.players,
                "options": options.describe(type(rules)),
                "layouts": getattr(rules, "option_ranges", {}),
                "said": {"title": title, "options": _meanings(rules, language)},
            }


def _meanings(rules: tr.Rules, language: str) -> dict[str, str]:
    """What the table in a game's rules says of each option. No other translation of that exists."""
    page = tr.rules_text(rules, language=language) or ""
    return dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (.*) \|\r?$", page))


def rules_html(name: str, language: str) -> str | None:
    """Any HTML in the rules themselves stays text."""
    from markdown_it import MarkdownIt

    text = tr.rules_text(tr.find_rules(name), language=language, with_options=False)
    return text and MarkdownIt("js-default").render(text)


def table_for(asked: dict[str, Any]) -> tr.Table:
    """A new table. Raises `ValueError`, which is a `RequestError` if one field is at fault."""
    if not isinstance(chosen := asked.get("options", {}), dict):
        raise RequestError("bad_options")
    usual, values = tr.new_game(asked.get("game", "")).rules, dict(chosen)
    try:
        for option in options.describe(type(usual)):
            if isinstance(typed := chosen.get(option.name), str):
                values[option.name] = option.read(typed)
        if (layout := asked.get("layout")) is not None:
            _require_layout(getattr(usual, "option_ranges", {}), layout, values)
        game = tr.Game.new(options.configure(type(usual), values))
    except tr.SetupError as error:
        raise OptionError(error, usual) from None
    return seat_people(game, asked.get("names"), asked.get("level", "hard"))


def _require_layout(layouts: dict[str, Any], layout: object, values: dict[str, Any]) -> None:
    if not (isinstance(layout, str) and layout in layouts):
        raise RequestError("bad_layout", field="layout")
    for name, (low, high) in layouts[layout].items():
        value = values.setdefault(name, low)
        if type(value) is not int or not low <= value <= high:
            key = "outside_layout" if low < high else "fixed_by_layout"
            raise RequestError(key, field=name, low=low, high=high)


def seat_people(game: tr.Game, names: object, level: str = "hard") -> tr.Table:
    """A bot takes each seat that has no name. Raises `RequestError` for names that will not do."""
    if not isinstance(names, list) or len(names) != game.rules.players:
        raise RequestError("bad_seats", field="players", players=game.rules.players)
    if not any(names):
        raise RequestError("no_person", field="names")
    if not all(n is None or (isinstance(n, str) and 0 < len(n) <= MAX_NAME) for n in names):
        raise RequestError("bad_name", field="names", limit=MAX_NAME)
    bots = [seat for seat, name in enumerate(names) if not name]
    return tr.Table(game, names=names, bots=bots, level=level)
