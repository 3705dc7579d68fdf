"""A rule module's options are its attrs fields, and hold only what a record can keep."""

from __future__ import annotations

from functools import lru_cache
from itertools import takewhile
from typing import Any

import attrs

from trickrules._support.text import quote
from trickrules.core.rule_modules import UNBUILT_OPTION, has_every_option, is_built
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
    fields = attrs.fields(rules) if attrs.has(rules) else None
    names = {field.name for field in fields or ()}
    # Without the decorator, a subclass's new options and defaults would be quietly ignored.
    ignored = any(
        name in names or isinstance(value, UNBUILT_OPTION)
        for cls in takewhile(lambda cls: not is_built(cls), rules.__mro__)
        for name, value in vars(cls).items()
    )
    if fields is None or ignored or not has_every_option(rules):
        raise SetupError(f"Put @trickrules.rule_module above {rules.__name__}, to give it options.")
    return {field.alias: field for field in fields if field.init}


def is_plain(value: object) -> bool:
    items = value if isinstance(value, tuple) else (value,)
    return all(item is None or isinstance(item, int | str) for item in items)


def require_plain(name: str, value: object) -> None:
    if not is_plain(value):
        raise SetupError(
            f"{name} must be a bool, an int, a str, None or a tuple of them, not {quote(value)}."
        )
