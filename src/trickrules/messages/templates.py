"""The templates of a catalogue: text, `{fact:form}`, and `[this|or else this]`; and their facts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import attrs

from trickrules.core.events import Worded
from trickrules.errors import Refusal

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


class Choice(NamedTuple):
    """`[a|b]`: the first of these whose facts are all there, or else nothing."""

    options: tuple[Template, ...]


Template: TypeAlias = tuple[str | Slot | Choice, ...]


def parse(text: object) -> Template:
    """Read a template, or raise `UnsaidError`."""
    if not isinstance(text, str):
        raise UnsaidError(f"{text!r} is not a template")
    return _parse(text)


def slots_of(template: Template) -> Iterator[Slot]:
    """Every slot, in brackets or not."""
    for part in template:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Choice):
            for option in part.options:
                yield from slots_of(option)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Template:
    options = _options(iter([*_TOKEN.findall(text), ""]), until="")
    if len(options) > 1:
        raise UnsaidError(f"{text!r} has a | outside brackets")
    return options[0]


def _options(tokens: Iterator[str], *, until: str) -> tuple[Template, ...]:
    options: list[list[str | Slot | Choice]] = [[]]
    while (token := next(tokens)) != until:
        if token == "|":
            options.append([])
        elif token == "[":
            options[-1].append(Choice(_options(tokens, until="]")))
        elif slot := _SLOT.fullmatch(token):
            path = tuple(slot[1].split(".")) if slot[1] else ()
            options[-1].append(Slot(path, slot[2] or slot[4] or "", slot[3] or ""))
        elif token in ("]", ""):
            raise UnsaidError("its brackets do not pair up")
        elif token[0] in "{}":
            raise UnsaidError(f"{token} names no public fact")
        else:
            options[-1].append(token.removeprefix("\\") or token)
    return tuple(map(tuple, options))


# What a template may know of a value.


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
