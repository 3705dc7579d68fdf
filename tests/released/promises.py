"""Which names are promised, and what is promised of each."""

import inspect
from enum import Enum
from importlib import import_module
from pkgutil import iter_modules
from types import UnionType
from typing import Protocol, TypeVar, get_args

import attrs

import trickrules
from tests.released.api import arguments, assigned, find, member, source

PACKAGES = {
    "0.1.0": "tricks testing simulate svg games.pickle games.highlow_cross",
    "0.2.0": """
        tricks testing simulate svg saying positions analysis rl games.pickle games.highlow_cross
        games.spades games.euchre games.hearts games.bridge games.schnapsen
    """,
}
EXAMPLES = ("trickrules_example.oh_hell", "trickrules_example.hearts")
PROTOCOLS = "__call__ __getitem__ __iter__ __len__ __contains__ __lt__ __eq__ __str__ _repr_svg_"
CARD_PLAY = """
    turn trick finished start hand hands is_over tricks_won taken legal_plays after zones events
    sample
"""


def library(release):
    """The promise of every name, by `module:name`."""
    modules = [
        f"trickrules.{each.name}"
        for each in iter_modules(trickrules.__path__)
        if not each.ispkg and not each.name.startswith("_")
    ]
    packages = [f"trickrules.{name}" for name in PACKAGES[release].split()]
    exporters = ["trickrules", *packages, *modules]
    exported = [name for module in exporters for name in _exports(module)]
    names = [*exported, *(name for module in modules for name in _own(module))]
    promises = describe({name: find(name) for name in [*names, "trickrules.cli:main"]})

    # These constructors take what is internal. In 0.1.0, so is the tuple that a CardPlay is.
    play = promises["trickrules.tricks:CardPlay"]
    del play["arguments"], promises["trickrules:Game"]["arguments"]
    if release == "0.1.0":
        play["members"] = {name: play["members"][name] for name in CARD_PLAY.split()}
        play["is_a"] = []
    else:
        del promises["trickrules.rl:Env"]["arguments"]
        # With the lowest attrs, these take even their inherited fields by keyword only.
        for game in ("hearts", "bridge"):
            details = promises[f"trickrules.games.{game}:Details"]
            details["arguments"] = [x if ":" in x else f"{x}:" for x in details["arguments"]]

    for name in [*exported, *(name for module in EXAMPLES for name in _exports(module))]:
        promises.setdefault(name, {})["exported"] = True
    return promises


def _exports(module):
    return [f"{module}:{name}" for name in getattr(import_module(module), "__all__", ())]


def _own(module):
    for name, each in source(module).members.items():
        is_own = not each.is_alias and not name.startswith("_") and each.runtime
        if is_own and not isinstance(find(f"{module}:{name}"), TypeVar):
            yield f"{module}:{name}"


def describe(values):
    """The promises of these objects. One with several names is described under the first."""
    first, promises = {}, {}
    for name, value in values.items():
        if inspect.isclass(value) or inspect.isroutine(value) or _is_union(value):
            first.setdefault(value, name)
    for name, value in values.items():
        if not (inspect.isclass(value) or inspect.isroutine(value)):
            promises[name] = {}
        elif first[value] != name:
            promises[name] = {"same_as": first[value]}
        elif inspect.isclass(value):
            promises[name] = _describe_class(value, name.partition(":")[0], first)
        else:
            promises[name] = {"arguments": arguments(value)}
    return promises


def _is_union(value):
    """Whether it is a union that `isinstance` accepts, such as a game's `State`."""
    return isinstance(value, UnionType) and all(map(inspect.isclass, get_args(value)))


def _is_protocol(value):
    """Whether it is only for type checkers, so that `issubclass` refuses it."""
    return Protocol in getattr(value, "__bases__", ())


def _describe_class(cls, module, known):
    package = cls.__module__.partition(".")[0]
    own = [base for base in cls.__mro__ if base.__module__.partition(".")[0] == package]
    names = {name for base in own for name in vars(base)} | assigned(cls)
    names = [name for name in sorted(names) if name[0] != "_" or name in PROTOCOLS.split()]
    members = {name: member(cls, name) for name in [*names, "__hash__"]}
    kinds = {
        name: kind
        for kind, name in known.items()
        if kind is not cls and not inspect.isroutine(kind) and not _is_protocol(kind)
    }
    builtins = [base for base in cls.__mro__[:-1] if base.__module__ in ("builtins", "enum")]
    promise = {
        "is_a": [name for name, kind in kinds.items() if issubclass(cls, kind)]
        + [f"{base.__module__}:{base.__name__}" for base in builtins],
        # A program tells a module's classes apart by isinstance, as in Playing from Finished.
        "is_not_a": [
            name
            for name, kind in kinds.items()
            if name.startswith(f"{module}:") and inspect.isclass(kind) and not issubclass(cls, kind)
        ],
        "abstract": sorted(getattr(cls, "__abstractmethods__", ())),
        "members": {name: each for name, each in members.items() if each is not None},
    }
    is_constructed = any("__init__" in vars(base) or "__new__" in vars(base) for base in own)
    if is_constructed and not issubclass(cls, Enum):
        private = _private_arguments(cls)
        promise["arguments"] = [x for x in arguments(cls) if x.partition(":")[0] not in private]
    return promise


def _private_arguments(cls):
    """The keywords that attrs makes of the trick layer's private fields, such as a deal's `log`."""
    layer = [base for base in cls.__mro__ if base.__module__.startswith("trickrules.tricks.")]
    fields = [field for base in layer if attrs.has(base) for field in attrs.fields(base)]
    return {field.alias for field in fields if field.name.startswith("_")}
