"""A quicker constructor for the frozen values that every step or view builds."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def builder(cls: type[T]) -> Callable[..., T]:
    """A function that makes a `cls` from all of its fields, in order, and checks nothing.

    A frozen class pays for a call on each field that it sets. This fills in a twin that is not
    frozen, and then changes the twin's class, which takes the same time for any number of fields.
    """
    thawed = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, Any] = {
        "new": object.__new__,
        "twin": type("Twin", (cls,), thawed),
        "cls": cls,
    }
    names = [field.name for field in attrs.fields(cls)]  # type: ignore[arg-type]
    lines = [
        f"def build({', '.join(names)}):",
        "self = new(twin)",
        *(f"self.{name} = {name}" for name in names),
        "self.__class__ = cls",
        "return self",
    ]
    exec("\n    ".join(lines), scope)
    build: Callable[..., T] = scope["build"]
    return build
