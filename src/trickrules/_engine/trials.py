"""Try actions on guesses at the unseen cards, and play each out to the end of the deal."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from operator import sub
from random import Random
from typing import Any, TypeAlias

from trickrules._engine.guesses import Guess, Guesses, Reader
from trickrules._engine.heuristics import Heuristics
from trickrules._engine.models import Models
from trickrules._engine.payoff import Basis
from trickrules._engine.playout import Ending, Model
from trickrules._engine.sides import Match, Scored, Side, is_past
from trickrules._engine.solver import DealSolver, Effort, Solver, TooLongError
from trickrules.core.actions import Action
from trickrules.core.game import Game, origin_of
from trickrules.core.rules import sides_of
from trickrules.core.view import View
from trickrules.tricks import Bidding, Contract, Play, Playing
from trickrules.tricks.contracts import called_cards
from trickrules.tricks.states import State

Plan: TypeAlias = tuple[Action, ...]
"""An action, and any calls that the same seat means to make after it."""
_Endings: TypeAlias = dict[object, Ending]

# What other work costs, in cards played out. The last is for a card that the plain rules replay.
GUESS_COST, TRIAL_COST, STEP_COST, SOLVER_COST, REPLAY_COST = 25, 10, 35, 8, 8
# An ending is played exactly from this many cards, if that takes no more than so many positions.
ENDING, ENDING_POSITIONS = 9, 1000
LONGEST_DEAL = 1000
# A sample, and an action that scores and deals again, each take about as long as ten plain steps.
SAMPLE_STEPS = SCORING_STEPS = 10
CARDS_A_STEP = 10  # The engine plays out about this many cards in the time of one step.


class Trials:
    """Trials for the seat to act in a trick game. `spent` counts the work, in cards played out."""

    def __init__(
        self,
        view: View[Any],
        rng: Random,
        own_bot: Callable[[Any, Random], Any] | None = None,
        *,
        is_for_the_match: bool = False,
        reads: Reader | None = None,
    ) -> None:
        self.view, self.rules, self.rng, self.own_bot = view, view.rules, rng, own_bot
        self.seat, self.spent = view.turn or 0, 0
        sample: Game[Any] = Game.sample(view, rng)
        self.origin, self.example = origin_of(sample), sample.state
        deal = self.example.deal
        self.match = Match.of(view.rules, deal, self.seat) if is_for_the_match else None
        self.models = Models(view.rules)
        self.heuristics = Heuristics(self.models, self.origin.decks)
        self.guesses = Guesses(view, self.heuristics, self.example, reads)
        self.effort = Effort(inf)
        self.solver_for = cache(partial(Solver, effort=self.effort))
        hands = (zone for zone in view.zones if zone.name == "hand")
        self.is_ending = sum(zone.count for zone in hands) <= ENDING
        side = Side.of(view.rules, self.example, self.seat).playing_for(self.match, None)
        self.margin_of_no_score = side.margin([0] * view.rules.players)
        # If only cards are left to play, all the guesses share a model and a position.
        self.model: Model | None = None
        if isinstance(self.example, Playing):
            self.position, model = self.models.position(self.example), self.models.of(self.example)
            self.model = model if model.is_only_card_play else None

    def equivalents(self) -> dict[Action, Action]:
        """Each legal action, mapped to one that is surely as good, so that only that is tried."""
        models, state, model = self.models, self.example, self.model
        if model:  # One play-out shows much of what the score goes by.
            models.on_a_true_basis(
                lambda: models.payoff(state).of(*models.play_out(model, self.position))
            )
        if not model or models.basis is Basis.WHOLE_PLAY:
            return {action: action for action in self.view.legal_actions}
        position, tally = self.position, state.play.tally
        tables, hand = position.tables, position.hands[position.turn]
        gone = tables.hand(sum(tally.taken, tally.out))
        same = position.equivalents(position.legal(), others=~(hand | gone))
        return {Play(tables.cards[one]): Play(tables.cards[other]) for one, other in same.items()}

    def run(self, plans: Sequence[Plan]) -> tuple[list[float], list[Scored]]:
        """Try each plan on one new guess: its margin and, if it went by the rules, its score."""
        guess = self.guesses.draw(self.rng)
        self.spent += GUESS_COST * (1 + self.guesses.candidates)
        return self.models.on_a_true_basis(partial(self._results, guess, plans))

    def _results(self, guess: Guess, plans: Sequence[Plan]) -> tuple[list[float], list[Scored]]:
        if isinstance(self.example, Playing) and not self.own_bot:
            actions = [plan[0] for plan in plans]
            if self.model:
                return self._on_the_position(guess, self.model, actions), []
            if self.is_ending and (margins := self._solved(guess.state(), actions)):
                return margins, []
        endings: _Endings = {}
        scores = [self._through_the_rules(guess.state(), plan, endings) for plan in plans]
        return [each.margin(self.match) for each in scores], scores

    def _on_the_position(self, guess: Guess, model: Model, actions: Sequence[Any]) -> list[float]:
        models, side = self.models, Side.among(self.view.details.sides, self.seat)
        if called_cards(self.example.deal.contract):  # Each guess has its own partners.
            side, model = Side.of(self.rules, guess.state(), self.seat), models.of(guess.state())
        side = side.playing_for(self.match, self.example.deal.contract)
        # If the score goes by counts, the guess need not be made into a state.
        payoff = model.payoff if models.basis is Basis.COUNTS else models.payoff(guess.state())
        position = self.position.dealt(guess.hands)
        cards, searched = sum(map(int.bit_count, position.hands)), self.effort.spent
        choices = [position.after_card(action.card) for action in actions]
        if cards <= ENDING:
            margins = [self.solver_for(side).value(each, payoff) for each in choices]
        else:
            margins = [side.margin(payoff.of(*models.play_out(model, each))) for each in choices]
        self.spent += (cards * self._cost_of_a_card() + TRIAL_COST) * len(actions)
        self.spent += SOLVER_COST * (self.effort.spent - searched)
        return margins

    def _cost_of_a_card(self) -> int:
        return {Basis.WHOLE_PLAY: REPLAY_COST, Basis.HOLDERS: 3}.get(self.models.basis, 1)

    def _solved(self, state: State[Any], actions: Sequence[Action]) -> list[float]:
        """The exact margins or, if they take too long to find, none now or later."""
        game: Game[Any] = Game(self.origin, state, self.view.step)
        solver = DealSolver(game, self.seat, ENDING_POSITIONS, self.match)
        try:
            margins = [solver.value(action) for action in actions]
        except TooLongError:
            margins, self.is_ending = [], False
        self.spent += STEP_COST * solver.effort.spent
        return margins

    def _through_the_rules(self, start: State[Any], plan: Plan, endings: _Endings) -> Scored:
        """Go by the plain rules, until only cards are left to play."""
        state: Any = start
        rules, auction, later = self.rules, list[Bidding](), [*plan]
        for steps in range(LONGEST_DEAL):
            is_in_play = steps and isinstance(state, Playing) and not self.own_bot
            if is_in_play and (model := self.models.of(state)).is_only_card_play:
                return self._played_out(state, model, endings, auction)
            legal = tuple(rules.legal_actions(state)) if steps else self.view.legal_actions
            if later and later[0] in legal and rules.turn(state) == self.seat:
                action: Any = later.pop(0)
            elif self.own_bot:
                game: Game[Any] = Game(self.origin, state, self.view.step + steps)
                action = game.apply(self.own_bot(game.view(game.turn), self.rng)).last_action
            else:
                auction += [state] if isinstance(state, Bidding) else []
                action = self.heuristics.choose(state, legal, later)
            state = self.heuristics.after(state, action)
            is_slow = isinstance(action, Play) and isinstance(start, Bidding)
            self.spent += STEP_COST * (2 if is_slow else 1)
            if is_past(start, state):
                break
        return Scored.between(rules, start, state, self.seat)

    def _played_out(
        self, state: Playing[Any], model: Model, endings: _Endings, auction: Sequence[Bidding]
    ) -> Scored:
        # Contracts with the same terms and goals are played alike, so one play-out serves them all.
        key = state.play, *[(goal[0], goal.side) for goal in model.goals]
        cards = len(state.play.hands[state.play.turn]) * len(state.play.hands)
        if key not in endings:
            endings[key] = self.models.play_out(model, self.models.position(state))
            self.spent += cards + TRIAL_COST
        self.spent += cards * (self._cost_of_a_card() - 1)
        ending = endings[key]
        if doubled := self._doubled(state, ending[0], auction):
            state = Playing(doubled.deal, state.play)
        points = self.models.payoff(state).of(*ending)
        return Scored(Side.of(self.rules, state, self.seat), state.deal.contract, ending[0], points)

    def _doubled(
        self, state: Playing[Any], won: Sequence[int], auction: Sequence[Bidding]
    ) -> Playing[Any] | None:
        """A contract that goes well down is taken to be doubled, if the game has such a call."""
        if not isinstance(contract := state.deal.contract, Contract):
            return None
        side = self.rules.side(contract.declarer)
        chances = [each for each in auction[-len(won) + 1 :] if each.turn not in side]
        if not chances or sum([won[seat] for seat in side]) >= contract.tricks - 1:
            return None
        calls = self.rules.legal_actions(chances[-1])
        doubles = [self.heuristics.doubled(chances[-1], call) for call in calls]
        return next(filter(None, reversed(doubles)), None)


class RandomTrials:
    """Trials for any game, played on at random until the scores change, or for `horizon` steps."""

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
