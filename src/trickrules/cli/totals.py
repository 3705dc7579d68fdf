"""A score sheet on the screen. Partners share a column."""

from collections.abc import Sequence
from itertools import pairwise

from rich import box
from rich.table import Table

import trickrules as tr
from trickrules.cli.lines import Line
from trickrules.cli.screen import Screen


def show_totals(
    screen: Screen,
    sides: Sequence[Sequence[int]],
    totals: Sequence[Sequence[int]],
    heading: object = "",
) -> None:
    """Each deal's points over the total. `totals` has those at the start, and after each deal."""
    grid = Table(box=box.SIMPLE, show_edge=False, pad_edge=False, collapse_padding=True)
    grid.add_column(screen.text(heading))
    for side in sides:
        grid.add_column(screen.text(Line("names", seats=side)), justify="right", overflow="fold")
    rows = [[each[seat] for seat, *_ in sides] for each in totals]

    def figure(points: int) -> str:
        return screen.words(Line("figure", points=points))

    def signed(points: int) -> str:
        return f"+{figure(points)}" if points and figure(points).isdecimal() else figure(points)

    if any(rows[0]):
        grid.add_row(screen.text(Line("start")), *map(figure, rows[0]))
    for number, (before, after) in enumerate(pairwise(rows), start=1):
        points = (new - old for old, new in zip(before, after, strict=True))
        grid.add_row(str(number), *map(signed, points))
    grid.add_row(screen.text(Line("total")), *map(figure, rows[-1]), style="bold")
    screen.draw(grid)


def show_score_sheet(screen: Screen, game: tr.Game) -> None:
    totals = [game.history()[0].scores, *(row.totals for row in game.score_sheet())]
    show_totals(screen, game.sides, totals)
