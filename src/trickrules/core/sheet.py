"""The score sheet: where each deal of a match ended, and what it brought."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import sub
from typing import TYPE_CHECKING, Any

import attrs

from trickrules._support.text import Grid
from trickrules.core.rules import MatchRules
from trickrules.core.shuffle import WatchedDecks

if TYPE_CHECKING:
    from trickrules.core.game import Game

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


def score_sheet(history: Sequence[Game]) -> tuple[ScoreRow, ...]:
    """A row for each deal that ends within this history."""
    rows, totals = [], history[0].scores
    for before, after in pairwise(history):
        if ends_deal(before, after, totals):
            rows.append(ScoreRow(tuple(map(sub, after.scores, totals)), after.scores, after.step))
            totals = after.scores
    return _Sheet(rows)


def ends_deal(before: Game, after: Game, totals: tuple[int, ...]) -> bool:
    """Whether an action scored a deal. `totals` are those at the end of the deal before."""
    if isinstance(rules := after.rules, MatchRules):
        return rules.ends_deal(before.state, after.state)
    # Rules that do not say are judged by what they do: a deal ends when they take a new deck.
    # A redeal takes one too, but changes neither the totals nor the recap.
    is_news = after.scores != totals or [*rules.recap(after.state)] != [*rules.recap(before.state)]
    return after.is_over or (is_news and takes_a_deck(before, after))


def takes_a_deck(before: Game, after: Game[Any]) -> bool:
    """Whether the action between two games took one of the match's decks."""
    decks = WatchedDecks(tuple(after.rules.pack), after.seed, after.decks)
    after.rules.advance(before.state, after.last_action, decks)
    return bool(decks.drawn)
