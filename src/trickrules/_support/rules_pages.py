"""A game's page of rules, whose section on options is written for programmers."""

import re

_OPTIONS = re.compile(r"(?ms)^## (Options|オプション)\s*$.*?(?=^## |\Z)")


def for_players(page: str) -> str:
    """The page without its section on options, which names them as code does."""
    return _OPTIONS.sub("", page)


def option_meanings(page: str) -> dict[str, str]:
    """What the page's table says of each option. No other translation of that exists."""
    return dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (.*) \|\r?$", page))
