"""What a tournament reports, all of it drawn from its rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

import attrs

from trickrules._support.estimates import Estimate, Sums
from trickrules._support.grid import Grid
from trickrules.simulate.match import MatchError
from trickrules.simulate.report import HEADINGS, cells


class Row(TypedDict):
    """How one side did in one match."""

    round: int
    match: int
    bot: str
    side: int
    won: bool
    score: int | None
    forfeited: bool


@attrs.frozen
class Standing:
    """How one bot did in a tournament. Each side that it took in a match counts once.

    Attributes:
        bot: Its name.
        played: How many sides it took.
        wins: How many of those won, by a shared win or another bot's forfeit too.
        forfeits: How many it forfeited.
        win_rate: `wins / played`, with Wilson's interval.
        mean_score: Its mean in the matches that were played out; `None` if there was none.
    """

    bot: str
    played: int
    wins: int
    forfeits: int
    win_rate: Estimate
    mean_score: Estimate | None


@attrs.frozen
class TournamentReport:
    """The outcome of a tournament. Print it for a table of the standings.

    Attributes:
        seed: The seed that repeats it.
        standings: One for each bot, by win rate and then by mean score, best first.
        rows: A dict for each side in each match, which `pandas.DataFrame` takes as they are. The
            keys are `round`, `match`, `bot`, `side` (a place in `game.sides`), `won`, `score`
            (`None` if the match was not played out) and `forfeited`.
        failures: Why each such match stopped, with the bot's name and the record.
    """

    seed: int
    standings: tuple[Standing, ...]
    rows: tuple[Row, ...] = attrs.field(repr=False, hash=False)
    failures: tuple[MatchError, ...] = attrs.field(repr=False, eq=False)

    def _grid(self) -> Grid:
        rows = [
            (
                each.bot,
                *cells(each.played, each.wins, each.win_rate, each.mean_score),
                f"{each.forfeits:,}",
            )
            for each in self.standings
        ]
        return Grid((*HEADINGS, "Forfeits"), rows)

    def __str__(self) -> str:
        return self._grid().text()

    def _repr_html_(self) -> str:
        return self._grid().html()


def standings_of(rows: Sequence[Row]) -> tuple[Standing, ...]:
    """Best first. The matches of a round share their cards, so a round counts as one draw."""
    grouped: dict[str, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        grouped[row["bot"]][row["round"]].append(row)
    standings = [_standing(bot, [*rounds.values()]) for bot, rounds in grouped.items()]
    return tuple(sorted(standings, key=_merit, reverse=True))


def _standing(bot: str, rounds: list[list[Row]]) -> Standing:
    wins = Sums.of(sum(row["won"] for row in rows) for rows in rounds)
    scores = [[row["score"] for row in rows if row["score"] is not None] for rows in rounds]
    means = Sums.of(Fraction(sum(each), len(each)) for each in scores if each)
    return Standing(
        bot,
        played=sum(map(len, rounds)),
        wins=int(wins.total),
        forfeits=sum(row["forfeited"] for rows in rounds for row in rows),
        win_rate=wins.rate(group_size=len(rounds[0])),
        mean_score=means.mean() if means.count else None,
    )


def _merit(standing: Standing) -> tuple[float, ...]:
    estimates = (standing.win_rate, standing.mean_score)
    return tuple(estimate.value for estimate in estimates if estimate)
