"""Looking into a game's own classes and values."""

from collections.abc import Iterator
from functools import partial
from types import FunctionType, MethodType
from typing import Any, TypeVar

import attrs

T = TypeVar("T")

INTERNAL = "trickrules.internal"  # In a field's metadata, it keeps the field out of JSON.


def overrides(value: object, *methods: Any) -> bool:
    """Whether a value has a method of its own in place of any of these, from a base class."""
    return any(getattr(type(value), method.__name__) is not method for method in methods)


def meaning_of(value: object) -> object:
    """What to compare in place of a value. A lambda is a new one each time that it is reached."""
    if isinstance(value, partial):
        return meaning_of(value.func), value.args, value.keywords
    if type(value) is attrs.Factory:
        return meaning_of(value.factory)  # type: ignore[attr-defined]
    if isinstance(value, MethodType):
        return value.__func__, value.__self__
    if not isinstance(value, FunctionType):
        return value
    defaults = value.__defaults__, value.__kwdefaults__
    cells = [_outline(cell.cell_contents) for cell in value.__closure__ or ()]
    return value.__module__, value.__code__, cells, defaults


def _outline(value: Any) -> object:
    """A value that a function refers to, less any way back to that function."""
    if isinstance(value, FunctionType):
        return value.__code__
    if not attrs.has(type(value)):
        return value
    return type(value), [
        _outline(getattr(value, field.name)) for field in attrs.fields(type(value)) if field.eq
    ]


def parts_of(value: Any, kind: type[T]) -> Iterator[T]:
    """Everything of one kind within a state, an event or an action, however deep."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from parts_of(item, kind)
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            yield from parts_of(getattr(value, field.name, None), kind)


def fields_of(value: object, cls: type[Any]) -> dict[str, Any]:
    """The arguments that would give a new `cls`, or a subclass, the same fields as this value."""
    return {field.alias: getattr(value, field.name) for field in attrs.fields(cls)}
