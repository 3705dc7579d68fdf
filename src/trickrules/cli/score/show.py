"""A score sheet and its working on the screen. Partners share a line."""

from collections.abc import Sequence

from trickrules.cli.lines import Line
from trickrules.cli.score.sheet import Sheet, sides_of
from trickrules.cli.screen import Screen
from trickrules.cli.totals import show_totals
from trickrules.scorekeeping import Tally


def show_working(screen: Screen, sheet: Sheet, tally: Tally) -> None:
    summary, sides = screen.words(tally.summary), sides_of(sheet.rules)
    screen.say(Line("summary", unit=sheet.unit, number=tally.deals, summary=summary), "bold")
    for side in sides:
        working = screen.words(tally.working[side[0]])
        screen.say(Line("labelled", label=Line("names", seats=side), what=working), indent=2)
    tied = [side for side in sides if side[0] in tally.tie_break]
    if counts := [Line("tie_count", seats=side, points=tally.tie_break[side[0]]) for side in tied]:
        line = Line("tie_break", unit=sheet.unit, counts=counts, is_unbroken=not tally.winners)
        screen.say(line, indent=2)


def show_sheet(screen: Screen, sheet: Sheet, tallies: Sequence[Tally]) -> None:
    """The totals, and who deals next or who won."""
    last, unit = tallies[-1], sheet.unit
    totals = [tally.totals for tally in tallies]
    show_totals(screen, sides_of(sheet.rules), totals, Line("unit", unit=unit))
    if last.dealer is not None:
        screen.say(Line("deals", unit=unit, number=last.deals + 1, seat=last.dealer), "bold")
        if len(sheet.deals) > last.deals + 1:
            screen.say(Line("waiting", unit=unit, number=last.deals + 1), "yellow")
        return
    screen.say(Line("result", winners=last.winners), "bold")
    if len(sheet.deals) > last.deals:
        screen.say(Line("uncounted", unit=unit, number=last.deals))
