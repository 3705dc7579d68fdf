"""A declared deal, made ready for play-outs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from trickrules._masks import mask_of
from trickrules._search.goals import Goal
from trickrules._search.layout import layout_of
from trickrules._search.payoff import Payoff, UnmodelledError, blinded, is_modelled
from trickrules._search.playout import Habits
from trickrules._search.position import Position
from trickrules.tricks import Playing
from trickrules.tricks.course import play_of

if TYPE_CHECKING:
    from trickrules._search.payoff import AnyTrickGame


class Model:
    """A deal's payoff and the habits of its seats. If `is_quick`, a `Position` can play it out."""

    def __init__(self, payoff: Payoff, habits: Habits, is_quick: bool) -> None:
        self.payoff, self.habits, self.is_quick = payoff, habits, is_quick


class Models:
    """The models that one decision needs. It starts hopeful, and `doubt` makes it more careful."""

    def __init__(self, rules: AnyTrickGame) -> None:
        self.rules, self.pack = rules, mask_of(rules.pack)
        self.ignores_piles = self.may_be_quick = True
        self._models: dict[object, Model] = {}
        self._goals: dict[object, Goal] = {}

    def doubt(self) -> None:
        """The score went by more than was allowed for: the hidden piles, or else the play."""
        if not self.may_be_quick:
            raise UnmodelledError
        self.ignores_piles, self.may_be_quick = False, self.ignores_piles
        self._models.clear()
        self._goals.clear()

    def position(self, state: Playing[Any]) -> Position:
        play = play_of(self.rules, state)
        return Position(play, layout_of(play.terms._law, self.pack))

    def of(self, state: Playing[Any]) -> Model:
        deal = state.deal
        piles = (
            ()
            if self.ignores_piles or not self.may_be_quick
            else (deal.stock, deal.discards, deal.passed)
        )
        key = deal.auction, deal.contract, deal.turned_up, piles
        if model := self._models.get(key):
            return model
        known = blinded(deal) if self.ignores_piles else deal
        payoff, position, goals = Payoff(self.rules, known), self.position(state), []
        for seat in range(self.rules.players):
            # Working out a goal takes time, and the other sides' calls seldom change it.
            side = self.rules.side(seat)
            own = seat, deal.contract, *(each for each in deal.auction if each.seat in side)
            if own not in self._goals:
                self._goals[own] = Goal(payoff, seat, position)
            goals.append(self._goals[own])
        is_quick = self.may_be_quick and is_modelled(self.rules, known)
        return self._models.setdefault(key, Model(payoff, Habits(goals, position.layout), is_quick))
