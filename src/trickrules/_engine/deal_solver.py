"""Exact play from any state of a trick game, by the quickest way that the rules allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import inf
from operator import sub
from typing import Any, TypeVar

from trickrules._engine.models import Models
from trickrules._engine.payoff import (
    AnyTrickGame,
    Basis,
    BasisError,
    Payoff,
    Points,
    is_only_card_play,
)
from trickrules._engine.position import Position
from trickrules._engine.sides import Side
from trickrules._engine.solver import Effort, Solver
from trickrules.shuffle import Decks
from trickrules.tricks import Finished, Play, Playing
from trickrules.tricks.course import play_of
from trickrules.tricks.states import State

T = TypeVar("T")


def is_past(start: State[Any], state: State[Any]) -> bool:
    """Whether the deal of `start` is over in a later state."""
    return isinstance(state, Finished) or state.deal.number != start.deal.number


def points_since(rules: AnyTrickGame, start: State[Any], state: State[Any]) -> Points:
    """What each seat has scored between two states."""
    return tuple(map(sub, rules.scores(state), rules.scores(start)))


class DealSolver:
    """Alpha-beta through the plain rules, until only cards are left and a `Solver` can go on."""

    def __init__(
        self, rules: AnyTrickGame, start: State[Any], decks: Decks, side: Side, effort: Effort
    ) -> None:
        self.rules, self.start, self.side, self.effort = rules, start, side, effort
        self._decks = decks
        self._solver, self._models = Solver(side, effort), Models(rules)
        self._payoffs: dict[object, Payoff | None] = {}
        self._refutations = Counter[object]()  # An action that has settled much is tried first.

    def value(self, action: Any) -> float:
        """The side's margin under best play, after an action at the start."""
        return self._best(self._advance(self.start, action), -inf, inf)[0]

    def outcome(self, action: Any) -> State[Any]:
        """The state once the deal is over, in one line of best play. The plain rules score it."""
        state = self._best(self._advance(self.start, action), -inf, inf)[1]
        if not is_past(self.start, state):
            for card in self._ask_the_solver(state, self._solver.best_line) or ():
                state = self._advance(state, Play(card))
        return state

    def _advance(self, state: State[Any], action: Any) -> State[Any]:
        return self.rules.advance(state, action, self._decks)

    def _best(self, state: State[Any], alpha: float, beta: float) -> tuple[float, State[Any]]:
        """The margin, exact if it is between `alpha` and `beta`, and where the line to it stops."""
        self.effort.spend()
        if is_past(self.start, state):
            return self.side.margin(points_since(self.rules, self.start, state)), state
        value = self._ask_the_solver(state, partial(self._solver.value, alpha=alpha, beta=beta))
        if value is not None:
            return value, state
        is_ours = self.rules.turn(state) in self.side.seats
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

    def _ask_the_solver(self, state: State[Any], ask: Callable[[Position, Payoff], T]) -> T | None:
        """`None` unless only cards are left to play."""
        if not isinstance(state, Playing):
            return None
        state = Playing(state.deal, play := play_of(self.rules, state))
        key = state.deal, *[play.hands[seat] for seat in play.terms.sitting_out]
        if key not in self._payoffs:
            is_quick = is_only_card_play(self.rules, state, Basis.HIDDEN_CARDS)
            self._payoffs[key] = Payoff(self.rules, state, Basis.HIDDEN_CARDS) if is_quick else None
        while payoff := self._payoffs[key]:
            if payoff.basis is Basis.WHOLE_PLAY:
                payoff = Payoff(self.rules, state, payoff.basis)
            try:
                return ask(self._models.position(state), payoff)
            except BasisError as error:
                self._payoffs[key] = Payoff(self.rules, state, error.basis)
        return None
