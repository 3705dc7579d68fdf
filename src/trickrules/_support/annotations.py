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
    return _resolved(field.type, (declarer(cls, field.name) or cls).__module__)


def declarer(cls: type, name: str) -> type | None:
    """The class whose declaration of a field this one goes by, if it has that field."""
    for each in cls.__mro__:
        if any(f.name == name and not f.inherited for f in vars(each).get("__attrs_attrs__", ())):
            return each
    return None


@lru_cache(maxsize=256)
def _resolved(text: str, module: str) -> object:
    # One annotation at a time, since another of the class's may be for type checkers alone.
    holder = type("Holder", (), {"__annotations__": {"it": text}, "__module__": module})
    try:
        return get_type_hints(holder)["it"]
    except (NameError, AttributeError, TypeError, SyntaxError):
        return Any


def fits(value: object, hint: object) -> bool:
    """Whether a value is of a type. Types that no option can have exactly, such as enums, pass."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return (value, isinstance(value, bool)) in [(p, isinstance(p, bool)) for p in parts]
    if origin is tuple and isinstance(value, tuple):
        parts = parts[:1] * len(value) if parts[1:] == (...,) else parts
        return len(parts) == len(value) and all(map(fits, value, parts))
    plain = origin or hint
    return type(value) is plain if plain in (*_KINDS, NoneType) else True


def kind_of(hint: object) -> Kind:
    """The one kind of value that a type allows besides `None`, or else `any`."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin not in (Union, UnionType, Literal):
        return _KINDS.get(origin or hint, "any")
    types = map(type, parts) if origin is Literal else parts
    kinds = {kind_of(each) for each in types if each is not NoneType}
    return kinds.pop() if len(kinds) == 1 else "any"
