"""The terminal: saying things in the players' language, and asking."""

import codecs
import io
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.progress import Progress
from rich.segment import Segment, Segments
from rich.table import Column, Table
from rich.text import Text

import trickrules as tr
from trickrules._support.text import printable

QUIT = ("quit", "exit", "q")
# For a console that cannot show these signs.
STAND_INS = dict(zip("♣♦♥♠×\N{MINUS SIGN}\N{EN DASH}─•çé★☆·", "CDHSx---*ce**|", strict=True))
STAND_INS |= {"…": "...", "±": "+/-", "½": ".5"}


class Line(dict[str, object]):
    """An entry of `[phrases.line]`, and the facts that its template reads."""

    def __init__(self, line: str, /, **facts: object) -> None:
        super().__init__(facts, line=line)

    def __str__(self) -> str:
        return tr.say(self)


def prepare_streams() -> None:
    """Make the standard streams safe to use. A closed one is as good as empty."""
    codecs.register_error("trickrules", _stand_in)
    for name, errors in (("stdin", "replace"), ("stdout", "trickrules"), ("stderr", "trickrules")):
        stream = getattr(sys, name)
        if stream is None or stream.closed:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return STAND_INS.get(error.object[error.start], "?"), error.start + 1


def plain(words: object, style: str = "") -> Text:
    """Words that stay text: no markup in them is read, and no control character gets through."""
    return Text(printable(str(words)), style)


def fold(text: str) -> str:
    """Text without its case or width."""
    return unicodedata.normalize("NFKC", text).casefold()


def split_command(line: str) -> tuple[str, str]:
    """The first word, folded, and the rest as it was typed."""
    word, rest, *_ = [*line.split(maxsplit=1), "", ""]
    return fold(word), rest


def split_names(text: str) -> list[str]:
    """Names with commas between them, Japanese ones too."""
    return [name.strip() for name in re.split("[,\u3001\uff0c]", text)]


def two_columns(rows: Iterable[Sequence[RenderableType]]) -> Table:
    """A grid of labels and what they label. It folds a long cell, so nothing is cut short."""
    labels = Column(style="cyan", max_width=30, overflow="fold")
    grid = Table.grid(labels, Column(overflow="fold"), padding=(0, 2))
    for row in rows:
        grid.add_row(*row)
    return grid


@contextmanager
def progress_bar(total: float, label: str = "Playing") -> Iterator[Callable[[float], None]]:
    """A function that shows how much is done, if there is a terminal to show it on."""
    errors = Screen(stderr=True).console
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


class Screen:
    """The terminal, at most 80 columns wide. Set `rules` and `names` to speak of a game."""

    def __init__(self, language: str | Path = "en", *, stderr: bool = False) -> None:
        self.console = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, 80)
        self.language = language
        self.names: Sequence[str | None] | None = None
        self.rules: tr.Rules | None = None

    @property
    def is_typed(self) -> bool:
        """Whether a person is at a keyboard, so that a question of ours takes no piped line."""
        return sys.stdin.isatty() and sys.stdout.isatty()

    @property
    def can_hide(self) -> bool:
        console = self.console
        return console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)

    def words(self, value: object) -> str:
        """Anything that `tr.say` takes, or an error, as printable text."""
        if isinstance(value, tr.SetupError) and value.refusal and self.language != "en":
            return f"{value.refusal.params['option']}: {self.words(value.refusal)}"
        if isinstance(value, Exception):
            reason = next(iter(value.args), None)
            value = reason if isinstance(reason, tr.Refusal | Line) else str(value)
        return printable(tr.say(value, names=self.names, language=self.language, rules=self.rules))

    def text(self, value: object, style: str = "") -> Text:
        return Text(self.words(value), style)

    def say(self, value: object = "", style: str = "", *, indent: int = 0) -> None:
        text = self.text(value, style)
        self.draw(Padding.indent(text, indent) if indent else text)

    def verbatim(self, value: object) -> None:
        """Print lines unbroken, so that code can be read and a command pasted."""
        for line in str(value).split("\n"):
            self.console.print(plain(line), soft_wrap=True)

    def draw(self, picture: RenderableType) -> None:
        """Print without the spaces that Rich pads a line with, which wrap if the window narrows."""
        parts = []
        for line in self.console.render_lines(picture, pad=False):
            width = cell_len("".join(part.text for part in line).rstrip())
            parts += [*Segment.adjust_line_length(line, width), Segment.line()]
        self.console.print(Segments(parts))

    def tell(self, events: Iterable[tr.Event | str]) -> None:
        for event in events:
            self.say(event, "bold" if isinstance(event, tr.GameEnded) else "", indent=2)

    def list_commands(self, topic: str, *commands: str, **facts: object) -> None:
        """The line `TOPIC_help`, and for each command the line `help_` and its first word."""
        self.say(Line(f"{topic}_help", **facts))
        helps = {each: Line(f"help_{each.split()[0]}", **facts) for each in commands}
        self.draw(two_columns((f"  {each}", self.text(line)) for each, line in helps.items()))

    def ask(self, prompt: object) -> str:
        """Read a line. Raises `EOFError` at the end of input."""
        if self.is_typed:
            with suppress(ImportError):
                import readline  # noqa: F401  # It gives `input` the arrow keys.
        try:
            line = input(self.words(prompt))
        except OSError:  # The input cannot be read, or the terminal has gone.
            raise EOFError from None
        if not self.is_typed:
            self.say(line[:80])  # Nothing echoed it.
        return line.strip()

    def hide(self) -> None:
        """Clear the screen, what has scrolled off it, and the lines that Up would bring back."""
        if clear_history := getattr(sys.modules.get("readline"), "clear_history", None):
            clear_history()
        if self.can_hide:
            self.console.clear()
            self.console.file.write("\x1b[3J")
        elif self.console.is_terminal:
            self.console.line(self.console.height)
            self.say(Line("cannot_hide"), "yellow")
