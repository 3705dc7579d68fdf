"""What a template may know of a value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import attrs

from trickrules.core.events import Worded
from trickrules.errors import Refusal
from trickrules.messages.templates import UnsaidError


class AbsentError(UnsaidError):
    """A fact is not there this time. Brackets allow for that."""


def find(value: object, path: tuple[str, ...]) -> object:
    """A refusal's param or a value's public field or property, and so on along the path."""
    if path[0].isdecimal():
        return int(path[0])
    if isinstance(value, Refusal):
        value = value.params
    elif not (isinstance(value, Mapping) or _has(value, path[0])):
        raise UnsaidError(f"{type(value).__name__} has no fact {path[0]!r}")
    for name in path:
        if isinstance(value, Mapping):
            value = value.get(name)
        else:
            value = getattr(value, name) if _has(value, name) else None
    return value


def _has(value: object, name: str) -> bool:
    cls = type(value)
    is_field = attrs.has(cls) and hasattr(attrs.fields(cls), name) and hasattr(value, name)
    return is_field or isinstance(getattr(cls, name, None), property)


def fact_names(cls: type) -> set[str]:
    """The public fields and properties of a class."""
    names = {each.name for each in attrs.fields(cls)} if attrs.has(cls) else set()
    names |= {name for name in dir(cls) if isinstance(getattr(cls, name, None), property)}
    return {name for name in names if not name.startswith("_")}


def has_params(refusal: Refusal, names: Sequence[str]) -> bool:
    """Whether it has these params and no others. One that ends in `?` may be left out."""
    needed = {name for name in names if not name.endswith("?")}
    return needed <= set(refusal.params) <= {name.removesuffix("?") for name in names}


def is_blank(fact: object) -> bool:
    """Whether there is nothing to tell. Seat 0 is something, and so is a list of it alone."""
    if isinstance(fact, tuple | list):
        return all(each is None for each in fact) or (len(fact) > 1 and not any(fact))
    return fact is None or fact is False or fact == ""


def key_of(fact: object) -> str:
    """The entry that a fact picks from a table of phrases. A list picks by its length."""
    if isinstance(fact, tuple | list):
        return str(len(fact))
    if isinstance(fact, Worded):  # Its `str` may be the very sentence that is being said.
        return "other"
    return str(fact).lower() if fact is None or isinstance(fact, bool) else str(fact)
