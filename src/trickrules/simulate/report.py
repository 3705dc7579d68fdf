"""Totals over many matches, and the report drawn from them."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from trickrules._support.estimates import Estimate, Sums
from trickrules._support.grid import Grid


@attrs.frozen
class Report:
    """The outcome of a simulation. Each tuple has an entry for each bot, in the order given.

    Attributes:
        matches: How many were played.
        seed: The seed that repeats them.
        steps: How many actions they took in all.
        wins: How many matches each bot won. A shared win counts for every winner.
        win_rates: The same as a fraction, with Wilson's interval.
        mean_scores: Each bot's mean final score, with the interval of Student's t.
    """

    matches: int
    seed: int
    steps: int
    wins: tuple[int, ...]
    win_rates: tuple[Estimate, ...]
    mean_scores: tuple[Estimate, ...]

    def _repr_html_(self) -> str:
        results = zip(self.wins, self.win_rates, self.mean_scores, strict=True)
        rows = [(str(bot), *cells(self.matches, *each)) for bot, each in enumerate(results)]
        return Grid(HEADINGS, rows).html()


HEADINGS = ("Bot", "Wins", "Win rate (95%)", "Mean score (95%)")


def cells(matches: int, wins: int, rate: Estimate, score: Estimate | None) -> tuple[str, ...]:
    """How one bot did, to go under the `HEADINGS` that follow its name."""
    return (
        f"{wins:,} of {matches:,}",
        f"{rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})",
        f"{score.value:.1f} ({score.low:.1f} to {score.high:.1f})" if score else "none",
    )


@attrs.frozen
class Tally:
    """Sums by bot over groups of matches. A group shares its cards, so it counts as one draw."""

    steps: int
    wins: tuple[Sums, ...]
    scores: tuple[Sums, ...]

    @staticmethod
    def of_group(steps: int, wins: Sequence[int], scores: Sequence[int]) -> Tally:
        return Tally(
            steps, tuple(Sums(1, n, n * n) for n in wins), tuple(Sums(1, n, n * n) for n in scores)
        )

    def __add__(self, other: Tally) -> Tally:
        wins = tuple(map(Sums.__add__, self.wins, other.wins))
        scores = tuple(map(Sums.__add__, self.scores, other.scores))
        return Tally(self.steps + other.steps, wins, scores)

    def report(self, seed: int, group_size: int) -> Report:
        return Report(
            self.wins[0].count * group_size,
            seed,
            self.steps,
            tuple(int(wins.total) for wins in self.wins),
            tuple(wins.rate(group_size) for wins in self.wins),
            tuple(scores.mean(group_size) for scores in self.scores),
        )
