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
    new: T = changer(type(old))(old, **changes)
    return new


def _changer(cls: Any) -> Callable[..., Any]:
    """`changed` for one class, which saves a call."""
    fields = attrs.fields(cls)
    values = {f.name: f"_old.{f.name} if {f.alias} is ... else {f.alias}" for f in fields}
    return _compile(cls, ["_old", *(f"{field.alias}=..." for field in fields)], values)


def _extender(base: Any, cls: Any, given: tuple[str, ...]) -> Callable[..., Any]:
    """A function that makes a subclass `cls` from a `base`, and values for the `given` fields.

    The subclass is somebody else's, so this goes through `__init__` unless that only sets fields.
    """
    values = {field.alias: f"_old.{field.name}" for field in attrs.fields(base)}
    if not all(name.isidentifier() for name in given):
        raise TypeError(f"{cls.__name__} does not have all of the fields {given}.")
    values |= {name: name for name in given}
    fields = attrs.fields(cls)
    if _only_sets_fields(cls) and {field.alias for field in fields} == set(values):
        return _compile(cls, ["_old", *given], {f.name: values[f.alias] for f in fields})
    arguments = [f"{name}={value}" for name, value in values.items()]
    source = f"lambda {', '.join(['_old', *given])}: _cls({', '.join(arguments)})"
    extend: Callable[..., Any] = eval(source, {"_cls": cls})
    return extend


changer: Callable[[type], Callable[..., Any]] = cache(_changer)
extender: Callable[[type, type, tuple[str, ...]], Callable[..., Any]] = cache(_extender)


def _only_sets_fields(cls: Any) -> bool:
    hooks = ("__attrs_init__", "__attrs_pre_init__", "__attrs_post_init__", "_attrs_cached_hash")
    return (
        {"__attrs_attrs__", "__slots__"} <= vars(cls).keys()
        and not any(hasattr(cls, hook) for hook in hooks)
        and all(f.init and not (f.converter or f.validator) for f in attrs.fields(cls))
    )


def twin_of(cls: type) -> Any:
    """A class whose objects are made empty, can be filled in, and can then be made a `cls`."""
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type("Twin", (cls,), {"__slots__": (), **plain})


def _compile(cls: type[T], parameters: list[str], values: dict[str, str]) -> Callable[..., T]:
    scope = {"_twin": twin_of(cls), "_cls": cls}
    lines = [
        f"def build({', '.join(parameters)}):",
        "self = _twin()",
        *(f"self.{name} = {value}" for name, value in values.items()),
        "self.__class__ = _cls",
        "return self",
    ]
    exec("\n    ".join(lines), scope)
    build: Callable[..., T] = scope["build"]
    return build
