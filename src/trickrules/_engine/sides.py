"""What every bot and the analysis play for: a side's margin over the others."""

from __future__ import annotations

from collections.abc import Sequence
from operator import sub
from typing import Any, NamedTuple

from trickrules.rules import sides_of
from trickrules.tricks import Finished
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.sides import true_sides
from trickrules.tricks.states import State


class Side(NamedTuple):
    """A `seat`, the `seats` that play with it, itself included, and their `opponents`."""

    seat: int
    seats: tuple[int, ...]
    opponents: tuple[int, ...]

    @staticmethod
    def among(sides: Sequence[tuple[int, ...]], seat: int) -> Side:
        """The one of some sides that a seat is on."""
        own = next(side for side in sides if seat in side)
        return Side(seat, own, tuple([each for side in sides if side != own for each in side]))

    @staticmethod
    def of(rules: AnyRuleBook, state: State[Any], seat: int) -> Side:
        """A seat's side in a state's deal, going by the cards as they lie in that state."""
        return Side.among(true_sides(rules, state), seat)

    def margin(self, points: Sequence[int]) -> float:
        """How far the seat's points are above the mean of its opponents'. With none, its points."""
        theirs, count = sum([points[seat] for seat in self.opponents]), len(self.opponents) or 1
        return (points[self.seat] * count - theirs) / count


def is_past(start: State[Any], state: State[Any]) -> bool:
    """Whether the deal of `start` is over in a later state."""
    return isinstance(state, Finished) or state.deal.number != start.deal.number


def points_since(rules: AnyRuleBook, start: State[Any], state: State[Any]) -> tuple[int, ...]:
    """What each seat has scored between two states."""
    return tuple(map(sub, rules.scores(state), rules.scores(start)))


def side_at_the_end(rules: AnyRuleBook, start: State[Any], end: State[Any], seat: int) -> Side:
    """The side that a seat was on in the deal of `start`, which is over in `end`."""
    result = end.deal.last_result if rules.ends_deal(start, end) else None
    return Side.among(result.sides if result and result.sides else sides_of(rules), seat)


def margin_since(rules: AnyRuleBook, start: State[Any], end: State[Any], seat: int) -> float:
    """A seat's margin in the deal of `start`, which is over in `end`."""
    return side_at_the_end(rules, start, end, seat).margin(points_since(rules, start, end))
