"""Slips in a game's class that break no rule of the kit, and yet are seldom meant."""

from collections.abc import Iterator
from difflib import get_close_matches
from inspect import get_annotations, isfunction

import attrs

import trickrules as tr


def warnings_about(rules: type[tr.Rules]) -> Iterator[str]:
    """A sentence for each."""
    ours = [cls for cls in rules.__mro__ if cls.__module__.partition(".")[0] == "trickrules"]
    theirs = rules.__mro__[: rules.__mro__.index(ours[0])]
    defined = {name for cls in theirs for name in vars(cls)}
    left_alone = [name for name in dir(ours[0]) if name not in defined]
    for cls in theirs:
        yield from _misspelt(cls, ours[0], left_alone)
        yield from _lost_options(cls)


def _misspelt(cls: type, base: type, left_alone: list[str]) -> Iterator[str]:
    for name, value in vars(cls).items():
        if isfunction(value) and not (name.startswith("_") or hasattr(base, name)):
            for meant in get_close_matches(name, left_alone, n=1, cutoff=0.85):
                yield f"The library never calls {name}. Did you mean {meant}?"


def _lost_options(cls: type) -> Iterator[str]:
    """If one field has no annotation, attrs takes none of the plain defaults for a field."""
    fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
    bare = [name for name, each in fields.items() if each.type is None]
    for name, annotation in get_annotations(cls).items():
        if bare and name not in fields and "ClassVar" not in str(annotation):
            yield f"{name} is no option, since {bare[0]} has no annotation. Give that a type."
