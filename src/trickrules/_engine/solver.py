"""Exact play from a `Position`, with every card seen: one side against all the others."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf, nextafter
from typing import Any

from trickrules._engine.needs import MET, MISSED, Need, Needs
from trickrules._engine.payoff import Basis, Payoff
from trickrules._engine.position import Position
from trickrules._engine.sides import Side
from trickrules._engine.tables import Tables
from trickrules.core.cards import Cards


class TooLongError(Exception):
    """A search went past its limit."""


class Effort:
    """A count of the positions searched, which also bounds the transposition table."""

    def __init__(self, limit: float) -> None:
        self.limit, self.spent = limit, 0

    def spend(self) -> None:
        self.spent += 1
        if self.spent > self.limit:
            raise TooLongError


class Solver:
    """Searches for one side. What it learns serves every later position, under any contract."""

    def __init__(self, side: Side, effort: Effort) -> None:
        self.side, self.effort = side, effort
        self._needs: dict[Payoff, Needs] = {}
        self._shared_needs: dict[Hashable, Need] = {}
        self._bounds: dict[Hashable, tuple[float, float]] = {}  # The transposition table.
        self._shapes: dict[Hashable, int] = {}
        self._shape_numbers: dict[Hashable, int] = {}
        self._guess = 0.0

    def value(
        self, position: Position, payoff: Payoff, alpha: float = -inf, beta: float = inf
    ) -> float:
        """The margin under best play or, if that is outside `alpha` to `beta`, a bound on it.

        It asks "at least this?" again and again, which is quicker than asking "how much?" once.
        """
        low, high, value = -inf, inf, self._guess
        while low < high and low < beta and high > alpha:
            goal = min(max(value, nextafter(max(low, alpha), inf)), high, beta)
            value = self._bound(position, payoff, goal)
            low, high = (value, high) if value >= goal else (low, value)
        self._guess = high if high <= alpha else low
        return self._guess

    def best_line(self, position: Position, payoff: Payoff) -> Cards:
        """The cards of one line of best play, to the end."""
        value = self.value(position, payoff)
        while position.tricks_left():
            is_ours = position.turn in self.side.seats
            goal = value if is_ours else nextafter(value, inf)
            for card in self._choices(position, payoff):
                position.play(card)
                if (self._bound(position, payoff, goal) >= goal) == is_ours:
                    break
                position.undo()
        return position.tables.cards_of(position.line())

    def _bound(self, position: Position, payoff: Payoff, goal: float) -> float:
        """A margin of `goal` or more that the side is sure of, or one below that it cannot pass."""
        # Only counts of tricks can fall in few enough ways to list.
        if position.tables.has_points or position.terms.gather or payoff.basis >= Basis.LAST_TRICK:
            return self._search(position, payoff, goal)
        if payoff not in self._needs:
            self._needs[payoff] = Needs(
                lambda won: self.side.margin(payoff.of_counts(won, (0,) * len(won), 0)),
                position.rounds[0],
                self._shared_needs,
                self.effort.spend,
            )
        needs, won, left = self._needs[payoff], tuple(position.won), position.tricks_left()
        if self._search(position, needs.need(won, left, goal), 1):
            return min(margin for margin in needs.margins(won, left) if margin >= goal)
        return max(margin for margin in needs.margins(won, left) if margin < goal)

    def _search(self, position: Position, aim: Need | Payoff, goal: float) -> float:
        """Alpha-beta with no room between the two. A `Need` is worth 1 if it is met, or else 0."""
        if aim is MET or aim is MISSED:
            return aim is MET
        self.effort.spend()
        key: Hashable = None
        low, high = -inf, inf
        if not position.trick:
            if isinstance(aim, Need):
                key = aim, self._key(position)
            elif aim.basis is Basis.WHOLE_PLAY:
                key = aim, *position.line()
            elif position.hands[position.turn]:
                key = aim, self._key(position), *position.won, *position.points
            else:
                return self.side.margin(aim.of_counts(position.won, position.points, position.turn))
            low, high = self._bounds.get(key, (low, high))
            if not low < goal <= high:
                return low if low >= goal else high
            if isinstance(aim, Payoff) and not position.hands[position.turn]:
                value = self.side.margin(aim.of_line(position.line(), position.tables))
                self._bounds[key] = value, value
                return value

        is_ours = position.turn in self.side.seats
        best = -inf if is_ours else inf
        for card in self._choices(position, aim):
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

    def _choices(self, position: Position, aim: Need | Payoff) -> list[int]:
        """The cards worth trying, with the likeliest first."""
        legal, tables, seat = position.legal(), position.tables, position.turn
        if not legal & (legal - 1):
            return [legal.bit_length()]
        others = position.table
        for each, hand in enumerate(position.hands):
            others |= hand if each != seat else 0
        same = position.equivalents(legal, others)
        is_any_card_special = isinstance(aim, Payoff) and aim.basis is Basis.WHOLE_PLAY
        cards = sorted(same if is_any_card_special else set(same.values()))
        if not position.trick:
            return sorted(cards, key=lambda card: bool(tables.above[card] & others))
        if (seat in self.side.seats) == (position.winning in self.side.seats):
            return cards
        winners = tables.beaten_by[position.best]
        return sorted(cards, key=lambda card: not winners & tables.bits[card])

    def _key(self, position: Position) -> Hashable:
        """What decides the rest of the play. Where only the cards' order counts, just that."""
        tables, hands = position.tables, position.hands
        if not position.is_regular or sum(hands) & tables.wild:
            return position.demands, position.turn, tuple(hands)
        shapes = []
        for suit in tables.suits:
            holdings = (tables, *[hand & suit for hand in hands])
            shapes.append(self._shapes.get(holdings) or self._shape(tables, holdings))
        return position.demands, position.turn, *shapes

    def _shape(self, tables: Tables, holdings: tuple[Any, ...]) -> int:
        """A number for who holds the cards of a suit, and of what kinds, from the lowest up."""
        shape = tuple(
            (seat, kind)
            for bit, kind in zip(tables.bits, tables.kind, strict=True)
            for seat, holding in enumerate(holdings[1:])
            if holding & bit
        )
        number = self._shape_numbers.setdefault(shape, len(self._shape_numbers) + 1)
        return self._shapes.setdefault(holdings, number)
