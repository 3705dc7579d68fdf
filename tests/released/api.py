"""Names and signatures: how to read them, and how a later one may break a promise.

Griffe finds what only the source shows: a module's own names, and what `__init__` assigns. The rest
is read from the live objects, since griffe does not see the constructor that attrs writes.
"""

import inspect
import re
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import attrs
import griffe

MISSING = object()
ANY_DEFAULT = "..."
Kind = inspect.Parameter
KINDS = {
    Kind.POSITIONAL_ONLY: "{}/",
    Kind.POSITIONAL_OR_KEYWORD: "{}",
    Kind.VAR_POSITIONAL: "*{}",
    Kind.KEYWORD_ONLY: "{}:",
    Kind.VAR_KEYWORD: "**{}",
}


def find(name):
    """The object called `module:name`, or `MISSING`."""
    try:
        return resolve_name(name)
    except (ImportError, AttributeError):
        return MISSING


@cache
def source(module):
    """A module as griffe reads it."""
    path = Path(import_module(module).__file__)
    return griffe.visit(module, path, path.read_text("utf-8"))


def member(cls, name):
    """A member's arguments if it is a method, `"value"` if it is not, and `None` if it is gone."""
    value = getattr(cls, name, MISSING)
    if value is MISSING or (name.startswith("__") and value in (None, getattr(object, name, None))):
        return "value" if name in assigned(cls) else None
    if name.startswith("__") and name != "__call__":
        return "value"  # Python calls these by position, so their arguments' names are free.
    if isinstance(value, Enum) and isinstance(value, cls):
        return f"value {value.value!r}"
    if not inspect.isroutine(value):
        return "value"
    takes_self = inspect.isfunction(inspect.getattr_static(cls, name))
    return ["self", *arguments(value)[1:]] if takes_self else arguments(value)


def assigned(cls):
    """The attributes that an instance has, though its class may not."""
    names = {field.name for field in attrs.fields(cls)} if attrs.has(cls) else set()
    for base in cls.__mro__:
        if base.__module__.partition(".")[0] == cls.__module__.partition(".")[0]:
            found = source(base.__module__).members.get(base.__name__)
            for name, each in found.members.items() if found else ():
                if not each.is_alias and "instance-attribute" in each.labels and each.value:
                    names.add(name)
    return names


def arguments(function):
    """One text each: `a/` is by position only, `a:` by keyword only, and `a=1` has a default."""
    return [
        KINDS[each.kind].format(each.name) + _default(each.default)
        for each in inspect.signature(function).parameters.values()
    ]


def _default(value):
    if value is Kind.empty:
        return ""
    if inspect.isfunction(value):
        return f"={value.__name__}"
    # A marker for "not given" is no value that a caller could rely on.
    is_marker = type(value).__name__.startswith("_") or type(value) is object
    # Nor is a `repr` that lists fields, since they may grow in number or hold English.
    has_fields = re.search(r"\(\w+=", repr(value))
    return f"={ANY_DEFAULT if is_marker or has_fields else repr(value)}"


def breaks(name, promise, lookup=find):
    """Each way in which today's `name` falls short of its promise."""
    value = lookup(name)
    if value is MISSING:
        yield "it is gone"
        return
    if "same_as" in promise and value is not lookup(promise["same_as"]):
        yield f"it is no longer {promise['same_as']}"
    if "exported" in promise and name.partition(":")[2] not in _exports(name, lookup):
        yield "it is not in __all__"
    if "members" in promise:
        if not inspect.isclass(value):
            yield "it is no longer a class"
            return
        yield from _class_breaks(value, promise, lookup)
    if "arguments" in promise:
        yield from _call_breaks(promise["arguments"], arguments(value))


def module_breaks(module, promises):
    """The same for each promised name of a module."""
    names = [name for name in promises if name.startswith(f"{module}:")]
    return [f"{name}: {each}" for name in names for each in breaks(name, promises[name])]


def _exports(name, lookup):
    return lookup(f"{name.partition(':')[0]}:__all__")


def _class_breaks(cls, promise, lookup):
    for key, expected in (("is_a", True), ("is_not_a", False)):
        for other in promise[key]:
            if (base := lookup(other)) is not MISSING and issubclass(cls, base) != expected:
                yield f"it is {'no longer' if expected else 'now'} a {other}"
    for name in sorted({*getattr(cls, "__abstractmethods__", ())} - {*promise["abstract"]}):
        yield f"a subclass must now define {name}"
    for name, old in promise["members"].items():
        new = member(cls, name)
        if new is None:
            yield f"{name} is gone"
        elif isinstance(old, list) and isinstance(new, list):
            yield from (f"{name}: {problem}" for problem in _call_breaks(old, new))
        elif old != new:
            yield f"{name} was {old}, and is {new}"


def _call_breaks(old, new):
    old, new = _parse(old), _parse(new)
    for name, (place, by_keyword, default) in old.items():
        if name not in new:
            yield f"the argument {name} is gone"
            continue
        new_place, new_by_keyword, new_default = new[name]
        if place is not None and place != new_place:
            yield f"the argument {name} has moved"
        if by_keyword and not new_by_keyword:
            yield f"the argument {name} cannot be named"
        if default and not new_default:
            yield f"the argument {name} is now required"
        elif default not in ("", ANY_DEFAULT, new_default):
            yield f"the default of {name} was {default}, and is {new_default}"
    for name, (_, _, default) in new.items():
        if name not in old and not default:
            yield f"the new argument {name} is required"


def _parse(texts):
    """By name: its place if it has one, whether it may be named, and its default."""
    parsed = {}
    for place, text in enumerate(texts):
        name, _, default = text.partition("=")
        if name.startswith("*"):
            stars = "*" * name.count("*")
            parsed[stars] = (place if stars == "*" else None, False, ANY_DEFAULT)
        else:
            by_place, by_keyword = not name.endswith(":"), not name.endswith("/")
            parsed[name.rstrip(":/")] = (place if by_place else None, by_keyword, default)
    return parsed
