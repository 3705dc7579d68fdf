"""The templates of a catalogue: text, `{fact:form}`, and `[this|or else this]`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

_TOKEN = re.compile(r"\{[^{}]*\}|\\.|[^][{}|\\]+|.", re.DOTALL)
# No name starts with an underscore, so that a template cannot reach what is private.
_SLOT = re.compile(r"\{(\d|(?:[a-z]\w*(?:\.[a-z]\w*)*)?)(?::([a-z]\w*)(?::([a-z]\w*))?|(\?))?\}")


class UnsaidError(Exception):
    """A language has no words that fit a value.

    Attributes:
        templates: Those that were being filled in, the innermost first.
    """

    templates: tuple[object, ...] = ()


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
