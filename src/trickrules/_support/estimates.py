"""Means and rates, with their 95% intervals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf, sqrt
from statistics import fmean, stdev

import attrs

Z = 1.959964  # The normal quantile of a two-sided 95% interval.


@attrs.frozen
class Estimate:
    """A measured value, with its 95% confidence interval from `low` to `high`."""

    value: float
    low: float
    high: float


@attrs.frozen
class Sums:
    """A count of draws, their sum and their sum of squares: exact, so the order does not matter."""

    count: int = 0
    total: int | Fraction = 0
    squares: int | Fraction = 0

    @staticmethod
    def of(draws: Iterable[int | Fraction]) -> Sums:
        return sum((Sums(1, draw, draw * draw) for draw in draws), Sums())

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    def mean(self, group_size: int = 1) -> Estimate:
        """The mean for one match, where each draw adds up a group of them."""
        mean = float(self.total / (self.count * group_size))
        return around(mean, sqrt(self._variance_of_mean()) / group_size, self.count)

    def rate(self, group_size: int) -> Estimate:
        """Wilson's interval, where each draw counts the wins in a group of matches."""
        n: float = self.count * group_size
        rate = float(self.total / n)
        if group_size > 1:
            # Matches on the same cards may tell less than independent ones. They are never counted
            # as more, and with nothing to judge by, a group counts as one match.
            variance = self._variance_of_mean() / group_size**2
            worth = rate * (1 - rate) / variance if variance else n if 0 < rate < 1 else 0
            # A few groups give that variance only roughly, which Student's t allows for.
            doubt = (students_t(max(1, self.count - 1)) / Z) ** 2
            n = max(self.count, min(n, worth) / doubt)
        return wilson(rate, n)

    def _variance_of_mean(self) -> float:
        if self.count < 2:
            return inf
        spread = self.count * self.squares - self.total**2
        return float(spread / (self.count**2 * (self.count - 1)))


def wilson(rate: float, n: float) -> Estimate:
    """Wilson's interval for a rate over `n` draws."""
    centre = (rate + Z**2 / (2 * n)) / (1 + Z**2 / n)
    margin = Z * sqrt(rate * (1 - rate) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    low, high = max(0, centre - margin), min(1, centre + margin)
    return Estimate(rate, min(rate, low), max(rate, high))


def estimate(draws: Sequence[float]) -> Estimate:
    """Their mean, with its interval."""
    spread = stdev(draws) if len(draws) > 1 else inf
    return around(fmean(draws), spread / sqrt(len(draws)), len(draws))


def around(mean: float, standard_error: float, draws: int) -> Estimate:
    """Student's interval for the mean of some draws. One draw alone bounds nothing."""
    margin = students_t(draws - 1) * standard_error if draws > 1 else inf
    return Estimate(mean, mean - margin, mean + margin)


def students_t(freedom: int) -> float:
    """The quantile of a two-sided 95% interval, to four figures."""
    if freedom <= len(_FIRST_QUANTILES):
        return _FIRST_QUANTILES[freedom - 1]
    # The Cornish-Fisher series, which is too rough for the first few.
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term * (1 / freedom) ** power for power, term in enumerate(terms))


_FIRST_QUANTILES = (12.7062, 4.30265, 3.18245, 2.77645, 2.57058)
