"""A rule module's options are its attrs fields, and hold only what a record can keep."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import attrs

from trickrules._support.text import quote
from trickrules.core.rule_modules import has_every_option, has_unbuilt_options
from trickrules.core.rules import Rules
from trickrules.errors import SetupError


def values_of(rules: Rules) -> dict[str, object]:
    """Every option of a rule module by name, or a `SetupError` if a record could not keep one."""
    values = {name: getattr(rules, field.name) for name, field in fields_of(type(rules)).items()}
    for name, value in values.items():
        if name in ("seed", "decks"):
            raise SetupError(f"An option cannot be called {name}.")
        require_plain(name, value)
    return values


@lru_cache(maxsize=256)
def fields_of(rules: type) -> dict[str, attrs.Attribute[Any]]:
    """The options of a class, by keyword."""
    # Without the decorator, a class's new options and defaults would be quietly ignored.
    faulty = [cls for cls in rules.__mro__ if has_unbuilt_options(cls)]
    if faulty or not (attrs.has(rules) and has_every_option(rules)):
        name = (faulty or [rules])[0].__name__
        raise SetupError(f"Put @trickrules.rule_module above {name}, to give it options.")
    return {field.alias: field for field in attrs.fields(rules) if field.init}


def is_plain(value: object) -> bool:
    items = value if isinstance(value, tuple) else (value,)
    return all(item is None or isinstance(item, int | str) for item in items)


def require_plain(name: str, value: object) -> None:
    if not is_plain(value):
        raise SetupError(
            f"{name} must be a bool, an int, a str, None or a tuple of them, not {quote(value)}."
        )
