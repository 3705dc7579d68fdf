"""What every bot and the analysis play for: a side's margin over the others."""

from __future__ import annotations

from collections.abc import Sequence

from trickrules.rules import Rules, sides_of


class Side:
    """A `seat`, and the `seats` that play with it, itself included."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.seat = seat
        self.seats = next(side for side in sides_of(rules) if seat in side)
        self.opponents = [each for each in range(rules.players) if each not in self.seats]

    def margin(self, points: Sequence[int]) -> float:
        """How far the seat's points are above the mean of its opponents'. With none, its points."""
        theirs, count = sum([points[seat] for seat in self.opponents]), len(self.opponents) or 1
        return (points[self.seat] * count - theirs) / count
