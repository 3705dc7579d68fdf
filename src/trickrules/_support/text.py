"""How much text is read, and how values are put into messages."""

import unicodedata
from collections.abc import Iterable

MAX_TEXT = 100
"""Longer text is refused unread, since Unicode normalisation can take quadratic time."""


def quote(value: object) -> str:
    """A few printable words for any value, however large or strange."""
    if isinstance(value, str):
        shown = repr(value[:40])
        return shown if len(value) <= 40 and len(shown) <= 60 else f"{shown[:40]}…"
    if isinstance(value, int) and abs(value) >= 10**40:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, type):
        return f"the class {value.__name__[:40]}"
    return f"a value of type {type(value).__name__[:40]}"


def listing(items: Iterable[object], last: str = "or", most: int = 13) -> str:
    """`a, b or c`. The middle of a list longer than `most` is left out."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most // 2 : -1] = ["…"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def seats(numbers: tuple[int, ...]) -> str:
    """`seat 1`, or `seats 0 and 2`."""
    return f"{'seat' if len(numbers) == 1 else 'seats'} {listing(numbers, 'and')}"


def printable(text: str) -> str:
    """Text that stays text in a terminal, with `?` for each control character."""
    return "".join(c if c.isprintable() or unicodedata.category(c) == "Zs" else "?" for c in text)


def width(text: str) -> int:
    """How many columns some text takes in a terminal."""
    return sum([2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text])
