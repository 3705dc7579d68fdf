"""Checks on the values that callers pass in."""

import random
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import SupportsInt, TypeGuard, TypeVar

from trickrules._support.text import listing, quote
from trickrules.errors import SetupError

T = TypeVar("T")

# The built-in types come first, since a test against an abstract class is slow.
_INTEGERS, _LISTS, _TEXTS = (int, Integral), (tuple, list, Sequence), (str, bytes, bytearray)


def is_whole(value: object) -> TypeGuard[SupportsInt]:
    """True for an int or a NumPy integer. A bool is never a number."""
    return isinstance(value, _INTEGERS) and not isinstance(value, bool)


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    """True for a list, a tuple or the like, but not for text."""
    return isinstance(value, _LISTS) and not isinstance(value, _TEXTS)


def whole_number(value: object, name: str, low: int, high: int | None = None) -> int:
    """`value` as an int, or a `SetupError` unless it is from `low` to `high`."""
    if is_whole(value) and low <= (number := int(value)) and (high is None or number <= high):
        return number
    span = f"of {low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise SetupError(f"{name} must be a whole number {span}, not {quote(value)}.")


def seat_index(seat: object, players: int) -> int:
    """A seat to look up. As in a list, -1 is the last, so `seat - 1` is always the one before."""
    return whole_number(seat, "seat", -players, players - 1) % players


def one_a_seat(values: object, name: str, players: int) -> Sequence[object]:
    """`values`, or a `SetupError` unless it is a list with an entry for every seat."""
    if is_list(values) and len(values) == players:
        return values
    given = len(values) if is_list(values) else quote(values)
    message = f"{name} must list one entry a seat, {players} in all, not {given}."
    raise SetupError.of_option(name, "option_for_each_seat", message, players=players)


def require_one_of(value: object, name: str, choices: Sequence[str | None]) -> None:
    """Raise `SetupError` unless `value` is one of some words."""
    if not (isinstance(value, str | None) and value in choices):
        raise SetupError(f"{name} must be {listing(map(repr, choices))}, not {quote(value)}.")


def require_rng(rng: object) -> None:
    """Raise `SetupError` for anything but a source of chance, such as a seed."""
    if not (isinstance(rng, random.Random) or rng is random):
        raise SetupError(f"rng must be a random.Random, not {quote(rng)}.")


def checked(value: T, kind: type, member: str) -> T:
    """What a member of the rules gave, or a `TypeError` that names the member."""
    if isinstance(value, kind):
        return value
    raise TypeError(f"{member} gave {quote(value)} in place of the type {kind.__name__}.")


def listed(values: Iterable[T] | None, member: str) -> tuple[T, ...]:
    """What a member of the rules gave, as a tuple. A forgotten `return` is blamed on it."""
    if values is None:
        raise TypeError(f"{member} gave None in place of a list. Is a return missing?")
    return tuple(values)
