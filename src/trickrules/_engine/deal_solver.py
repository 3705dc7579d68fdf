"""Exact play from any state of a trick game, by the quickest way that the rules allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from math import inf
from typing import Any, TypeVar

from trickrules._engine.match import Match
from trickrules._engine.models import Models
from trickrules._engine.payoff import AnyTrickGame, Basis, BasisError, Payoff, is_only_card_play
from trickrules._engine.position import Position
from trickrules._engine.sides import Side, is_past, margin_since
from trickrules._engine.solver import Effort, Solver
from trickrules.core.shuffle import Decks
from trickrules.tricks import Play, Playing
from trickrules.tricks.states import State

T = TypeVar("T")


class DealSolver:
    """Alpha-beta through the plain rules, until only cards are left and a `Solver` can go on.

    It plays for one seat's margin. Where the auction makes the sides, the seat has no partner
    until that is over.
    """

    def __init__(
        self,
        rules: AnyTrickGame,
        start: State[Any],
        decks: Decks,
        seat: int,
        effort: Effort,
        match: Match | None = None,
    ) -> None:
        self.rules, self.start, self.seat, self.effort = rules, start, seat, effort
        self._decks, self._models, self._match = decks, Models(rules), match
        self._solver_for = cache(partial(Solver, effort=effort))
        self._payoffs: dict[object, Payoff | None] = {}
        self._refutations = Counter[object]()  # An action that has settled much is tried first.

    def value(self, action: Any) -> float:
        """The side's margin under best play, after an action at the start."""
        return self._best(self._advance(self.start, action), -inf, inf)[0]

    def outcome(self, action: Any) -> State[Any]:
        """The state once the deal is over, in one line of best play. The plain rules score it."""
        state = self._best(self._advance(self.start, action), -inf, inf)[1]
        if not is_past(self.start, state):
            for card in self._ask_the_solver(state, Solver.best_line) or ():
                state = self._advance(state, Play(card))
        return state

    def _advance(self, state: State[Any], action: Any) -> State[Any]:
        return self.rules.advance(state, action, self._decks)

    def _best(self, state: State[Any], alpha: float, beta: float) -> tuple[float, State[Any]]:
        """The margin, exact if it is between `alpha` and `beta`, and where the line to it stops."""
        self.effort.spend()
        if is_past(self.start, state):
            return margin_since(self.rules, self.start, state, self.seat, self._match), state
        value = self._ask_the_solver(state, partial(Solver.value, alpha=alpha, beta=beta))
        if value is not None:
            return value, state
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

    def _ask_the_solver(
        self, state: State[Any], ask: Callable[[Solver, Position, Payoff], T]
    ) -> T | None:
        """`None` unless only cards are left to play."""
        if not isinstance(state, Playing):
            return None
        play = state.play
        key = state.deal, play.terms, *[play.hands[seat] for seat in play.terms.sitting_out]
        if key not in self._payoffs:
            is_quick = is_only_card_play(self.rules, state, Basis.HIDDEN_CARDS)
            self._payoffs[key] = Payoff(self.rules, state, Basis.HIDDEN_CARDS) if is_quick else None
        while payoff := self._payoffs[key]:
            if payoff.basis >= Basis.HOLDERS:  # It serves the one state alone.
                payoff = Payoff(self.rules, state, payoff.basis)
            side = Side.of(self.rules, state, self.seat)
            solver = self._solver_for(side.playing_for(self._match, state.deal.contract))
            try:
                return ask(solver, self._models.position(state), payoff)
            except BasisError as error:
                self._payoffs[key] = Payoff(self.rules, state, error.basis)
        return None
