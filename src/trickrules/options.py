"""Declare a game's options as checked, documented fields.

Each is checked as it is set, so a default or a bound may be a function of the options above it.
A bad value raises `SetupError`.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import attrs

from trickrules._support import notation
from trickrules._support.checks import is_list, one_a_seat, whole_number
from trickrules._support.text import listing, quote
from trickrules.core.option_values import fields_of, is_plain, require_plain, values_of
from trickrules.core.rules import Rules, require_rules
from trickrules.errors import SetupError

__all__ = [
    "Option",
    "choice",
    "configure",
    "describe",
    "flag",
    "number",
    "numbers",
    "one_a_seat",
    "seat",
    "vary",
    "whole_number",
]

T = TypeVar("T")
R = TypeVar("R", bound=Rules)

Kind = Literal["flag", "number", "text", "list", "any"]

MAX_ENTRIES = 100_000
_KINDS: dict[object, Kind] = {bool: "flag", int: "number", str: "text", tuple: "list"}


def flag(default: bool, doc: str) -> bool:
    """An option that is true or false."""
    return _field(default, doc=doc, kind="flag")


def number(
    default: int | Callable[[Any], int], doc: str, *, low: int, high: int | Callable[[Any], int]
) -> int:
    """An option that is a whole number from `low` to `high`."""
    return _field(default, doc=doc, kind="number", low=low, high=high)


def numbers(
    default: tuple[int, ...] | Callable[[Any], tuple[int, ...]],
    doc: str,
    *,
    low: int,
    high: int | Callable[[Any], int],
) -> tuple[int, ...]:
    """An option that lists one or more whole numbers, each from `low` to `high`."""
    return _field(default, doc=doc, kind="list", low=low, high=high)


def seat(default: int, doc: str) -> int:
    """An option that names a seat. Declare it below `players`."""
    return number(default, doc, low=0, high=lambda rules: rules.players - 1)


def choice(default: str, doc: str, *, among: Sequence[str]) -> str:
    """An option that is one of a few words."""
    return _field(default, doc=doc, kind="text", among=tuple(among))


def _field(default: T | Callable[[Any], T], **metadata: object) -> T:
    """The metadata says what the option allows. `testing.variants` reads it too."""

    def usual(rules: Rules) -> T:
        try:
            return cast("Callable[[Rules], T]", default)(rules)
        except AttributeError as error:
            if error.name not in fields_of(type(rules)):
                raise
            problem = f"{type(rules).__name__} declares {error.name} below an option that needs it."
            raise SetupError(f"{problem} Put @trickrules.rule_module above the class.") from None

    field: T = attrs.field(
        default=attrs.Factory(usual, takes_self=True) if callable(default) else default,
        converter=attrs.Converter(_checked_early, takes_self=True, takes_field=True),  # type: ignore[call-overload]
        validator=_checked,
        metadata=metadata,
    )
    return field


def _checked_early(value: Any, rules: Rules, field: "attrs.Attribute[Any]") -> object:
    """attrs validates only once all are set, which is too late for a default that needs this."""
    with suppress(AttributeError):  # `attrs.frozen` may have moved its bound's option below it.
        return _checked(rules, field, value)
    return tuple(value) if is_list(value) else value


def _checked(rules: Rules, field: "attrs.Attribute[Any]", value: object) -> object:
    """The value as it is kept, or a `SetupError` if the option does not allow it."""
    name, limits = field.alias or field.name, field.metadata

    def in_range(given: object, is_each: bool) -> int:
        low, high = limits["low"], limits["high"]
        high = high(rules) if callable(high) else high
        try:
            return whole_number(given, f"Each of {name}" if is_each else name, low, high)
        except SetupError as error:
            facts = {"low": f"{low:,}", "high": f"{high:,}", "is_each": is_each}
            raise SetupError.of_option(name, "option_out_of_range", str(error), **facts) from None

    match limits["kind"]:
        case "number":
            return in_range(value, is_each=False)
        case "list" if is_list(value) and value:
            whole_number(len(value), f"The length of {name}", 1, MAX_ENTRIES)
            return tuple(in_range(each, is_each=True) for each in value)
        case "list":
            raise _of_another_kind(name, "list", "list one or more whole numbers", value)
        case "flag" if not isinstance(value, bool):
            raise _of_another_kind(name, "flag", "be true or false", value)
        case "text" if not isinstance(value, str) or value not in limits["among"]:
            message = f"{name} must be {listing(map(repr, limits['among']))}, not {quote(value)}."
            raise SetupError.of_option(name, "option_not_listed", message, choices=limits["among"])
    return value


def _of_another_kind(name: str, kind: Kind, must: str, value: object) -> SetupError:
    message = f"{name} must {must}, not {quote(value)}."
    return SetupError.of_option(name, "option_of_another_kind", message, kind=kind)


@attrs.frozen
class Option:
    """One option of a game, described for a help screen or a form.

    Attributes:
        name: Its keyword.
        type: Its annotation as text, such as `int` or `tuple[int, ...]`.
        default: Its default as JSON text; `None` if it depends on other options or has none.
        doc: What it means.
        kind: What to ask for: a `flag`, a `number`, `text`, a `list`, or `any` of those.
    """

    name: str
    type: str
    default: str | None
    doc: str
    kind: Kind = attrs.field(default="any", eq=False)

    def read(self, text: str) -> object:
        """The value that a person means by some text. The game will judge whether that will do.

        Raises:
            SetupError: It could be one number or several, as `1,000,500` could in a list.

        Examples:
            >>> Option("start_scores", "tuple[int, ...]", None, "", "list").read("1,000 500")
            [1000, 500]
        """
        if self.kind == "text" or (self.kind == "any" and "," in text):
            return text
        if self.kind != "list":
            return notation.read_word(text)
        if (entries := notation.split_list(text)) is None:
            raise notation.unclear(self.name)
        return [*map(notation.read_word, entries)]


def describe(rules: type[Rules]) -> tuple[Option, ...]:
    """The options of a rule module, in order."""
    if not isinstance(rules, type):
        raise SetupError(f"describe takes a class such as Pickle, not {quote(rules)}.")
    return tuple(
        Option(
            name,
            field.type.__name__ if isinstance(field.type, type) else str(field.type or "object"),
            json.dumps(field.default) if is_plain(field.default) else None,
            field.metadata.get("doc", ""),
            _kind_of(_hint_of(rules, name)),
        )
        for name, field in fields_of(rules).items()
    )


def vary(rules: R, **changes: object) -> R:
    """The same rules with some options changed, as in `vary(Pickle(players=3), players=4)`.

    Unlike `attrs.evolve`, it works out again each default that depends on other options.

    Raises:
        SetupError: An option is not valid.
    """
    require_rules(rules)
    kept = values_of(rules)
    for name, field in fields_of(type(rules)).items():
        default: Any = field.default
        if getattr(default, "takes_self", False) and default.factory(rules) == kept[name]:
            del kept[name]
    return configure(type(rules), kept | changes)


def configure(rules: type[R], values: Mapping[str, object]) -> R:
    """A rule module with options that came from outside, such as a client's JSON.

    It takes nothing but options. So unlike `new_game(name, **values)`, it does not let the sender
    choose a `seed` or `decks`, and with them the cards.

    Raises:
        SetupError: `values` is no mapping, or has anything but valid options of this game.

    Examples:
        >>> import trickrules as tr
        >>> tr.Game.new(configure(tr.find_rules("pickle"), {"players": 3})).scores
        (0, 0, 0)
    """
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise SetupError(f"configure takes a class such as Pickle, not {quote(rules)}.")
    if not isinstance(values, Mapping):
        raise SetupError(f"Options must be given by name, as in a dict, not {quote(values)}.")
    known, fields = {option.name: option for option in describe(rules)}, fields_of(rules)
    given = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
    for name, value in given.items():
        if not (option := known.get(name)):
            choices = f"Choose from {listing(known, 'and', 40)}." if known else "It has none."
            raise SetupError(f"{rules.__name__} has no option {quote(name)}. {choices}")
        if fields[name].converter is None:  # A plain field, with no check of its own.
            require_plain(name, value)
            if not _fits(value, _hint_of(rules, name)):
                raise _of_another_kind(name, option.kind, f"be of type {option.type}", value)
    try:
        return rules(**given)
    except SetupError:
        raise
    except (TypeError, ValueError) as error:
        raise SetupError(f"{rules.__name__} refused its options: {error!s:.200}") from error


@lru_cache(maxsize=1024)
def _hint_of(rules: type, option: str) -> object:
    """An option's annotation as a type, or `Any` if it names what only type checkers can see."""
    field = fields_of(rules)[option]
    module = (declarer(rules, field.name) or rules).__module__
    # One annotation at a time, since another of the class's may be for type checkers alone.
    holder = type(
        "Holder", (), {"__annotations__": {"it": field.type or Any}, "__module__": module}
    )
    with suppress(NameError, AttributeError, TypeError, SyntaxError):
        return get_type_hints(holder)["it"]
    return Any


def declarer(cls: type, name: str) -> type | None:
    """The class whose declaration of a field this one goes by, if it has that field."""
    for each in cls.__mro__:
        if any(f.name == name and not f.inherited for f in vars(each).get("__attrs_attrs__", ())):
            return each
    return None


def _fits(value: object, hint: object) -> bool:
    """Whether a value is of a type. Types that no option can have exactly, such as enums, pass."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return (value, isinstance(value, bool)) in [(p, isinstance(p, bool)) for p in parts]
    if origin is tuple and isinstance(value, tuple):
        parts = parts[:1] * len(value) if parts[1:] == (...,) else parts
        return len(parts) == len(value) and all(map(_fits, value, parts))
    plain = origin or hint
    return type(value) is plain if plain in (*_KINDS, NoneType) else True


def _kind_of(hint: object) -> Kind:
    """The one kind of value that a type allows besides `None`, or else `any`."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin not in (Union, UnionType, Literal):
        return _KINDS.get(origin or hint, "any")
    types = map(type, parts) if origin is Literal else parts
    kinds = {_kind_of(each) for each in types if each is not NoneType}
    return kinds.pop() if len(kinds) == 1 else "any"
