"""A small table of text, for a notebook or for `print`."""

from collections.abc import Sequence
from html import escape

import attrs

from trickrules._support.text import printable, width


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
