"""The statistics of a study. Each deal, or each match, counts as one independent draw."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from math import fsum, inf, sqrt
from statistics import NormalDist, fmean

import attrs

from trickrules._support.estimates import Estimate, Z, around, estimate, wilson


@attrs.frozen
class Sample:
    """Measurements, each under a key that says which deal or match it is from.

    Attributes:
        is_share: Whether each is from 0 to 1, so that their mean is read as a percentage.
        is_count: Whether none can be below 0, so that their mean cannot be either.
    """

    values: Mapping[Hashable, float]
    is_share: bool = False
    is_count: bool = False

    def __len__(self) -> int:
        return len(self.values)

    @property
    def mean(self) -> Estimate:
        """A share has Wilson's interval, which stays honest when every draw came out alike."""
        values = [*self.values.values()]
        plain = estimate(values)
        if self.is_count:
            return attrs.evolve(plain, low=max(0.0, plain.low))
        if not self.is_share:
            return plain
        # Draws between 0 and 1 vary less than wins and losses do, so each is worth several.
        rate, margin = plain.value, plain.high - plain.value
        worth = rate * (1 - rate) * (Z / margin) ** 2 if margin > 1e-9 else 0
        return wilson(rate, max(len(values), worth))

    def less(self, other: Sample) -> Estimate:
        """This mean less another. The luck of a deal that is in both cancels out."""
        ours, theirs = self._pulls(), other._pulls()
        pulls = [ours.get(key, 0) - theirs.get(key, 0) for key in ours | theirs]
        draws = min(len(self), len(other))
        variance = fsum(pull**2 for pull in pulls) * draws / (draws - 1) if draws > 1 else inf
        gap = fmean(self.values.values()) - fmean(other.values.values())
        return around(gap, sqrt(variance), draws)

    def _pulls(self) -> dict[Hashable, float]:
        """How far each draw moves the mean."""
        mean = fmean(self.values.values())
        return {key: (value - mean) / len(self) for key, value in self.values.items()}


def is_measurable(gap: Estimate, among: int = 1) -> bool:
    """Whether it is too far from 0 to be chance, given that it is one look `among` several.

    One look in twenty would mislead, so the interval is widened for their number (Bonferroni).
    """
    wider = NormalDist().inv_cdf(1 - 0.025 / among) / Z
    return abs(gap.value) > (gap.high - gap.value) * wider + 1e-9
