"""Trials for any game that can be sampled, which are played on at random."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import sub
from random import Random
from typing import Any

from trickrules._engine.sides import Side
from trickrules.core.actions import Action
from trickrules.core.game import Game
from trickrules.core.rules import sides_of
from trickrules.core.view import View

# A sample, and an action that scores and deals again, each take about as long as ten plain steps.
SAMPLE_STEPS = SCORING_STEPS = 10
CARDS_A_STEP = 10  # The engine plays out about this many cards in the time of one step.


class RandomTrials:
    """Each trial lasts until the scores change, or for `horizon` actions."""

    def __init__(self, view: View[Any], rng: Random, horizon: int = 200) -> None:
        self.view, self.rng, self.horizon = view, rng, horizon
        self.side = Side.among(sides_of(view.rules), view.turn or 0)
        self.steps = 0  # They count the work.
        self._wins, self._margins = Counter[Action](), defaultdict[Action, float](float)

    @property
    def spent(self) -> int:
        """The work so far, in the unit of `Trials`."""
        return CARDS_A_STEP * self.steps

    def run(self, actions: Sequence[Action]) -> list[float]:
        """The margin that each action ends in, all on the same cards, so that luck cancels out."""
        sample, margins = Game.sample(self.view, self.rng), []
        self.steps += SAMPLE_STEPS
        for action in actions:
            end = self._play_on(sample.apply(action))
            margins.append(self.side.margin([*map(sub, end.scores, self.view.scores)]))
            self._wins[action] += self.side.seat in end.winners
            self._margins[action] += margins[-1]
            self.steps += end.step - self.view.step + SCORING_STEPS
        return margins

    def merit(self, action: Action) -> tuple[int, float]:
        """How many matches an action has won so far, and its margins added up."""
        return self._wins[action], self._margins[action]

    def _play_on(self, game: Game) -> Game:
        last_step = self.view.step + self.horizon
        while not game.is_over and game.step < last_step and game.scores == self.view.scores:
            game = game.apply(self.rng.choice(game.legal_actions))
        return game
