"""Text in and out: reading what people type, and quoting it back in messages."""

import re
import unicodedata
from collections.abc import Iterable

MAX_TEXT = 100
"""Longer text is refused unread, since Unicode normalisation can take quadratic time."""

_SPELLINGS = {
    "c": "club clubs ♣ ♧",
    "d": "diamond diamonds ♦ ♢",
    "h": "heart hearts ♥ ♡ ❤",
    "s": "spade spades ♠ ♤",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "10": "ten",
    "j": "jack",
    "q": "queen",
    "k": "king",
    "a": "ace",
}
_SHORT = {word: short for short, words in _SPELLINGS.items() for word in words.split()}
# A number, a word or a sign. Emoji selectors, zero-width spaces and byte-order marks are skipped.
_TOKEN = re.compile(r"\d+|[^\W\d]+|[^\s\ufe0e\ufe0f\u200b\ufeff]")
_PHRASES = (
    (re.compile(r"\b(no (- )?|no)trumps?\b|\bn t\b"), "nt"),
    (re.compile(r"\b(red joker|r j)\b"), "rj"),
    (re.compile(r"\b(black joker|b j)\b"), "bj"),
    (re.compile(r"\b10 (of )?([cdhs])\b"), r"t\2"),
    (re.compile(r"\b([2-9tjqka]) (of )?([cdhs])\b"), r"\1\3"),
)


def normalise(text: str) -> str:
    """One spelling for all the ways to type a thing: `Play 10♦` and `play TD` give the same."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    text = " ".join(_SHORT.get(token, token) for token in tokens)
    for phrase, short in _PHRASES:
        text = phrase.sub(short, text)
    return text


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
