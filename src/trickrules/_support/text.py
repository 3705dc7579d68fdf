"""How much text is read, and how values are put into messages and tables."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape

import attrs

MAX_TEXT = 100
"""Longer text is refused unread, since Unicode normalisation can take quadratic time."""

# Python does not call these printable, but names are spelt with them: the non-joiner and the joiner
# of Persian and of emoji, the tags in a flag, and emoji that are newer than Python's own tables.
_SPELLING = re.compile("[\u200c\u200d\U000e0020-\U000e007f\U0001f300-\U0001faff]")
# Several characters that make one picture: with a selector or a skin tone, or joined to others.
_EMOJI = re.compile(
    ".(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\u2bff\U0001f300-\U0001faff])+"
)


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


def printable(text: str, instead: str = "?") -> str:
    """Text that stays text in a terminal, with something `instead` of each control character."""
    return "".join(char if _is_text(char) else instead for char in text)


def _is_text(char: str) -> bool:
    return char.isprintable() or unicodedata.category(char) == "Zs" or bool(_SPELLING.match(char))


def width(text: str) -> int:
    """How many columns some text takes in a terminal."""
    return sum(map(_columns, _EMOJI.sub("\N{GRINNING FACE}", text)))


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):  # Accents and joiners.
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


@attrs.frozen
class Grid:
    """Cells are plain text, whatever markup or control characters they hold."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    def html(self) -> str:
        body = "".join(_html_row("td", row) for row in self.rows)
        head = _html_row("th", self.headings)
        # The classes stop a notebook from reading dollar signs as mathematics.
        table = '<table class="tex2jax_ignore mathjax_ignore">'
        return f"{table}<thead>{head}</thead><tbody>{body}</tbody></table>"

    def text(self) -> str:
        rows = [[printable(cell, " ") for cell in row] for row in (self.headings, *self.rows)]
        widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(_padded, row, widths)).rstrip() for row in rows)


def _html_row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))
