"""A small table of text, for a notebook or for `print`."""

from collections.abc import Sequence
from html import escape
from unicodedata import east_asian_width

import attrs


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
        rows = [[*map(_printable, row)] for row in (self.headings, *self.rows)]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(_padded, row, widths)).rstrip() for row in rows)


def _html_row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))
