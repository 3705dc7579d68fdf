"""What every bot and the analysis play for: a side's margin over the others."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import sub
from typing import Any, NamedTuple

from trickrules.core.rules import sides_of
from trickrules.tricks import Deal, DealResult, DeclaredDeal, Finished, Score
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.sides import true_sides
from trickrules.tricks.states import State


class Match:
    """What the results of one deal would do to the match."""

    def __init__(self, rules: AnyRuleBook, deal: Deal) -> None:
        self.rules, self.winners_after = rules, cache(self._winners_after)
        self.deal = deal if isinstance(deal, DeclaredDeal) else deal.declared((), None)
        self.prize = 2 * max(map(abs, deal.scores))  # More than a deal is likely to be worth.

    def worth(self, seat: int, points: tuple[int, ...], margin: float) -> float:
        """The margin, unless these points end the match. A loser still minds it a little."""
        if not (winners := self.winners_after(points)):
            return margin
        if seat not in winners:
            return margin / 1000 - self.prize
        return self.prize * (2 * len(self.rules.side(seat)) / len(winners) - 1)

    def _winners_after(self, points: tuple[int, ...]) -> tuple[int, ...]:
        scores = tuple(map(Score, points))
        deal = self.deal.scored(
            DealResult(self.deal.contract, 0, (0,) * len(points), scores, (), None)
        )
        try:
            return deal.leaders if self.rules.is_won(deal) else ()
        except Exception:  # It goes by a contract that is not settled yet.
            return ()


class Side(NamedTuple):
    """A `seat`, the `seats` that play with it, itself included, and their `opponents`.

    With a `match`, a result that ends it is worth only whether the seat wins.
    """

    seat: int
    seats: tuple[int, ...]
    opponents: tuple[int, ...]
    match: Match | None = None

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
        return self.match.worth(self.seat, tuple(points), margin) if self.match else margin

    def playing_for(self, match: Match | None) -> Side:
        return Side(self.seat, self.seats, self.opponents, match)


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


def margin_since(
    rules: AnyRuleBook, start: State[Any], end: State[Any], seat: int, match: Match | None = None
) -> float:
    """A seat's margin in the deal of `start`, which is over in `end`."""
    side = side_at_the_end(rules, start, end, seat).playing_for(match)
    return side.margin(points_since(rules, start, end))
