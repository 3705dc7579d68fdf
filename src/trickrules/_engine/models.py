"""The deals that one search meets, made ready for play-outs."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Any, TypeVar

from trickrules._engine.goals import Goal, Stakes, stakes_of
from trickrules._engine.payoff import AnyTrickGame, Basis, BasisError, Payoff
from trickrules._engine.playout import Ending, Model
from trickrules._engine.position import Position
from trickrules._engine.sides import Side
from trickrules._engine.tables import Tables, tables_of
from trickrules.tricks import Playing, Terms
from trickrules.tricks.sides import true_sides

T = TypeVar("T")


class Models:
    """A model of each deal. Their scores are taken to go by `basis`, until that proves too low."""

    def __init__(self, rules: AnyTrickGame, basis: Basis = Basis.COUNTS) -> None:
        self.rules, self.basis = rules, basis
        self._tables: dict[Terms, Tables] = {}
        self._models: dict[object, Model] = {}
        self._stakes: dict[object, Stakes] = {}
        self._goals: dict[object, Goal] = {}

    def tables(self, state: Playing[Any]) -> Tables:
        if (terms := state.play.terms) not in self._tables:  # To hash the pack each time is slow.
            self._tables[terms] = tables_of(terms.ranking, terms.duties, tuple(self.rules.pack))
        return self._tables[terms]

    def position(self, state: Playing[Any]) -> Position:
        return Position.of(state.play, self.tables(state))

    def of(self, state: Playing[Any]) -> Model:
        """What every guess at the hands of a state's deal shares."""
        deal, terms, sides = state.deal, state.play.terms, true_sides(self.rules, state)
        facts = deal.auction, deal.contract, deal.turned_up, deal.bonus, deal.pass_offset
        if model := self._models.get((facts, terms, sides)):
            return model
        position, goals = self.position(state), []
        payoff = Payoff(self.rules, state, position.tables, Basis.COUNTS)
        if (stakes := self._stakes.get((terms, deal.contract))) is None:
            stakes = self._stakes[terms, deal.contract] = stakes_of(payoff, position)
        for seat in range(self.rules.players):
            # Working out a goal takes time, and the other sides' calls seldom change it.
            side = Side.among(sides, seat).seats
            own = seat, side, deal.contract, *(each for each in deal.auction if each.seat in side)
            if (goal := self._goals.get(own)) is None:
                goal = self._goals[own] = Goal(payoff, seat, position, stakes)
            goals.append(goal)
        return self._models.setdefault((facts, terms, sides), Model(payoff, goals, stakes))

    def payoff(self, state: Playing[Any]) -> Payoff:
        """The payoff of one guess."""
        if self.basis is Basis.COUNTS:
            return self.of(state).payoff
        return Payoff(self.rules, state, self.tables(state), self.basis)

    def on_a_true_basis(self, job: Callable[[], T]) -> T:
        """Do a job that asks for scores, and begin it again whenever they go by more."""
        while True:
            try:
                return job()
            except BasisError as error:
                self.basis = error.basis

    def play_out(self, model: Model, position: Position) -> Ending:
        """A play-out, with its line of cards if the score needs that."""
        return model.play_out(position, inf if self.basis is Basis.WHOLE_PLAY else 0)
