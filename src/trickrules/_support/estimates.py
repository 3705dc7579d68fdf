"""Means and rates, with their 95% intervals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from math import inf, sqrt

import attrs

Z = 1.959964  # The normal quantile of a two-sided 95% interval.
FEWEST = 8  # Fewer draws than this show too little of how scores are spread to bound their mean.


@attrs.frozen
class Estimate:
    """A measured value, with its 95% confidence interval from `low` to `high`.

    Where there was too little to tell, the interval is from minus infinity to infinity.
    """

    value: float
    low: float
    high: float


@attrs.frozen
class Draws:
    """What an interval needs to know of some independent draws, in a fixed amount of memory."""

    count: int = 0
    total: float = 0
    squares: float = 0  # Of their distances from their mean, by Welford's method.
    lowest: float = inf
    highest: float = -inf

    @staticmethod
    def of(draws: Iterable[float]) -> Draws:
        return reduce(Draws.plus, draws, Draws())

    def plus(self, draw: float) -> Draws:
        count = self.count + 1
        squares = self.squares + (draw - self.value) ** 2 * self.count / count
        return Draws(
            count, self.total + draw, squares, min(self.lowest, draw), max(self.highest, draw)
        )

    @property
    def value(self) -> float:
        return self.total / max(1, self.count)

    @property
    def variance_of_mean(self) -> float:
        return self.squares / (self.count * (self.count - 1))

    def mean(self, peers: Iterable[Draws] = ()) -> Estimate:
        """Student's interval, widened so that it holds for skewed draws.

        A rare large score may have come up less often than its due. So each end is found as if
        there were one more draw, as far out as any here or among `peers`, such as the other seats.
        """
        if self.count < FEWEST:
            return Estimate(self.value, -inf, inf)
        seen = [each for each in (self, *peers) if each.count]
        reach = max(max(each.highest - each.value, each.value - each.lowest) for each in seen)
        stretched = self.plus(self.value + reach)
        margin = reach / stretched.count + stretched.margin()
        return Estimate(self.value, self.value - margin, self.value + margin)

    def margin(self) -> float:
        """Half the width of Student's interval."""
        return students_t(self.count - 1) * sqrt(self.variance_of_mean)

    def rate(self, group_size: float = 1) -> Estimate:
        """Wilson's interval, where each draw is the share of a group of trials that came out so.

        The trials of a group may depend on each other. So a group counts as anything from one
        trial to all of them, by how much the groups vary, and as one if they are too few to say.
        """
        rate, trials = min(1.0, max(0.0, self.value)), float(self.count)
        if self.count >= FEWEST:
            worth = rate * (1 - rate) / max(self.variance_of_mean, 1e-18)
            doubt = (students_t(self.count - 1) / Z) ** 2  # That variance is only an estimate.
            trials = max(trials, min(trials * group_size, worth) / doubt)
        centre = (rate + Z**2 / (2 * trials)) / (1 + Z**2 / trials)
        margin = Z * sqrt(rate * (1 - rate) / trials + Z**2 / (4 * trials**2)) / (1 + Z**2 / trials)
        low, high = max(0, centre - margin), min(1, centre + margin)
        return Estimate(rate, min(rate, low), max(rate, high))


def estimate(draws: Sequence[float]) -> Estimate:
    """The mean of many draws, with Student's interval."""
    seen = Draws.of(draws)
    return Estimate(seen.value, seen.value - seen.margin(), seen.value + seen.margin())


def students_t(freedom: int) -> float:
    """The quantile of a two-sided 95% interval, by Cornish and Fisher's series. Good from 6 up."""
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term * (1 / freedom) ** power for power, term in enumerate(terms))
