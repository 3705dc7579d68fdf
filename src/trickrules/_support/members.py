"""Looking into a game's own classes and values."""

from collections.abc import Iterator
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def overrides(value: object, method: Any) -> bool:
    """Whether a value has a method of its own in place of this one of a base class."""
    return getattr(type(value), method.__name__) is not method


def parts_of(value: Any, kind: type[T]) -> Iterator[T]:
    """Everything of one kind within a state, an event or an action, however deep."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from parts_of(item, kind)
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            yield from parts_of(getattr(value, field.name), kind)


def fields_of(value: object, cls: type[Any]) -> dict[str, Any]:
    """The arguments that would give a new `cls`, or a subclass, the same fields as this value."""
    return {field.alias: getattr(value, field.name) for field in attrs.fields(cls)}
