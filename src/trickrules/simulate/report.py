"""Totals over many matches, and the estimates drawn from them."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, sqrt

import attrs

Z = 1.959964  # The normal quantile of a two-sided 95% interval.


@attrs.frozen
class Estimate:
    """A measured value, with its 95% confidence interval from `low` to `high`."""

    value: float
    low: float
    high: float


@attrs.frozen
class Report:
    """The outcome of a simulation. Each tuple has an entry for each bot, in the order given.

    Attributes:
        matches: How many were played.
        seed: The seed that repeats them.
        steps: How many actions they took in all.
        wins: How many matches each bot won. A shared win counts for every winner.
        win_rates: The same as a fraction, with Wilson's interval.
        mean_scores: Each bot's mean final score, with the normal interval.
    """

    matches: int
    seed: int
    steps: int
    wins: tuple[int, ...]
    win_rates: tuple[Estimate, ...]
    mean_scores: tuple[Estimate, ...]


@attrs.frozen
class Sums:
    """A count, a sum and a sum of squares. They are ints, so they add up alike in any order."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    def variance_of_mean(self) -> float:
        if self.count < 2:
            return inf
        return (self.count * self.squares - self.total**2) / (self.count**2 * (self.count - 1))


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
            tuple(wins.total for wins in self.wins),
            tuple(_rate(wins, group_size) for wins in self.wins),
            tuple(_mean(scores, group_size) for scores in self.scores),
        )


def _mean(sums: Sums, group_size: int) -> Estimate:
    mean = sums.total / (sums.count * group_size)
    margin = Z * sqrt(sums.variance_of_mean()) / group_size
    return Estimate(mean, mean - margin, mean + margin)


def _rate(sums: Sums, group_size: int) -> Estimate:
    n: float = sums.count * group_size
    rate = sums.total / n
    if group_size > 1:
        # Matches on the same cards may tell less than independent ones. They are never counted
        # as more, and with nothing to judge by, a group counts as one match.
        variance = sums.variance_of_mean() / group_size**2
        worth = rate * (1 - rate) / variance if variance else n if 0 < rate < 1 else 0
        n = min(n, max(sums.count, worth))
    centre = (rate + Z**2 / (2 * n)) / (1 + Z**2 / n)
    margin = Z * sqrt(rate * (1 - rate) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return Estimate(rate, min(rate, max(0, centre - margin)), max(rate, min(1, centre + margin)))
