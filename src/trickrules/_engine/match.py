"""What the result of a deal does for a seat's hopes of winning the match."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from math import exp, log
from operator import add
from typing import Any

from trickrules.tricks import Contract, Deal, DealResult, DeclaredDeal, Score
from trickrules.tricks.rule_book import AnyRuleBook

FARTHEST_TARGET = 2**20
NEARLY = 0.99  # While a match goes on, no lead is worth more than this share of winning it.
RIVALRY = (
    4  # An opponent who is ahead of another by `1 / RIVALRY` of the prize counts e times more.
)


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
