"""The score sheet: where each deal of a match ended, and what it brought."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import sub

import attrs

from trickrules._support.text import Grid
from trickrules.core.actions import Action
from trickrules.core.rules import MatchRules, Rules
from trickrules.core.shuffle import Decks, WatchedDecks

_AT_EACH_END = 30  # The rows that a notebook shows of a long sheet.


@attrs.frozen
class ScoreRow:
    """One scored deal or round.

    Attributes:
        points: What each seat scored in it.
        totals: Each seat's running total after it.
        step: The step at which it ended, so `game.history()` has that position.
    """

    points: tuple[int, ...]
    totals: tuple[int, ...]
    step: int


class _Sheet(tuple[ScoreRow, ...]):
    """A tuple of rows, which a notebook shows as a table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        if not self:
            return "<p>No deal has been scored yet.</p>"
        seats = range(len(self[0].points))
        headings = ["Deal", *[each for seat in seats for each in (f"Seat {seat}", "Total")]]
        rows = [[str(number), *_cells(row)] for number, row in enumerate(self, start=1)]
        if len(rows) > 2 * _AT_EACH_END:
            rows[_AT_EACH_END:-_AT_EACH_END] = [["…"] * len(headings)]
        return Grid(headings, rows).html()


def _cells(row: ScoreRow) -> Iterator[str]:
    for points, total in zip(row.points, row.totals, strict=True):
        yield from (f"{points:+,}" if points else "0", f"{total:,}")


def score_sheet(
    rules: Rules, decks: Decks, states: Sequence[object], actions: Sequence[Action], first_step: int
) -> tuple[ScoreRow, ...]:
    """A row for each deal that ends as these actions lead from each state to the next."""
    rows, totals = [], tuple(rules.scores(states[0]))
    steps = enumerate(zip(pairwise(states), actions, strict=True), start=first_step + 1)
    for step, ((before, after), action) in steps:
        if ends_deal(rules, decks, totals, before, action, after):
            previous, totals = totals, tuple(rules.scores(after))
            rows.append(ScoreRow(tuple(map(sub, totals, previous)), totals, step))
    return _Sheet(rows)


def ends_deal(
    rules: Rules, decks: Decks, totals: Sequence[int], before: object, action: Action, after: object
) -> bool:
    """Whether an action scored a deal. `totals` are those at the end of the deal before."""
    if isinstance(rules, MatchRules):
        return rules.ends_deal(before, after)
    # Rules that do not say are judged by what they do: a deal ends when they take a new deck.
    if rules.turn(after) is None:
        return True
    # A redeal takes a deck too, but changes neither the totals nor the recap.
    if tuple(rules.scores(after)) == totals and [*rules.recap(after)] == [*rules.recap(before)]:
        return False
    watched = WatchedDecks.of(decks)
    rules.advance(before, action, watched)
    return bool(watched.drawn)
