"""Views and events as coloured text."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

import trickrules as tr
from trickrules.tricks import Details


def plain(words: object, style: str = "") -> Text:
    """Words that stay text: no markup in them is read, and no control character gets through."""
    return Text("".join(c if c.isprintable() else "?" for c in str(words)), style)


class Screen:
    """The terminal, at most 80 columns wide."""

    def __init__(self, *, stderr: bool = False) -> None:
        self.console = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, 80)

    def say(self, words: object = "", style: str = "") -> None:
        self.console.print(plain(words, style))

    def ask(self, prompt: str) -> str:
        """Read a line. Raises `EOFError` at the end of input."""
        is_typed = sys.stdin.isatty() and sys.stdout.isatty()
        if is_typed:
            with suppress(ImportError):
                import readline  # noqa: F401  # It gives `input` the arrow keys.
        line = input(prompt)
        if not is_typed:
            self.say(line[:80])  # Nothing echoed it.
        return line.strip()

    def hide(self) -> None:
        """Clear the screen and what has scrolled off it."""
        if self.console.is_terminal:
            self.console.clear()
            self.console.file.write("\x1b[3J")

    def tell(self, events: Iterable[tr.Event]) -> None:
        for event in events:
            self.say(f"  {event}", "bold" if isinstance(event, tr.GameEnded) else "")

    def show(self, view: tr.View, *, in_full: bool = False) -> None:
        """Draw the table. Piles are only counted, unless `in_full`."""
        self.console.rule(style="dim")
        self.say(view.details, "bold")
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="cyan", no_wrap=True)
        grid.add_column()
        scores = (f"seat {seat}: {score}" for seat, score in enumerate(view.scores))
        grid.add_row("Scores", Text("   ".join(scores)))
        for zone in view.recap:
            grid.add_row(plain(f"Last {_title(zone, view)}"), _cards(zone, ()))

        shown = [zone for zone in view.zones if zone.cards and (in_full or zone.layout != "pile")]
        counted = [zone for zone in view.zones if zone.count and zone not in shown]
        for name, zones in groupby(counted, lambda zone: zone.name):
            counts = (
                str(zone.count) if zone.owner is None else f"seat {zone.owner}: {zone.count}"
                for zone in zones
            )
            grid.add_row(plain(f"{name.capitalize()} count"), Text("   ".join(counts), "dim"))
        for zone in counted:
            if zone.owner is None and len(zone.cards) == zone.count:  # Such as a discard pile.
                grid.add_row(plain(f"Top of {zone.name}"), _card(zone.cards[-1]))
        legal = [getattr(action, "card", None) for action in view.legal_actions]
        for zone in sorted(shown, key=lambda zone: _is_own(zone, view)):
            marked = legal if _is_played_from(zone, view) else ()
            grid.add_row(plain(_title(zone, view).capitalize()), _cards(zone, marked))
        if view.legal_actions:
            grid.add_row("You may", plain(_choices(view.legal_actions)))
        self.console.print(grid)


def _is_own(zone: tr.ZoneView, view: tr.View) -> bool:
    return view.seat is not None and zone.owner == view.seat


def _is_played_from(zone: tr.ZoneView, view: tr.View) -> bool:
    """Whether the legal cards are this zone's. In a trick game, they may be the dummy's."""
    if isinstance(view.details, Details) and view.details.to_play is not None:
        return (zone.name, zone.owner) == ("hand", view.details.to_play)
    return _is_own(zone, view)


def _title(zone: tr.ZoneView, view: tr.View) -> str:
    if zone.owner is None:
        return zone.name
    whose = "yours" if _is_own(zone, view) else f"seat {zone.owner}"
    if isinstance(view.details, Details) and (zone.name, zone.owner) == (
        "hand",
        view.details.dummy,
    ):
        whose += ", dummy"
    return f"{zone.name} ({whose})"


def _card(card: tr.Card) -> Text:
    return Text(card.label, "red" if card.is_red else "")


def _cards(zone: tr.ZoneView, legal: Sequence[object]) -> Text:
    """A zone's cards. The legal ones have brackets, which show without colour too."""
    words = []
    for place, card in enumerate(sorted(zone.cards) if zone.layout == "row" else zone.cards):
        word = _card(card)
        if card in legal:
            word = Text.assemble("[", word, "]", style="bold")
        elif any(legal):
            word.stylize("dim")
        if zone.played_by:
            word = Text.assemble((f"seat {zone.played_by[place]}: ", "dim"), word, "  ")
        words.append(word)
    if len(zone.cards) < zone.count:
        words.append(Text(f"and {zone.count - len(zone.cards)} more", "dim"))
    return Text(" ").join(words)


def _choices(actions: Sequence[tr.Action]) -> str:
    """The actions, with each verb once: `pass; bid 2 C, 2 D … 10 NT`."""
    groups = []
    for verb, same in groupby(map(str, actions), lambda text: text.partition(" ")[0]):
        rest = [text.partition(" ")[2] for text in same]
        if len(rest) > 13:
            rest[6:-1] = ["…"]
        groups.append(f"{verb} {', '.join(rest)}".strip())
    return "; ".join(groups)
