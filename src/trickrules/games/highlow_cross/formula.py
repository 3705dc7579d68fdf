"""Just enough algebra to write the joker table as the rules print it, and to show each sum."""

from __future__ import annotations

from collections.abc import Mapping

import attrs


@attrs.frozen
class Formula:
    """A multiplier times a sum of named terms, such as `-10 * (C + O)`."""

    terms: tuple[str, ...]
    times: int = 1

    def __add__(self, other: Formula) -> Formula:
        # Ruling: formulas run left to right, so a multiplier applies to the whole sum.
        return Formula(self.terms + other.terms)

    def __rmul__(self, times: int) -> Formula:
        return Formula(self.terms, self.times * times)

    def __neg__(self) -> Formula:
        return -1 * self

    def __pos__(self) -> Formula:
        return self

    def points(self, values: Mapping[str, int]) -> int:
        """Its value."""
        return self.times * sum([values[term] for term in self.terms])

    def working(self, values: Mapping[str, int]) -> str:
        """The formula with its numbers filled in, such as `4 × (2 + 30)`."""
        total = " + ".join([str(values[term]) for term in self.terms])
        if len(self.terms) > 1:
            total = f"({total})"
        return {0: "0", 1: total, -1: f"-{total}"}.get(self.times, f"{self.times} × {total}")
