"""The templates of a catalogue: text, `{fact:form}`, and `[this|or else this]`; and their facts."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import attrs

from trickrules import Refusal
from trickrules.core.events import Worded

_TOKEN = re.compile(r"\{[^{}]*\}|\\.|[^][{}|\\]+|.", re.DOTALL)
# No name starts with an underscore, so that a template cannot reach what is private.
_SLOT = re.compile(r"\{(\d|(?:[a-z]\w*(?:\.[a-z]\w*)*)?)(?::([a-z]\w*)(?::([a-z]\w*))?|(\?))?\}")


class UnsaidError(Exception):
    """A language has no words that fit a value.

    Attributes:
        templates: Those that were being filled in, the innermost first.
    """

    templates: tuple[object, ...] = ()


class AbsentError(UnsaidError):
    """A fact is not there this time. Brackets allow for that."""


class Slot(NamedTuple):
    """`{contract.declarer:seat}`: the path to a fact, and the form in which to say it.

    In `{scores:by_side:as_score}`, a list's form is followed by one for `each` of its entries.
    """

    path: tuple[str, ...]
    form: str
    each: str = ""


# Text, slots and choices. The choice `[a|b]` is a list of templates.
Template: TypeAlias = "tuple[str | Slot | list[Template], ...]"


def parse(text: object) -> Template:
    """Read a template, or raise `UnsaidError`."""
    if not isinstance(text, str):
        raise UnsaidError(f"{text!r} is not a template")
    return _parse(text)


def slots_in(text: object) -> list[Slot]:
    """Every slot, in brackets or not, even if the rest is no template."""
    return [*filter(None, map(_slot, _TOKEN.findall(str(text))))]


@lru_cache(maxsize=1024)
def _parse(text: str) -> Template:
    template, *others = _options(iter([*_TOKEN.findall(text), ""]), until="")
    if others:
        raise UnsaidError(f"{text!r} has a | outside brackets")
    return template


def _slot(token: str) -> Slot | None:
    if not (slot := _SLOT.fullmatch(token)):
        return None
    path, form, each, query = slot.groups("")
    return Slot(tuple(path.split(".")) if path else (), form or query, each)


def _options(tokens: Iterator[str], *, until: str) -> list[Template]:
    options: list[Template] = [()]
    while (token := next(tokens)) != until:
        if token == "|":
            options.append(())
        elif token == "[":
            options[-1] += (_options(tokens, until="]"),)
        elif token in ("]", ""):
            raise UnsaidError("its brackets do not pair up")
        elif token[0] not in "{}":
            options[-1] += (token.removeprefix("\\") or token,)
        elif slot := _slot(token):
            options[-1] += (slot,)
        else:
            raise UnsaidError(f"{token} names no public fact")
    return options


def find(value: Any, path: tuple[str, ...]) -> object:
    """A refusal's param or a value's public field or property, and so on along the path."""
    if path[0].isdecimal():
        return int(path[0])
    kind: type = type(value)
    if isinstance(value, Refusal):
        value = value.params
    elif not (isinstance(value, Mapping) or path[0] in fact_names(kind)):
        raise UnsaidError(f"{kind.__name__} has no fact {path[0]!r}")
    for name in path:
        if isinstance(value, Mapping):
            value = value.get(name)
        else:
            value = getattr(value, name) if name in fact_names(value.__class__) else None
    return value


@lru_cache(maxsize=1024)
def fact_names(cls: type) -> frozenset[str]:
    """The public fields and properties of a class."""
    names = {each.name for each in attrs.fields(cls)} if attrs.has(cls) else set()
    names |= {name for name in dir(cls) if isinstance(getattr(cls, name, None), property)}
    return frozenset(name for name in names if not name.startswith("_"))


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
