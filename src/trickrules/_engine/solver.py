"""Exact play with every card seen: one side against all the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from functools import cache, partial, reduce
from math import inf, nextafter
from operator import or_
from random import Random
from typing import Any, TypeAlias

import attrs

from trickrules._engine.payoff import Basis, Payoff, is_only_card_play
from trickrules._engine.playout import Models
from trickrules._engine.position import Position, Tables, numbers_in
from trickrules._engine.sides import Match, Scored, Side, is_past
from trickrules._support.tuples import replacing
from trickrules.core.game import Game, origin_of
from trickrules.tricks import Play, Playing
from trickrules.tricks.states import State

Counts: TypeAlias = tuple[int, ...]

PROBES = 50
MOST_LINES = 10**100  # Enough to be hopeless, and still a float.
# Of N lines, alpha-beta searches about N to this power. In Schnapsen it is seldom fewer.
PRUNING = 0.75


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


class DealSolver:
    """Alpha-beta through the plain rules, until only cards are left and a `Solver` can go on.

    It plays for the seat to act. Where the auction makes the sides, the seat has no partner
    until that is over.
    """

    def __init__(self, game: Game[Any], limit: float, match: Match | None = None) -> None:
        self.rules, self.start, self.seat = game.rules, game.state, game.turn or 0
        self.effort, self._decks, self._match = Effort(limit), origin_of(game).decks, match
        self._models = Models(self.rules, Basis.HIDDEN_CARDS)
        self._solver_for = cache(partial(Solver, effort=self.effort))
        self._payoffs: dict[object, Payoff | None] = {}
        self._refutations = Counter[object]()  # An action that has settled much is tried first.

    def value(self, action: Any) -> float:
        """The side's margin under best play, after an action at the start."""
        after = self._advance(self.start, action)
        return self._models.on_a_true_basis(lambda: self._best(after, -inf, inf)[0])

    def outcome(self, action: Any) -> Scored:
        """How one line of best play comes out. The plain rules score it."""

        def end() -> State[Any]:
            state = self._best(self._advance(self.start, action), -inf, inf)[1]
            handed = not is_past(self.start, state) and self._for_the_solver(state)
            return reduce(self._advance, Solver.best_line(*handed) if handed else (), state)

        return Scored.between(self.rules, self.start, self._models.on_a_true_basis(end), self.seat)

    def forecast(self) -> float:
        """About how many positions it would go through by the plain rules.

        Along a random line, the product of the numbers of choices estimates how many lines there
        are. Only lines that draw from the stock count. Without draws, it may prune far more.
        """
        rng, start, total = Random(0), self.start, 0
        for _ in range(PROBES):
            state, lines, has_drawn = start, 1, False
            while lines < MOST_LINES and not is_past(start, state):
                if is_only_card_play(self.rules, state, Basis.HIDDEN_CARDS):
                    break
                has_drawn = has_drawn or len(state.deal.stock) < len(start.deal.stock)
                actions = self.rules.legal_actions(state)
                state, lines = self._advance(state, rng.choice(actions)), lines * len(actions)
            total += lines * has_drawn
        return float((total / PROBES) ** PRUNING)

    def _advance(self, state: State[Any], action: Any) -> Any:
        return self.rules.advance(state, action, self._decks)

    def _best(self, state: State[Any], alpha: float, beta: float) -> tuple[float, State[Any]]:
        """The margin, exact if it is between `alpha` and `beta`, and where the line to it stops."""
        self.effort.spend()
        if is_past(self.start, state):
            scored = Scored.between(self.rules, self.start, state, self.seat)
            return scored.margin(self._match), state
        if handed := self._for_the_solver(state):
            return Solver.value(*handed, alpha, beta), state
        is_ours = self.rules.turn(state) in Side.of(self.rules, state, self.seat).seats
        best, actions = ((-inf if is_ours else inf), state), self.rules.legal_actions(state)
        for action in sorted(actions, key=self._refutations.__getitem__, reverse=True):
            value, end = self._best(self._advance(state, action), alpha, beta)
            if value > best[0] if is_ours else value < best[0]:
                best = value, end
                alpha, beta = (max(alpha, value), beta) if is_ours else (alpha, min(beta, value))
                if alpha >= beta:
                    self._refutations[action] += 1
                    break
        return best

    def _for_the_solver(self, state: State[Any]) -> tuple[Solver, Position, Payoff] | None:
        """`None` unless only cards are left to play."""
        if not isinstance(state, Playing):
            return None
        play, models = state.play, self._models
        key = models.basis, state.deal, play.terms, *[play.hands[n] for n in play.terms.sitting_out]
        if key not in self._payoffs:
            is_quick = is_only_card_play(self.rules, state, Basis.HIDDEN_CARDS)
            self._payoffs[key] = models.payoff(state) if is_quick else None
        if not (payoff := self._payoffs[key]):
            return None
        if payoff.basis >= Basis.HOLDERS:  # It serves only the state that it was made for.
            payoff = models.payoff(state)
        side = Side.of(self.rules, state, self.seat).playing_for(self._match, state.deal.contract)
        return self._solver_for(side), models.position(state), payoff


@attrs.frozen(eq=False)
class Need:
    """Something like "two of the next five tricks", as what is needed after each seat takes one.

    Equal needs are one object, however the earlier tricks fell and whatever the contract. So
    what search learns about one serves them all.
    """

    after: tuple[Need, ...] = ()


MET, MISSED = Need(), Need()


class Solver:
    """Searches a `Position` for one side. What it learns serves later ones, under any contract."""

    def __init__(self, side: Side, effort: Effort) -> None:
        self.side, self.effort = side, effort
        self._margins, self._need = cache(self._margins_left), cache(self._work_out_need)
        self._need_of = cache(Need)
        self._bounds: dict[Hashable, tuple[float, float]] = {}  # The transposition table.
        self._shape, self._shape_numbers = cache(self._work_out_shape), dict[Hashable, int]()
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

    def best_line(self, position: Position, payoff: Payoff) -> list[Play]:
        """The cards of one line of best play, to the end."""
        value = self.value(position, payoff)
        while position.tricks_left():
            is_ours = position.turn in self.side.seats
            goal = value if is_ours else nextafter(value, inf)
            choices = map(position.after, self._choices(position, payoff))
            position = next(n for n in choices if (self._bound(n, payoff, goal) >= goal) == is_ours)
        return [*map(Play, position.tables.cards_of(position.line))]

    def _bound(self, position: Position, payoff: Payoff, goal: float) -> float:
        """A margin of `goal` or more that the side is sure of, or one below that it cannot pass."""
        # Only counts of tricks can fall in few enough ways to list.
        if position.tables.has_points or position.terms.gather or payoff.basis >= Basis.LAST_TRICK:
            return self._search(position, payoff, goal)
        facts = payoff, position.rounds[0], tuple(position.won), position.tricks_left()
        if self._search(position, self._need(*facts, goal), 1):
            return min(margin for margin in self._margins(*facts) if margin >= goal)
        return max(margin for margin in self._margins(*facts) if margin < goal)

    def _margins_left(self, payoff: Payoff, seats: Counts, won: Counts, left: int) -> set[float]:
        """All that a deal can still end in, with so many tricks `left` for these `seats`."""
        self.effort.spend()
        if not left:
            return {self.side.margin(payoff.of(won, (0,) * len(won), 0, ()))}
        later = [replacing(won, seat, won[seat] + 1) for seat in seats]
        return set().union(*[self._margins(payoff, seats, each, left - 1) for each in later])

    def _work_out_need(
        self, payoff: Payoff, seats: Counts, won: Counts, left: int, goal: float
    ) -> Need:
        """What it takes from here to end with a margin of `goal` or more."""
        self.effort.spend()
        margins = self._margins(payoff, seats, won, left)
        if not min(margins) < goal <= max(margins):
            return MET if goal <= min(margins) else MISSED
        after = [MISSED] * len(won)
        for seat in seats:
            later = replacing(won, seat, won[seat] + 1)
            after[seat] = self._need(payoff, seats, later, left - 1, goal)
        return self._need_of(tuple(after))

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
            elif not position.hands[position.turn]:
                ending = position.won, position.points, position.turn, position.line
                return self.side.margin(aim.of(*ending))
            elif aim.basis is Basis.WHOLE_PLAY:
                key = aim, position.line
            else:
                key = aim, self._key(position), *position.won, *position.points
            low, high = self._bounds.get(key, (low, high))
            if not low < goal <= high:
                return low if low >= goal else high

        is_ours = position.turn in self.side.seats
        best = -inf if is_ours else inf
        for card in self._choices(position, aim):
            after = position.after(card)
            later = aim.after[after.turn] if isinstance(aim, Need) and not after.trick else aim
            value = self._search(after, later, goal)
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
        others = reduce(or_, position.hands[:seat] + position.hands[seat + 1 :], position.table)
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
        if not position.is_regular(sum(hands)):
            return position.demands, position.turn, tuple(hands)
        shapes = [self._shape(tables, *[hand & suit for hand in hands]) for suit in tables.suits]
        return position.demands, position.turn, *shapes

    def _work_out_shape(self, tables: Tables, *holdings: int) -> int:
        """A number for who holds the cards of a suit, and of what kinds, from the lowest up."""
        cards = sorted((n, seat) for seat, held in enumerate(holdings) for n in numbers_in(held))
        shape = tuple([(seat, tables.kind[number]) for number, seat in cards])
        return self._shape_numbers.setdefault(shape, len(self._shape_numbers))
