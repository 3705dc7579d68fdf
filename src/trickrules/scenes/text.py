"""A scene as plain text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from trickrules._support.text import printable, width
from trickrules.scenes.parts import Area, Grid, MoveGroup, Plate

if TYPE_CHECKING:
    from trickrules.scenes.scene import Scene


def as_text(scene: Scene) -> str:
    lines = [scene.status, " · ".join(scene.facts), *map(_plate, scene.plates)]
    if scene.auction and scene.is_calling:
        lines += _grid(scene.auction)
    shown = [*scene.recap, *filter(_is_worth_a_line, scene.areas)]
    lines += [_area(area, scene) for area in sorted(shown, key=lambda area: area.is_played_from)]
    lines += [line.text for line in scene.result]
    lines += [scene.prompt, *map(_moves, scene.moves)]
    return "\n".join(printable(line).rstrip() for line in lines if line)


def _is_worth_a_line(area: Area) -> bool:
    return bool(area.groups or area.place != "felt") and area.place != "counted"


def _plate(plate: Plate) -> str:
    who = f"{plate.name} ({plate.role})" if plate.role else plate.name
    score = f"{plate.score}{' ★' * plate.is_leading}{plate.gain and f' ({plate.gain})'}"
    return f"{'▸' if plate.is_to_act else ' '} {who}: {' · '.join([score, *plate.notes])}"


def _grid(grid: Grid) -> Iterator[str]:
    rows = [grid.columns, *grid.rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  " + "  ".join(cell + " " * (size - width(cell)) for cell, size in cells)


def _area(area: Area, scene: Scene) -> str:
    """The cards that cannot be chosen are in parentheses, and a pile shows only its top."""
    words = []
    for place, card in enumerate(area.cards):
        word = f"({card.label})" if area.is_played_from and card in scene.dimmed else card.label
        who = f"{scene.plates[area.played_by[place]].name}: " if area.played_by else ""
        words.append(f"{who}{word}{area.labels[place] and f' [{area.labels[place]}]'}")
    between = ", " if area.played_by else " "
    if area.layout == "pile" or not words:
        return ": ".join([f"{area.title} ({area.count})", *words[-1:]])
    groups = [between.join(words.pop(0) for _ in group) for group in area.groups]
    return f"{area.title}: {' | '.join(groups)} {area.caption}"


def _moves(group: MoveGroup) -> str:
    return "  " + ", ".join(move.text for move in group.moves)
