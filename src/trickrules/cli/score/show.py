"""A score sheet on the screen. Partners share a line, and a column."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rich import box
from rich.table import Table

from trickrules.cli.score.sheet import Sheet, sides_of
from trickrules.cli.screen import Screen, plain
from trickrules.scorekeeping import Tally


def names_of(sheet: Sheet, seats: Iterable[int]) -> str:
    return " and ".join(sheet.names[seat] for seat in seats)


def show_working(screen: Screen, sheet: Sheet, tally: Tally) -> None:
    screen.say(f"Deal {tally.deals}: {tally.summary}", "bold")
    sides = sides_of(sheet.rules)
    for side in sides:
        screen.say(f"  {names_of(sheet, side)}: {tally.working[side[0]]}")
    tied = [side for side in sides if side[0] in tally.tie_break]
    if counts := [f"{names_of(sheet, side)} {tally.tie_break[side[0]]}" for side in tied]:
        again = "" if tally.winners else " It is still a tie, so play another deal."
        screen.say(f"  Tie-break: {', '.join(counts)}.{again}")


def show_sheet(screen: Screen, sheet: Sheet, tallies: Sequence[Tally]) -> None:
    """Each deal's points over the running totals, and who won."""
    sides, last = sides_of(sheet.rules), tallies[-1]
    grid = Table("Deal", box=box.SIMPLE, show_edge=False, pad_edge=False, collapse_padding=True)
    for side in sides:
        grid.add_column(plain(names_of(sheet, side)), justify="right", overflow="fold")
    if any(sheet.totals):
        grid.add_row("Start", *(str(sheet.totals[seat]) for seat, *_ in sides))
    for before, after in pairwise(tallies):
        points = (after.totals[seat] - before.totals[seat] for seat, *_ in sides)
        grid.add_row(str(after.deals), *(f"{each:+}" if each else "0" for each in points))
    grid.add_row("Total", *(str(last.totals[seat]) for seat, *_ in sides), style="bold")
    screen.console.print(grid)
    if last.dealer is not None:
        return
    verb = "win" if len(last.winners) > 1 else "wins"
    result = f"{names_of(sheet, last.winners)} {verb}." if last.winners else "The match is lost."
    screen.say(result, "bold")
    if len(sheet.deals) > last.deals:
        screen.say(f"What was entered after deal {last.deals} is kept, but does not count.")
