"""A scene, drawn as rows of coloured text."""

from __future__ import annotations

from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

import trickrules as tr
from trickrules.cli.lines import Line
from trickrules.cli.offers import offers
from trickrules.cli.screen import Screen, plain, two_columns
from trickrules.scenes import Area, Grid, Plate


def show(screen: Screen, scene: tr.Scene, *, in_full: bool = False, offer: bool = True) -> None:
    """Draw the table. Piles are only counted, unless `in_full`."""
    screen.console.rule(style="dim")
    for line, style in ((scene.status, "bold"), (" · ".join(scene.facts), "")):
        if line:
            screen.draw(plain(line, style))
    grid = two_columns()
    for plate in scene.plates:
        grid.add_row(*_plate(plate))
    if scene.auction and (scene.is_calling or in_full):
        grid.add_row(plain(scene.auction.title), _grid(scene.auction))
    for area in _areas(scene, in_full):
        title = area.title[:1].upper() + area.title[1:] if area.owner is None else area.title
        grid.add_row(plain(title), _cards(screen, scene, area, in_full))
    if offer and scene.moves:
        moves = Text("\n").join(offers(screen, scene.view.legal_actions))
        grid.add_row(screen.text(Line("you_may")), moves)
    screen.draw(grid)
    if offer and scene.to_choose:
        screen.draw(plain(scene.prompt))
    if offer and scene.to_choose > 1:
        screen.say(Line("all_at_once"), "dim")


def _grid(grid: Grid) -> Table:
    table = Table.grid(padding=(0, 2))
    for _ in grid.columns:
        table.add_column(overflow="fold")
    table.add_row(*(plain(name, "dim") for name in grid.columns))
    for row in grid.rows:
        table.add_row(*map(plain, row))
    return table


def _plate(plate: Plate) -> tuple[Text, Text]:
    name = f"{plate.name} ({plate.role})" if plate.role else plate.name
    score = plate.score + " ★" * plate.is_leading + (plate.gain and f" ({plate.gain})")
    return plain(name, "bold" * plate.is_to_act), plain(" · ".join([score, *plate.notes]))


def _areas(scene: tr.Scene, in_full: bool) -> Iterator[Area]:
    """The hand that is played from comes last, just above the prompt."""
    yield from scene.recap
    for area in sorted(scene.areas, key=lambda area: area.is_played_from):
        is_of_note = area.place != "counted" and (area.groups or area.place != "felt")
        if area.count and (is_of_note or in_full):
            yield area


def _cards(screen: Screen, scene: tr.Scene, area: Area, in_full: bool) -> Text:
    """An area's cards. The legal ones have brackets, which show without colour too."""
    legal = {move.card for group in scene.moves for move in group.moves if area.is_played_from}
    words = []
    for place, (card, label) in enumerate(zip(area.cards, area.labels, strict=True)):
        word = screen.text(card, "red" if card.is_red else "")
        if card in legal:
            word = Text.assemble("[", word, "]", style="bold")
        elif card in scene.dimmed and area.is_played_from:
            word.stylize("dim")
        if label:
            word.append(plain(f" ({label})", "dim"))
        if area.played_by:
            who = plain(f"{scene.plates[area.played_by[place]].name}: ", "dim")
            word = Text.assemble(who, word, " ")
        words.append(word)
    if not words or (area.layout == "pile" and not in_full):
        count = screen.text(Line("count", count=area.count), "dim")
        return Text("  ").join([*words[-1:], count])
    suits = [Text(" ").join([words.pop(0) for _ in group]) for group in area.groups]
    return Text("   ").join([*suits, plain(area.caption)])
