"""Exact play from a quick position, with every card seen: one side against all the others."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf, nextafter
from typing import Any

from trickrules._search.layout import Layout
from trickrules._search.payoff import Lead, Payoff
from trickrules._search.position import Position
from trickrules._search.stakes import MET, MISSED, Need, Stakes


class TooLongError(Exception):
    """A search went past its limit."""


class Effort:
    """A count of the positions searched. The tables hold no more entries than that."""

    def __init__(self, limit: float) -> None:
        self.limit, self.spent = limit, 0

    def spend(self) -> None:
        self.spent += 1
        if self.spent > self.limit:
            raise TooLongError


class Solver:
    """Searches for one side. What it learns serves every later position, under any contract."""

    def __init__(self, lead: Lead, effort: Effort) -> None:
        self.lead, self.effort = lead, effort
        self._stakes: dict[Payoff, Stakes] = {}
        self._needs: dict[Hashable, Need] = {}
        self._bounds: dict[Hashable, tuple[float, float]] = {}
        self._shapes: dict[Hashable, int] = {}
        self._shape_numbers: dict[Hashable, int] = {}
        self._guess = 0.0

    def value(
        self, position: Position, payoff: Payoff, alpha: float = -inf, beta: float = inf
    ) -> float:
        """The side's lead under best play or, if that is outside `alpha` to `beta`, a bound on it.

        It asks "at least this?" again and again, which is quicker than asking "how much?" once.
        """
        low, high, value = -inf, inf, self._guess
        while low < high and low < beta and high > alpha:
            goal = min(max(value, nextafter(max(low, alpha), inf)), high, beta)
            value = self._bound(position, payoff, goal)
            low, high = (value, high) if value >= goal else (low, value)
        self._guess = high if high <= alpha else low
        return self._guess

    def finish(self, position: Position, payoff: Payoff) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Play one line of best play to the end, and give each seat's points and tricks."""
        value = self.value(position, payoff)
        while position.tricks_left():
            is_ours = position.turn in self.lead.side
            goal = value if is_ours else nextafter(value, inf)
            for card in self._choices(position):
                position.play(card)
                if (self._bound(position, payoff, goal) >= goal) == is_ours:
                    break
                position.undo()
        return payoff(position.won, position.points), tuple(position.won)

    def _bound(self, position: Position, payoff: Payoff, goal: float) -> float:
        """A lead of `goal` or more that the side is sure of, or one below that it cannot pass."""
        if position.layout.has_points:  # Card points can fall in too many ways to list.
            return self._search(position, payoff, goal)
        if payoff not in self._stakes:
            self._stakes[payoff] = Stakes(
                lambda won: self.lead(payoff(won, (0,) * len(won))),
                position.rounds[0],
                self._needs,
                self.effort.spend,
            )
        stakes, won, left = self._stakes[payoff], tuple(position.won), position.tricks_left()
        if self._search(position, stakes.need(won, left, goal), 1):
            return min(lead for lead in stakes.leads(won, left) if lead >= goal)
        return max(lead for lead in stakes.leads(won, left) if lead < goal)

    def _search(self, position: Position, aim: Need | Payoff, goal: float) -> float:
        """Alpha-beta with no room between the two. A `Need` is worth 1 if it is met, or else 0."""
        if aim is MET or aim is MISSED:
            return aim is MET
        self.effort.spend()
        key, low, high, is_need = None, -inf, inf, isinstance(aim, Need)
        if not position.trick:
            if isinstance(aim, Payoff) and not position.hands[position.turn]:
                return self.lead(aim(position.won, position.points))
            key = (aim, self._key(position), *(() if is_need else position.won + position.points))
            low, high = self._bounds.get(key, (low, high))
            if not low < goal <= high:
                return low if low >= goal else high

        is_ours = position.turn in self.lead.side
        best = -inf if is_ours else inf
        for card in self._choices(position):
            position.play(card)
            after = (
                aim.after[position.turn] if isinstance(aim, Need) and not position.trick else aim
            )
            value = self._search(position, after, goal)
            position.undo()
            if value > best if is_ours else value < best:
                best = value
                if (value >= goal) == is_ours:
                    break
        if key:
            self._bounds[key] = (best, high) if best >= goal else (low, best)
        return best

    def _choices(self, position: Position) -> list[int]:
        """The cards worth trying, with the likeliest first."""
        legal, layout, seat = position.legal(), position.layout, position.turn
        if not legal & (legal - 1):
            return [legal.bit_length()]
        others = position.table
        for each, hand in enumerate(position.hands):
            others |= hand if each != seat else 0
        cards = sorted(set(position.distinct(legal, others).values()))
        if not position.trick:
            return sorted(cards, key=lambda card: bool(layout.above[card] & others))
        if (seat in self.lead.side) == (position.winning in self.lead.side):
            return cards
        winners = layout.beaten_by[position.best]
        return sorted(cards, key=lambda card: not winners & layout.bits[card])

    def _key(self, position: Position) -> Hashable:
        """What decides the rest of the play. Where only the cards' order counts, just that."""
        layout, hands = position.layout, position.hands
        if not layout.is_regular or sum(hands) & layout.wild:
            return position.ruling, position.turn, tuple(hands)
        shapes = []
        for suit in layout.suits:
            holdings = (layout, *[hand & suit for hand in hands])
            shapes.append(self._shapes.get(holdings) or self._shape(layout, holdings))
        return position.ruling, position.turn, *shapes

    def _shape(self, layout: Layout, holdings: tuple[Any, ...]) -> int:
        """A number for who holds the cards of a suit, and of what kinds, from the lowest up."""
        shape = tuple(
            (seat, kind)
            for bit, kind in zip(layout.bits, layout.kind, strict=True)
            for seat, holding in enumerate(holdings[1:])
            if holding & bit
        )
        number = self._shape_numbers.setdefault(shape, len(self._shape_numbers) + 1)
        return self._shapes.setdefault(holdings, number)
