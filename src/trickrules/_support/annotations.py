"""What the annotation of an option says about its values."""

from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs

Kind: TypeAlias = Literal["flag", "number", "text", "list", "any"]

_KINDS: dict[object, Kind] = {bool: "flag", int: "number", str: "text", tuple: "list"}


def hint_of(cls: type, field: "attrs.Attribute[Any]") -> object:
    """A field's annotation as a type, or `Any` if it names what only type checkers can see."""
    if not isinstance(field.type, str):
        return field.type or Any
    owner = next(each for each in cls.__mro__ if each is object or _declares(each, field.name))
    return _resolved(field.type, owner.__module__)


def _declares(cls: type, name: str) -> bool:
    fields = vars(cls).get("__attrs_attrs__", ())
    return any(field.name == name and not field.inherited for field in fields)


@lru_cache(maxsize=256)
def _resolved(text: str, module: str) -> object:
    # One annotation at a time, since another of the class's may be for type checkers alone.
    holder = type("Holder", (), {"__annotations__": {"it": text}, "__module__": module})
    try:
        return get_type_hints(holder)["it"]
    except (NameError, AttributeError, TypeError, SyntaxError):
        return Any


def _alternatives(hint: object) -> tuple[object, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def fits(value: object, hint: object) -> bool:
    """Whether a value is of a type. Types that no option can have exactly, such as enums, pass."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return any(
            value == part and isinstance(value, bool) == isinstance(part, bool) for part in parts
        )
    if origin is tuple and isinstance(value, tuple):
        parts = parts[:1] * len(value) if parts[1:] == (...,) else parts
        return len(parts) == len(value) and all(map(fits, value, parts))
    plain = origin or hint
    return type(value) is plain if plain in (*_KINDS, NoneType) else True


def kind_of(hint: object) -> Kind:
    """The one kind of value that a type allows besides `None`, or else `any`."""
    types: set[object] = set()
    for part in _alternatives(hint):
        is_literal = get_origin(part) is Literal
        types |= {*map(type, get_args(part))} if is_literal else {get_origin(part) or part}
    types.discard(NoneType)
    return _KINDS.get(types.pop(), "any") if len(types) == 1 else "any"
