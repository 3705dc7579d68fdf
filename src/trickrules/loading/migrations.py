"""What a record of an earlier format meant by leaving something out."""

from __future__ import annotations

from trickrules.core.option_values import fields_of
from trickrules.core.rules import Rules
from trickrules.loading.registry import find_rules

# Each default that has changed: the last format that was written under the old one, the game, the
# option, and the old value. Records up to format 4 left out some options that had their defaults.
_FORMER_DEFAULTS = [(4, "trickrules:spades", "nil_helps_partner", True)]


def former_defaults(rules: type[Rules], version: int) -> dict[str, object]:
    """The options whose defaults have changed since a format was written, with their old values.

    A house rule inherits them from its game, unless it declares the option again.
    """
    return {
        name: value
        for last, game, name, value in _FORMER_DEFAULTS
        if version <= last and _declarer(rules, name) is find_rules(game)
    }


def _declarer(rules: type[Rules], option: str) -> type | None:
    """The class whose declaration of an option these rules go by."""
    for cls in rules.__mro__ if option in fields_of(rules) else ():
        fields = vars(cls).get("__attrs_attrs__", ())
        if any(field.alias == option and not field.inherited for field in fields):
            return cls
    return None
