"""Rule modules that combine, as in `class Ours(NoTrumpBonus, ShortMatch)`.

Python chains their methods through `super()`. What it does not do is merge their options, or say
when one module's rule hides another's.
"""

from __future__ import annotations  # Without it, the manual cannot read `rule_module`'s types.

import inspect
import re
import warnings
from abc import update_abstractmethods
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import combinations
from types import CodeType, FunctionType
from typing import Any, TypeVar, dataclass_transform

import attrs

from trickrules._support.members import meaning_of
from trickrules._support.text import quote
from trickrules._support.typing_aids import MYPY

__all__ = ["has_every_option", "has_unbuilt_options", "rule_module", "vet"]

T = TypeVar("T")

_UNBUILT_OPTION = type(attrs.field())

if MYPY:  # mypy knows an attrs class only by the name of its decorator.
    from attrs import frozen as rule_module  # pyright: ignore[reportAssignmentType]
else:

    @dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(attrs.field,))
    def rule_module(cls: type[T]) -> type[T]:
        """Make a game, or a house rule of one, a frozen attrs class that combines with others.

        Its fields are its options, which are passed by keyword. To give an inherited option a new
        default, assign it: the option keeps its check and its description.

        A class that inherits from several modules has all their options and rules. If one module
        would hide another's rule, making that class raises a `TypeError` that names the rule.

        Examples:
            >>> from trickrules.games.pickle import Pickle
            >>> @rule_module
            ... class ShortMatch(Pickle):
            ...     target: int = 100
            >>> @rule_module
            ... class LeftLeads(Pickle):
            ...     def first_leader(self, deal):
            ...         return deal.dealer + 1
            >>> @rule_module
            ... class Ours(LeftLeads, ShortMatch): ...
            >>> Ours(players=3).target
            100
        """
        if not isinstance(cls, type):
            raise TypeError(f"rule_module goes above a class, with no brackets, not {quote(cls)}.")
        return cls if _is_built(cls) else _build(cls)


def _is_built(cls: type) -> bool:
    """Whether attrs has made this very class, and not only its bases."""
    return "__attrs_attrs__" in vars(cls)


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("trickrules.")


def vet(cls: type, games: Sequence[type]) -> None:
    """Check a new subclass of `Rules`, and complete it if it is a combination.

    `games` are those of its bases that can be played as they are.
    """
    if _is_built(cls):  # `attrs.frozen` makes its class a second time.
        return
    _require_members_to_fit(cls)
    if not _is_ours(cls):
        for slip in _likely_slips(cls, is_house_rule=bool(games)):
            warnings.warn(slip, stacklevel=4)  # At the `class` statement.
    if len(cls.__bases__) > 1:
        _require_every_rule_to_hold(cls, games)
        # With no decorator it would have only its first base's options. One that declares options
        # of its own must have the decorator, which is yet to be applied.
        if not (has_every_option(cls) or inspect.get_annotations(cls) or has_unbuilt_options(cls)):
            _build(cls)
            # It inherits these, and `attrs.frozen` would refuse a class that had its own.
            delattr(cls, "__setattr__")
            delattr(cls, "__delattr__")


# Options.


def _build(cls: type[T]) -> type[T]:
    # Two classes with slots cannot be combined.
    attrs.frozen(cls, slots=False, kw_only=True, field_transformer=_with_inherited_options)
    for option in attrs.fields(cls):  # type: ignore[arg-type]
        setattr(cls, option.name, option.default)  # Or a base's property would hide the option.
    return update_abstractmethods(cls)


def _with_inherited_options(cls: type, fields: list[Any]) -> list[Any]:
    """The bases' options in their own order, with this class's changes, and then its new ones."""
    options, body = _options_of(cls.__mro__[1:]), vars(cls)
    options = {name: each.evolve(inherited=True) for name, each in options.items()}
    for field in fields:
        is_new = field.name not in options or isinstance(body.get(field.name), _UNBUILT_OPTION)
        if is_new and not field.inherited:
            options[field.name] = field
    return [each.evolve(kw_only=True) for each in _with_defaults(options, body).values()]


def _options_of(classes: Sequence[type]) -> dict[str, Any]:
    """Each option, taken from the first of these classes that declares it or sets its default."""
    options: dict[str, Any] = {}
    for cls in reversed(classes):
        fields = {each.name: each for each in vars(cls).get("__attrs_attrs__", ())}
        assigned = {name: value for name, value in vars(cls).items() if name not in fields}
        options = _with_defaults(options, assigned)
        options |= {name: each for name, each in fields.items() if not each.inherited}
    return options


def _with_defaults(options: dict[str, Any], assigned: Mapping[str, object]) -> dict[str, Any]:
    return options | {
        name: options[name].evolve(default=value, inherited=False)
        for name, value in assigned.items()
        if name in options and not isinstance(value, _UNBUILT_OPTION)
    }


def has_every_option(cls: type) -> bool:
    """Whether a class has the options of all its bases, each with the default that it should."""
    has = {each.name: meaning_of(each.default) for each in getattr(cls, "__attrs_attrs__", ())}
    return has == {key: meaning_of(each.default) for key, each in _options_of(cls.__mro__).items()}


def has_unbuilt_options(cls: type) -> bool:
    """Whether a class declares options that no decorator has made into fields."""
    return any(isinstance(value, _UNBUILT_OPTION) for value in vars(cls).values())


# Slips that would otherwise go unnoticed.


def _require_members_to_fit(cls: type) -> None:
    """Raise `TypeError` for a member that cannot stand in for the one that it replaces."""
    options = _options_of(cls.__mro__[1:])
    declared = {name for base in cls.__mro__[1:] for name in inspect.get_annotations(base)}
    for name, new in _members(cls).items():
        old, who = getattr(super(cls, cls), name, None), cls.__name__
        if name in options and isinstance(new, FunctionType | property | cached_property):
            raise TypeError(f"{name} is an option, so {who} can only assign it a default.")
        if name in declared and not callable(old) and isinstance(new, FunctionType):
            raise TypeError(
                f"{name} is a value, but {who} makes it a method. "
                f"Write {name} = ..., or put @property above it."
            )
        if isinstance(old, FunctionType):
            takes = [*inspect.signature(old).parameters]
            advice = f"Write def {name}({', '.join(takes)})."
            if isinstance(new, int | str | tuple | list | property | _UNBUILT_OPTION):
                raise TypeError(f"{name} is a method, but {who} makes it a value. {advice}")
            given = inspect.getfullargspec(new).args if isinstance(new, FunctionType) else []
            if given != takes and sorted(given) == sorted(takes):
                raise TypeError(f"{name} has its parameters in the wrong order in {who}. {advice}")


def _likely_slips(cls: type, is_house_rule: bool) -> Iterator[str]:
    """A sentence for each member that seems to have no effect, though only its author can tell."""
    members, annotations = _members(cls), inspect.get_annotations(cls)
    inherited = {name for base in cls.__bases__ for name in dir(base)}
    mentioned = {used for name, member in members.items() for used in _names_in(member) - {name}}
    for name, member in members.items():
        where = f"{cls.__name__}.{name}"
        if name in inherited:
            if _lacks_return(member, getattr(super(cls, cls), name, None)):
                yield f"{where} has no return, so it gives None."
        elif name not in mentioned and not name.startswith("_"):
            if meant := get_close_matches(name, inherited - members.keys(), n=1, cutoff=0.85):
                yield f"The library never uses {where}. Did you mean {meant[0]}?"
            elif is_house_rule and isinstance(member, FunctionType):
                yield f"The library never uses {where}: this game has no rule of that name."
        # One such field makes attrs ignore every plain one, such as `is_long: bool = False`.
        if isinstance(member, _UNBUILT_OPTION) and annotations and name not in annotations:
            yield f"{where} needs a type, or the fields that have one may not become options."


def _lacks_return(new: Any, old: object) -> bool:
    if isinstance(old, FunctionType) and old.__annotations__.get("return") not in (None, "None"):
        with suppress(OSError, TypeError):  # It has no source, as at Python's prompt.
            source = inspect.getsource(new)
            return f"def {old.__name__}(" in source and not re.search("return|yield|raise", source)
    return False


def _require_every_rule_to_hold(cls: type, games: Sequence[type]) -> None:
    """Raise `TypeError` if one of a class's bases would hide a house rule of another."""
    for game in games:
        if games[-1] not in game.__mro__:
            raise TypeError(f"{game.__name__} and {games[-1].__name__} are two different games.")
    for first, second in combinations(cls.__mro__[1:], 2):
        if _is_ours(second) or (games and second in games[-1].__mro__):
            continue  # To replace a rule of the game is what a house rule is for.
        if any(first in base.__mro__ and second in base.__mro__ for base in cls.__bases__):
            continue  # That base has settled what they do together.
        for one, hook, other, hidden in _hidden_rules(first, second):
            if hook not in vars(cls):
                advice = "If they are two different things, rename one"
                if isinstance(vars(one).get(hook), FunctionType | property):
                    advice = "A rule that adds to another must come first, and call super()"
                raise TypeError(
                    f"{one.__name__} and {other.__name__} cannot both hold: the {hook} of "
                    f"{one.__name__} hides the {hidden} of {other.__name__}. {advice}. Or give "
                    f"{cls.__name__} a {hook} of its own."
                )


def _hidden_rules(first: type, second: type) -> Iterator[tuple[type, str, type, str]]:
    """Each member of either module that does not call `super()`, and a member that it hides."""
    shared = next(base for base in first.__mro__ if base in second.__mro__)
    for one, other in ((first, second), (second, first)):
        theirs = _members(other)
        for hook, member in _members(one).items():
            if {"super", hook} <= _names_in(member):
                continue
            if one is first and meaning_of(theirs.get(hook, member)) != meaning_of(member):
                yield one, hook, other, hook
            usual = _hooks_called(getattr(shared, hook, None), shared)
            skipped = usual - _hooks_called(member, shared)
            yield from ((one, hook, other, part) for part in sorted(skipped & theirs.keys()))


def _members(cls: type) -> dict[str, object]:
    """What a class itself says: its methods, its values, and its new options and defaults."""
    fields = {each.name: each for each in vars(cls).get("__attrs_attrs__", ())}
    members = {
        name: value
        for name, value in vars(cls).items()
        if name == "__attrs_post_init__" or not name.startswith(("__", "_abc_", "_attrs_"))
        if name not in fields
    }
    return members | {
        name: each.default if hasattr(super(cls, cls), name) else (each.default, {**each.metadata})
        for name, each in fields.items()
        if not each.inherited
    }


def _hooks_called(member: object, game: type) -> set[str]:
    """Those of a game's own methods that a member calls, directly or not."""
    layer = next((base for base in game.__mro__ if inspect.isabstract(base)), game)
    found, names = set[str](), _names_in(member)
    while new := {name for name in names - found if not hasattr(layer, name)}:
        found |= new
        names = {name for hook in new for name in _names_in(getattr(game, hook, None))}
    return {name for name in found if isinstance(getattr(game, name, None), FunctionType)}


def _names_in(member: object) -> set[str]:
    """The names in the compiled code of a method or a property: a guess at what it calls."""
    function: Any = getattr(member, "fget", None) or getattr(member, "func", member)
    code = getattr(inspect.unwrap(function), "__code__", function)
    if not isinstance(code, CodeType):
        return set()
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return {*code.co_names}.union(*map(_names_in, inner))
