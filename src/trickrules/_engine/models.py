"""The deals that one decision meets, made ready for play-outs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from trickrules._engine.goals import Goal
from trickrules._engine.payoff import (
    AnyTrickGame,
    Basis,
    BasisError,
    Payoff,
    Points,
    is_only_card_play,
)
from trickrules._engine.playout import Ending, PlayOuts
from trickrules._engine.position import Position
from trickrules._engine.sides import Side
from trickrules._engine.stakes import Stakes, stakes_of
from trickrules._engine.tables import Tables, tables_of
from trickrules.tricks import Playing, Terms
from trickrules.tricks.sides import true_sides

T = TypeVar("T")


class Model(NamedTuple):
    """What every guess at one declared deal shares.

    Attributes:
        payoff: Its score, if that goes by counts alone.
        play_outs: How its seats play.
        is_only_card_play: Whether a `Position` can play it to the end.
    """

    payoff: Payoff
    play_outs: PlayOuts
    is_only_card_play: bool


class Models:
    """A model of each deal. Their scores are taken to go by counts, until `basis` is raised."""

    def __init__(self, rules: AnyTrickGame) -> None:
        self.rules, self.basis = rules, Basis.COUNTS
        self._tables: dict[Terms, Tables] = {}
        self._models: dict[object, Model] = {}
        self._stakes: dict[object, Stakes] = {}
        self._goals: dict[object, Goal] = {}

    def tables(self, terms: Terms) -> Tables:
        if terms not in self._tables:  # To hash the pack each time would be slow.
            self._tables[terms] = tables_of(terms.ranking, terms.duties, tuple(self.rules.pack))
        return self._tables[terms]

    def position(self, state: Playing[Any]) -> Position:
        play = state.play
        return Position(play, self.tables(play.terms))

    def of(self, state: Playing[Any]) -> Model:
        deal, terms, sides = state.deal, state.play.terms, true_sides(self.rules, state)
        key = (
            deal.auction,
            deal.contract,
            deal.turned_up,
            deal.bonus,
            deal.pass_offset,
            terms,
            sides,
        )
        if model := self._models.get(key):
            return model
        payoff, position, goals = self._new_payoff(state, Basis.COUNTS), self.position(state), []
        if (stakes := self._stakes.get((terms, deal.contract))) is None:
            stakes = self._stakes[terms, deal.contract] = stakes_of(payoff, position)
        for seat in range(self.rules.players):
            # Working out a goal takes time, and the other sides' calls seldom change it.
            side = Side.among(sides, seat).seats
            own = seat, side, deal.contract, *(each for each in deal.auction if each.seat in side)
            if own not in self._goals:
                self._goals[own] = Goal(payoff, seat, position, stakes)
            goals.append(self._goals[own])
        play_outs = PlayOuts(goals, stakes, position.tables)
        model = Model(payoff, play_outs, is_only_card_play(self.rules, state, Basis.COUNTS))
        return self._models.setdefault(key, model)

    def payoff(self, state: Playing[Any]) -> Payoff:
        """The payoff of one guess."""
        if self.basis is Basis.COUNTS:
            return self.of(state).payoff
        return self._new_payoff(state, self.basis)

    def _new_payoff(self, state: Playing[Any], basis: Basis) -> Payoff:
        return Payoff(self.rules, state, basis)

    def on_a_true_basis(self, job: Callable[[], T]) -> T:
        """Do a job that asks for scores, and begin it again whenever they go by more."""
        while True:
            try:
                return job()
            except BasisError as error:
                self.basis = error.basis

    def play_out(self, model: Model, position: Position) -> Ending:
        """A play-out, with its line of cards if the score needs that."""
        line = position.line() if self.basis is Basis.WHOLE_PLAY else None
        return model.play_outs.run(position, line)


def score_of(ending: Ending, payoff: Payoff, tables: Tables) -> Points:
    """What each seat scores at the end of a play-out. It may raise `BasisError`."""
    won, points, last, line = ending
    return payoff.of_counts(won, points, last) if line is None else payoff.of_line(line, tables)
