"""What was measured, and whether it is more than chance.

The deals of a match depend on each other, so only a whole match counts as an independent draw.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, zip_longest
from math import fsum, hypot, isinf
from random import Random
from statistics import fmean

import attrs

from trickrules._support.estimates import Draws, Estimate

SHUFFLES = 1000
ROUNDING = 1e-9


@attrs.frozen
class Sample:
    """The measurements in each match. Its length is the number of matches that have any.

    Attributes:
        is_share: Whether each is from 0 to 1, so that their mean is read as a percentage.
        is_count: Whether none can be below 0, so that their mean cannot be either.
        peers: The same measurement at the other seats, which shows what luck can bring.
    """

    matches: Sequence[Sequence[float]]
    is_share: bool = False
    is_count: bool = False
    peers: Sequence[Sample] = ()

    def __len__(self) -> int:
        return sum(map(bool, self.matches))

    def __format__(self, unit: str) -> str:
        """Its mean in words, so `f"{sample:points}"` is `3.3 points (1.9 to 4.7)`."""
        return in_words(self.mean, self.is_share, unit)

    @cached_property
    def mean(self) -> Estimate:
        """The mean of all the measurements, so a long match weighs more than a short one."""
        if self.is_share:
            return self._draws.rate(sum(map(len, self.matches)) / len(self))
        mean = self._draws.mean(each._draws for each in self.peers)
        return attrs.evolve(mean, low=max(0.0, mean.low)) if self.is_count else mean

    @cached_property
    def _draws(self) -> Draws:
        """One for each match, long or short, by how the mean moves without it (the jackknife)."""
        parts = [(fsum(each), len(each)) for each in self.matches if each]
        total, count = map(fsum, zip(*parts, strict=True))
        means = [(total - points) / max(1, count - size) for points, size in parts]
        mean, middle = total / count, fmean(means)
        return Draws.of(mean + (len(parts) - 1) * (middle - each) for each in means)

    def less(self, other: Sample) -> Sample:
        """The difference in each match that both played, so that the luck of the cards cancels."""
        played = min(len(self.matches), len(other.matches))
        ours, theirs = self.matches[:played], other.matches[:played]
        if not (any(ours) and any(theirs)):
            return Sample([])
        centre = fmean(chain(*ours, *theirs))
        is_seen = [bool(a or b) for a, b in zip(ours, theirs, strict=True)]
        seen = sum(is_seen)
        pulls = zip(_pulls(ours, centre), _pulls(theirs, centre), is_seen, strict=True)
        gaps = [[(a - b) * seen] if counts else [] for a, b, counts in pulls]
        return Sample(gaps, peers=[*map(Sample.less, self.peers, other.peers)])


def _pulls(matches: Sequence[Sequence[float]], centre: float) -> list[float]:
    """How far each match moves the mean of all the measurements away from `centre`."""
    count = sum(map(len, matches))
    return [(fsum(each) - centre * len(each)) / count for each in matches]


def measurable(gaps: Sequence[Sample], *, are_seats: bool = False, tests: int = 1) -> list[bool]:
    """Which of these means are not 0. If all are, this errs at most once in 20 × `tests` times.

    It is a permutation test. If nothing were going on, each match could as well have come out
    with its signs turned or, if the samples `are_seats`, with its results moved round the table.
    A mean must be further from 0 than the furthest of them all is, in nearly every such shuffle.
    Its interval must also leave out 0, since one seat's luck may be wilder than another's.
    """
    is_clear = [bool(gap) and max(gap.mean.low, -gap.mean.high) > ROUNDING for gap in gaps]
    if not any(is_clear):
        return is_clear
    columns = [[*map(fsum, gap.matches)] for gap in gaps]
    if not are_seats:  # They may be in different units.
        scales = [hypot(*column) + ROUNDING for column in columns]
        columns = [[n / scale for n in each] for each, scale in zip(columns, scales, strict=True)]
    ways = [
        [row[n:] + row[:n] for n in range(len(row))] if are_seats else [row, [-n for n in row]]
        for row in zip_longest(*columns, fillvalue=0.0)
    ]
    rng = Random(0)
    shuffles = (zip(*map(rng.choice, ways), strict=True) for _ in range(SHUFFLES - 1))
    by_chance = sorted(max(abs(fsum(column)) for column in each) for each in shuffles)
    bar = by_chance[-(SHUFFLES // 20 // tests)] + ROUNDING
    return [clear and abs(fsum(each)) > bar for clear, each in zip(is_clear, columns, strict=True)]


def in_words(estimate: Estimate, is_share: bool = False, unit: str = "") -> str:
    """`3.3 points (1.9 to 4.7)`. A narrow interval gets another decimal place."""
    is_narrow = ROUNDING < estimate.high - estimate.low < 0.5
    spec = "z.0%" if is_share else "z,.2f" if is_narrow else "z,.1f"
    amount = f"{estimate.value:{spec}} {unit}".rstrip()
    if isinf(estimate.high):
        return f"{amount} (too few to tell)"
    if estimate.high - estimate.low < ROUNDING:
        return f"{amount} (every time)"
    return f"{amount} ({estimate.low:{spec}} to {estimate.high:{spec}})"
