"""Rule modules that combine, as in `class Ours(NoTrumpBonus, ShortMatch)`.

Python chains their methods through `super()`. What it does not do is merge their options, or say
when one module's rule hides another's.
"""

from __future__ import annotations

import inspect
from abc import update_abstractmethods
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from types import CodeType, FunctionType
from typing import Any, TypeVar, dataclass_transform

import attrs

from trickrules._support.text import quote
from trickrules._support.typing_aids import MYPY

__all__ = ["rule_module"]

T = TypeVar("T")

UNBUILT_OPTION = type(attrs.field())

if MYPY:  # It knows an attrs class only by the name of its decorator.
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
            >>> class Ours(LeftLeads, ShortMatch): ...
            >>> Ours(players=3).target
            100
        """
        if not isinstance(cls, type):
            raise TypeError(f"rule_module goes above a class, with no brackets, not {quote(cls)}.")
        return cls if is_built(cls) else _build(cls)


def is_built(cls: type) -> bool:
    """Whether attrs has made this very class, and not only its bases."""
    return "__attrs_attrs__" in vars(cls)


# Options.


def _build(cls: type[T]) -> type[T]:
    # Two classes with slots cannot be combined.
    attrs.frozen(cls, slots=False, kw_only=True, field_transformer=_with_inherited_options)
    for option in attrs.fields(cls):  # type: ignore[arg-type]
        setattr(cls, option.name, option.default)  # Or a base's property would hide the option.
    return update_abstractmethods(cls)


def _with_inherited_options(cls: type, fields: list[Any]) -> list[Any]:
    """The bases' options in their own order, with this class's changes, and then its new ones."""
    options = {name: each.evolve(inherited=True) for name, each in _inherited_options(cls).items()}
    own = {each.name: each for each in fields if not each.inherited}
    for name, option in options.items():
        default = vars(cls).get(name, attrs.NOTHING)
        if default is attrs.NOTHING:
            own.pop(name, None)
        elif not isinstance(default, UNBUILT_OPTION):
            default = tuple(default) if isinstance(default, list) else default
            own[name] = option.evolve(default=default, inherited=False)
    return [each.evolve(kw_only=True) for each in (options | own).values()]


def _inherited_options(cls: type) -> dict[str, Any]:
    """Each option as the nearest base that declares or changes it has it."""
    bases = reversed(cls.__mro__[1:])
    return {name: each for base in bases for name, each in _own_options(base).items()}


def _own_options(cls: type) -> dict[str, Any]:
    fields = vars(cls).get("__attrs_attrs__", ())
    return {each.name: each for each in fields if not each.inherited}


def has_every_option(cls: type) -> bool:
    """Whether a class has the options of all its bases, each with the default that it should."""
    due = _inherited_options(cls) | _own_options(cls)
    has = {each.name: each.default for each in getattr(cls, "__attrs_attrs__", ())}
    is_reassigned = not is_built(cls) and not due.keys().isdisjoint(vars(cls))
    return not is_reassigned and has == {name: each.default for name, each in due.items()}


def merge_options(cls: type) -> None:
    """Give a combination with no decorator the options of all its bases, and not only the first."""
    declares_options = inspect.get_annotations(cls) or any(
        isinstance(value, UNBUILT_OPTION) for value in vars(cls).values()
    )
    if not has_every_option(cls) and not declares_options:  # One that does needs the decorator.
        _build(cls)
        # It inherits these, and `attrs.frozen` would refuse a class that had its own.
        delattr(cls, "__setattr__")
        delattr(cls, "__delattr__")


# Slips that would otherwise go unnoticed.


def require_values(cls: type) -> None:
    """Raise `TypeError` for a value that is written as a method, which would always be true."""
    options = _inherited_options(cls)
    declared = {name for base in cls.__mro__[1:] for name in inspect.get_annotations(base)}
    for name, value in vars(cls).items():
        if name in options and isinstance(value, FunctionType | property | cached_property):
            raise TypeError(f"{name} is an option, so {cls.__name__} can only assign it a default.")
        is_value = name in declared and not callable(getattr(super(cls, cls), name, None))
        if is_value and inspect.isfunction(value):
            raise TypeError(
                f"{name} is a value, but {cls.__name__} makes it a method. "
                f"Write {name} = ..., or put @property above it."
            )


def require_every_rule_to_hold(cls: type, game: type) -> None:
    """Raise `TypeError` if one house rule among the bases of a class would hide another's."""
    house_rules = [base for base in cls.__mro__[1:] if base not in game.__mro__]
    for first, second in combinations(house_rules, 2):
        if any(first in base.__mro__ and second in base.__mro__ for base in cls.__bases__):
            continue  # That base has settled what they do together.
        for one, other in ((first, second), (second, first)):
            for hook, hidden in _hidden_by(one, other, game, is_first=one is first):
                if hook not in vars(cls):
                    raise TypeError(
                        f"{one.__name__} and {other.__name__} cannot both hold: the {hook} of "
                        f"{one.__name__} hides the {hidden} of {other.__name__}. Have it build "
                        f"on super().{hook}, or give {cls.__name__} a {hook} of its own."
                    )


def _hidden_by(one: type, other: type, game: type, *, is_first: bool) -> Iterator[tuple[str, str]]:
    """Each member of one module that does not call `super()`, with a member of another it hides."""
    theirs = _members(other)
    for hook, member in _members(one).items():
        if {"super", hook} <= _names_in(member):
            continue
        if is_first and hook in theirs and theirs[hook] != member:
            yield hook, hook
        skipped = _parts(game, inspect.getattr_static(game, hook, None)) - _parts(game, member)
        yield from ((hook, part) for part in sorted(skipped) if part in theirs)


def _members(cls: type) -> dict[str, object]:
    """What a class itself says: its methods, its values, and the defaults of its options."""
    options = {each.name for each in vars(cls).get("__attrs_attrs__", ())}
    members = {
        name: value
        for name, value in vars(cls).items()
        if name == "__attrs_post_init__" or not name.startswith(("__", "_abc_", "_attrs_"))
        if name not in options
    }
    return members | {name: option.default for name, option in _own_options(cls).items()}


def _parts(game: type, member: object) -> set[str]:
    """The hooks that a game has added to the library's, which a method calls, at any remove."""
    hooks = {
        name: value
        for name, value in vars(game).items()
        if inspect.isfunction(value) and not any(hasattr(base, name) for base in game.__bases__)
    }
    found, left = set[str](), _names_in(member)
    while new := (left & hooks.keys()) - found:
        found |= new
        left = {name for part in new for name in _names_in(hooks[part])}
    return found


def _names_in(member: object) -> set[str]:
    """The attributes and functions that the code of a method or a property mentions."""
    function: Any = getattr(member, "fget", None) or getattr(member, "func", member)
    code = getattr(inspect.unwrap(function), "__code__", function)
    if not isinstance(code, CodeType):
        return set()
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return {*code.co_names}.union(*map(_names_in, inner))
