"""Exact play from any position of a trick game, by the quickest way that the rules allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import inf
from operator import sub
from typing import Any, TypeAlias, TypeVar

from trickrules._masks import mask_of
from trickrules._search.ending import Effort, Solver
from trickrules._search.layout import layout_of
from trickrules._search.payoff import Lead, Payoff, UnmodelledError, is_modelled
from trickrules._search.position import Position
from trickrules.game import Game
from trickrules.tricks import Playing
from trickrules.tricks.course import play_of

T = TypeVar("T")
_PointsAndTricks: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]


class Exact:
    """Alpha-beta through `Game.apply`, until the quick position can take over."""

    def __init__(self, start: Game[Any], lead: Lead, effort: Effort) -> None:
        self.rules, self.start, self.lead, self.effort = start.rules, start, lead, effort
        self.solver = Solver(lead, effort)
        self.payoffs: dict[object, Payoff | None] = {}
        self.refutations = Counter[object]()  # An action that has settled much is tried first.

    def value(self, game: Game[Any]) -> float:
        """The side's lead under best play."""
        return self._best(game, -inf, inf)[0]

    def outcome(self, game: Game[Any]) -> _PointsAndTricks:
        """How the deal ends in one line of best play."""
        while True:
            end = self._best(game, -inf, inf)[1]
            if self._is_past_the_deal(end):
                return self._result(end)
            if (found := self._with_solver(end, self.solver.finish)) is not None:
                return found

    def _best(self, game: Game[Any], alpha: float, beta: float) -> tuple[float, Game[Any]]:
        """The lead, exact if it is between `alpha` and `beta`, and where the line to it stops."""
        self.effort.spend()
        if self._is_past_the_deal(game):
            return self.lead(self._result(game)[0]), game
        value = self._with_solver(game, partial(self.solver.value, alpha=alpha, beta=beta))
        if value is not None:
            return value, game
        is_ours = game.turn in self.lead.side
        best = (-inf if is_ours else inf), game
        for action in sorted(game.legal_actions, key=self.refutations.__getitem__, reverse=True):
            value, end = self._best(game.apply(action), alpha, beta)
            if value > best[0] if is_ours else value < best[0]:
                best = value, end
                alpha, beta = (max(alpha, value), beta) if is_ours else (alpha, min(beta, value))
                if alpha >= beta:
                    self.refutations[action] += 1
                    break
        return best

    def _is_past_the_deal(self, game: Game[Any]) -> bool:
        return game.is_over or game.state.deal.number != self.start.state.deal.number

    def _result(self, game: Game[Any]) -> _PointsAndTricks:
        points = tuple(map(sub, game.scores, self.start.scores))
        if self.rules.ends_deal(self.start.state, game.state):
            return points, game.state.deal.last_result.tricks_won
        return points, (0,) * len(points)

    def _with_solver(self, game: Game[Any], ask: Callable[[Position, Payoff], T]) -> T | None:
        """Ask about the quick position, if it can model the rest of this deal."""
        state, rules = game.state, self.rules
        if not isinstance(state, Playing) or not is_modelled(rules, state.deal):
            return None
        if payoff := self.payoffs.setdefault(state.deal, Payoff(rules, state.deal)):
            play = play_of(rules, state)
            try:
                return ask(Position(play, layout_of(play.terms._law, mask_of(rules.pack))), payoff)
            except UnmodelledError:
                self.payoffs[state.deal] = None
        return None
