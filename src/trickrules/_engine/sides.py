"""What every bot and the analysis play for: a side's margin, and through it the match."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from math import exp, log
from operator import add, sub
from typing import Any, NamedTuple

from trickrules.core.rules import sides_of
from trickrules.tricks import Contract, Deal, DealResult, DeclaredDeal, Finished, Score
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.showing import true_sides
from trickrules.tricks.states import State

FARTHEST_TARGET = 2**20
NEARLY = 0.99  # While a match goes on, no lead is worth more than this share of winning it.
RIVALRY = 4  # An opponent ahead of another by `1 / RIVALRY` of the prize counts e times more.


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


class Scored(NamedTuple):
    """How a deal came out for one `side`. One that was thrown in has no tricks and no contract."""

    side: Side
    contract: Any
    won: Sequence[int]
    points: Sequence[int]

    @staticmethod
    def between(rules: AnyRuleBook, start: State[Any], end: State[Any], seat: int) -> Scored:
        """The deal of `start`, which is over in `end`."""
        points = tuple(map(sub, rules.scores(end), rules.scores(start)))
        if not (rules.ends_deal(start, end) and (result := end.deal.last_result)):
            return Scored(Side.among(sides_of(rules), seat), None, (0,) * len(points), points)
        side = Side.among(result.sides or sides_of(rules), seat)
        return Scored(side, result.contract, result.tricks_won, points)

    def margin(self, match: Match | None = None) -> float:
        return self.side.playing_for(match, self.contract).margin(self.points)

    @property
    def is_made(self) -> bool | None:
        """Whether the side made its contract, or `None` if it had none."""
        if declarer_of(self.contract) not in self.side.seats:
            return None
        taken, scores = sum(self.won[seat] for seat in self.side.seats), map(Score, self.points)
        return DealResult(self.contract, taken, (*self.won,), (*scores,), (), None).is_made


class Match:
    """A seat's standing is its lead while the match goes on, and then the `prize`, won or lost.

    In a race to a target, the prize is the widest lead that the race allows. So points past the
    target are worth nothing, and a seat that is far behind has little left to lose.

    Attributes:
        worth: By how much a deal's contract, points and margin raise the seat's standing.
        endings: Each worth so far of a result that ends the match, and whether it loses that.
    """

    def __init__(self, rules: AnyRuleBook, deal: Deal, seat: int) -> None:
        self.rules, self.seat, self.side, self.scores = rules, seat, rules.side(seat), deal.scores
        self.deal = deal if isinstance(deal, DeclaredDeal) else deal.declared((), None)
        self.opponents = [each for each in range(rules.players) if each not in self.side]
        top, bottom = self._target(1), self._target(-1)
        self.is_a_race = bool(top or bottom)
        widest = top + max(bottom, -min(self.scores))
        self.prize = widest if self.is_a_race else 2 * max(1, *map(abs, self.scores))
        self.lead, self.endings = self._lead(self.scores), dict[float, bool]()
        self.worth = cache(self._worth)

    @staticmethod
    def of(rules: AnyRuleBook, deal: Deal, seat: int) -> Match | None:
        """`None` if there is nobody to beat, or only one deal, which is played for its points."""
        if len(rules.side(seat)) == rules.players:
            return None
        match = Match(rules, deal, seat)
        is_first = not (deal.deals_scored or any(deal.scores))
        return None if is_first and match._winners(match.deal.contract, deal.scores) else match

    def is_mostly_lost(self, worths: Sequence[float]) -> bool:
        """Whether more than half of some results lose the match."""
        return 2 * sum([self.endings.get(worth, False) for worth in worths]) > len(worths)

    def _worth(self, contract: Any, points: tuple[int, ...], margin: float) -> float:
        if not (winners := self._winners(contract, points)):
            totals = [*map(add, self.scores, points)]
            return self._lead(totals) - self.lead if self.is_a_race else margin
        if self.seat in winners:
            worth = self.prize * (2 * len(self.side) / len(winners) - 1) - self.lead
        else:  # With nothing else to play for, it minds its margin.
            worth = margin / 1000 - self.prize - self.lead
        self.endings[worth] = self.seat not in winners
        return worth

    def _lead(self, totals: Sequence[int]) -> float:
        """How far the seat is ahead of a soft maximum of its opponents' totals."""
        best, scale = max([totals[seat] for seat in self.opponents]), self.prize / RIVALRY
        weights = [exp((totals[seat] - best) / scale) for seat in self.opponents]
        lead = totals[self.seat] - best - scale * log(sum(weights) / len(weights))
        return max(-NEARLY * self.prize, min(NEARLY * self.prize, lead))

    def _target(self, sign: int) -> int:
        """How far above or below 0 a total ends the match. It is 0 if the totals do not matter."""

        def is_reached(total: int) -> bool:
            totals = [sign * total * (seat in self.side) for seat in range(len(self.scores))]
            points = [new - old for new, old in zip(totals, self.scores, strict=True)]
            return bool(self._winners(self.deal.contract, points))

        if not is_reached(FARTHEST_TARGET):
            return 0
        return bisect_left(range(FARTHEST_TARGET), True, key=is_reached)

    def _winners(self, contract: Any, points: Sequence[int]) -> tuple[int, ...]:
        """Only the points are known, so a declarer who gains any is taken to have just made it."""
        is_made = isinstance(contract, Contract) and points[contract.declarer] > 0
        taken, deal = contract.tricks if is_made else 0, self.deal
        result = DealResult(contract, taken, (0,) * len(points), (*map(Score, points),), (), None)
        deal = (deal if contract is deal.contract else deal.declared((), contract)).scored(result)
        try:
            return deal.leaders if self.rules.is_won(deal) else ()
        except Exception:  # It goes by a contract that is not settled yet.
            return ()
