"""Quicker ways to make the frozen values that every step or view needs.

A frozen class pays for a call on each field that it sets. These fill in a twin class that is not
frozen, and then change the object's class. They run no converter and no check.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def builder(cls: type[T]) -> Callable[..., T]:
    """A function that makes a `cls` from all of its fields, in order."""
    names = [field.name for field in attrs.fields(cls)]  # type: ignore[arg-type]
    return _compile(cls, names, {name: name for name in names})


def changed(old: T, **changes: object) -> T:
    """As `attrs.evolve`."""
    cls: Any = type(old)
    new: T = _changer(cls)(old, **changes)
    return new


@cache
def _changer(cls: Any) -> Callable[..., Any]:
    fields = attrs.fields(cls)
    values = {f.name: f"_old.{f.name} if {f.alias} is ... else {f.alias}" for f in fields}
    return _compile(cls, ["_old", *(f"{field.alias}=..." for field in fields)], values)


def _compile(cls: type[T], parameters: list[str], values: dict[str, str]) -> Callable[..., T]:
    thawed = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, Any] = {
        "_new": object.__new__,
        "_twin": type("Twin", (cls,), thawed),
        "_cls": cls,
    }
    lines = [
        f"def build({', '.join(parameters)}):",
        "self = _new(_twin)",
        *(f"self.{name} = {value}" for name, value in values.items()),
        "self.__class__ = _cls",
        "return self",
    ]
    exec("\n    ".join(lines), scope)
    build: Callable[..., T] = scope["build"]
    return build
