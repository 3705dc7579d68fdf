"""What every bot and the analysis play for: a side's margin over the others."""

from __future__ import annotations

from collections.abc import Sequence
from operator import sub
from typing import Any, NamedTuple

from trickrules._engine.match import Match
from trickrules.core.rules import sides_of
from trickrules.tricks import DealResult, Finished
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.sides import true_sides
from trickrules.tricks.states import State


class Side(NamedTuple):
    """A `seat`, the `seats` that play with it, itself included, and their `opponents`.

    With a `match`, a margin is what the points do for winning that, under the deal's `contract`.
    """

    seat: int
    seats: tuple[int, ...]
    opponents: tuple[int, ...]
    match: Match | None = None
    contract: Any = None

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
        margin = (points[self.seat] * count - theirs) / count
        return self.match.worth(self.contract, tuple(points), margin) if self.match else margin

    def playing_for(self, match: Match | None, contract: Any) -> Side:
        return Side(self.seat, self.seats, self.opponents, match, contract) if match else self


def is_past(start: State[Any], state: State[Any]) -> bool:
    """Whether the deal of `start` is over in a later state."""
    return isinstance(state, Finished) or state.deal.number != start.deal.number


def points_since(rules: AnyRuleBook, start: State[Any], state: State[Any]) -> tuple[int, ...]:
    """What each seat has scored between two states."""
    return tuple(map(sub, rules.scores(state), rules.scores(start)))


def result_since(rules: AnyRuleBook, start: State[Any], end: State[Any]) -> DealResult[Any] | None:
    """How the deal of `start` came out, which is over in `end`. `None` if it was thrown in."""
    return end.deal.last_result if rules.ends_deal(start, end) else None


def side_in(rules: AnyRuleBook, result: DealResult[Any] | None, seat: int) -> Side:
    """The side that a seat was on in a deal that is over."""
    return Side.among(result.sides if result and result.sides else sides_of(rules), seat)


def margin_since(
    rules: AnyRuleBook, start: State[Any], end: State[Any], seat: int, match: Match | None = None
) -> float:
    """A seat's margin in the deal of `start`, which is over in `end`."""
    result = result_since(rules, start, end)
    side = side_in(rules, result, seat).playing_for(match, result and result.contract)
    return side.margin(points_since(rules, start, end))
