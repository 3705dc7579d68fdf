"""`trickrules rules`, and `rules` during play."""

from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Heading, Markdown, MarkdownElement, TableElement
from rich.table import Table

import trickrules as tr
from trickrules.cli.lines import Line
from trickrules.cli.screen import Screen, plain


def print_rules(screen: Screen, rules: type[tr.Rules]) -> bool:
    """Lay out a game's rules, and say whether it has any."""
    text = tr.rules_text(rules, language=screen.language, with_options=False)
    if text is None:
        screen.say(Line("no_rules", game=rules.__name__), "yellow")
        return False
    text = "\n".join(plain(line.expandtabs(4)).plain for line in text.splitlines())
    screen.draw(_Page(text, code_theme="ansi_dark", hyperlinks=False))
    return True


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        self.text.justify = "default"
        self.text.stylize("bold")
        yield self.text


class _WholeTable(TableElement):
    """Rich cuts a cell short where it finds no space to break at, as in Japanese."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for part in super().__rich_console__(console, options):
            for column in part.columns if isinstance(part, Table) else ():
                column.overflow = "fold"
            yield part


class _Page(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "heading_open": _Heading,
        "table_open": _WholeTable,
    }
