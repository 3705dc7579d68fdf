"""What a tournament reports, all of it drawn from its rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from typing import Literal, TypedDict

import attrs

from trickrules._support.estimates import FEWEST, Estimate
from trickrules._support.grid import Grid
from trickrules.simulate.match import MatchError
from trickrules.simulate.run import HEADINGS, cells
from trickrules.simulate.samples import Sample, measurable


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
    """The outcome of a tournament. Print it for the standings, and whether the lead is clear.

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

    def _verdict(self) -> str:
        """To beat each of the others is one claim, so it needs no allowance for their number."""
        wins = _by_round(self.rows, "won")
        first, *others = (wins[each.bot] for each in self.standings)
        if len(first) < FEWEST:
            return f"Too few rounds to tell which bot is best: it takes {FEWEST}."
        if others and all(measurable([first.less(each)])[0] for each in others):
            return "The first bot wins measurably more than each of the others."
        return "No bot wins measurably more than all the others."

    def __str__(self) -> str:
        return f"{self._grid().text()}\n{self._verdict()}"

    def _repr_html_(self) -> str:
        return f"{self._grid().html()}<p>{self._verdict()}</p>"


def standings_of(rows: Sequence[Row]) -> tuple[Standing, ...]:
    """Best first. The matches of a round share their cards, so a round counts as one draw."""
    wins, scores = _by_round(rows, "won"), _by_round(rows, "score")
    peers = [*filter(None, scores.values())]
    standings = [
        Standing(
            bot,
            played=sum(row["bot"] == bot for row in rows),
            wins=sum(row["won"] for row in rows if row["bot"] == bot),
            forfeits=sum(row["forfeited"] for row in rows if row["bot"] == bot),
            win_rate=attrs.evolve(wins[bot], is_share=True).mean,
            mean_score=attrs.evolve(scores[bot], peers=peers).mean if scores[bot] else None,
        )
        for bot in wins
    ]
    return tuple(sorted(standings, key=_merit, reverse=True))


def _by_round(rows: Sequence[Row], key: Literal["won", "score"]) -> dict[str, Sample]:
    rounds = range(rows[-1]["round"] + 1)
    found: dict[str, list[list[int]]] = defaultdict(lambda: [[] for _ in rounds])
    for row in rows:
        found[row["bot"]][row["round"]] += [] if (value := row[key]) is None else [value]
    return {bot: Sample(values) for bot, values in found.items()}


def _merit(standing: Standing) -> tuple[float, float]:
    score = standing.mean_score.value if standing.mean_score else -inf
    return standing.wins / standing.played, score
