"""Try actions on guesses at the unseen cards, and play each out to the end of the deal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from random import Random
from typing import Any, NamedTuple

from trickrules._engine.deal_solver import DealSolver
from trickrules._engine.guesses import Guess, Guesses, Reader
from trickrules._engine.heuristics import Heuristics
from trickrules._engine.match import Match
from trickrules._engine.models import Model, Models, score_of
from trickrules._engine.payoff import Basis, BasisError
from trickrules._engine.plans import Plan
from trickrules._engine.playout import Ending
from trickrules._engine.sides import Side, is_past, points_since, result_since, side_in
from trickrules._engine.solver import Effort, Solver, TooLongError
from trickrules.core.actions import Action
from trickrules.core.game import Game, origin_of
from trickrules.core.view import View
from trickrules.tricks import Bidding, Contract, DealResult, Play, Playing, Score
from trickrules.tricks.contracts import called_cards, declarer_of
from trickrules.tricks.states import State

# What other work costs, in cards played out. The last is for a card that the plain rules replay.
GUESS_COST, TRIAL_COST, STEP_COST, SOLVER_COST, REPLAY_COST = 25, 10, 35, 8, 8
# An ending is played exactly from this many cards, if that takes no more than so many positions.
ENDING, ENDING_POSITIONS = 9, 1000
LONGEST_DEAL = 1000


class Result(NamedTuple):
    """How one trial went.

    Attributes:
        margin: The seat's margin.
        tricks: Its own tricks, if the trial went through the rules.
        is_made: Likewise whether its side made a contract, or `None` if it had none.
    """

    margin: float
    tricks: int = 0
    is_made: bool | None = None


class Trials:
    """Trials for the seat to act in one view. `spent` counts the work, in cards played out."""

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
        self.match = (
            Match.of(view.rules, self.example.deal, self.seat) if is_for_the_match else None
        )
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
        state = self.example
        if not self.model or self._probed_basis(self.model) is Basis.WHOLE_PLAY:
            return {action: action for action in self.view.legal_actions}
        position = self.models.position(state)
        tables, hand = position.tables, position.hands[position.turn]
        gathered = (zone for zone in state.play.zones() if zone.name in ("taken", "out"))
        gone = tables.hand(card for zone in gathered for card in zone.cards)
        same = position.equivalents(position.legal(), others=~(hand | gone))
        return {Play(tables.cards[one]): Play(tables.cards[other]) for one, other in same.items()}

    def _probed_basis(self, model: Model) -> Basis:
        """What the score goes by, as far as one play-out shows."""
        models, position = self.models, self.models.position(self.example)

        def basis() -> Basis:
            score_of(models.play_out(model, position), models.payoff(self.example), position.tables)
            return models.basis

        return models.on_a_true_basis(basis)

    def run(self, plans: Sequence[Plan]) -> list[Result]:
        """Try each plan on one new guess."""
        guess = self.guesses.draw(self.rng)
        self.spent += GUESS_COST * (1 + self.guesses.candidates)
        return self.models.on_a_true_basis(partial(self._results, guess, plans))

    def _results(self, guess: Guess, plans: Sequence[Plan]) -> list[Result]:
        if isinstance(self.example, Playing) and not self.own_bot:
            actions = [plan[0] for plan in plans]
            if self.model:
                return [*map(Result, self._on_the_position(guess, self.model, actions))]
            if self.is_ending and (margins := self._solved(guess.state(), actions)):
                return [*map(Result, margins)]
        endings: dict[object, Ending] = {}
        return [self._through_the_rules(guess.state(), plan, endings) for plan in plans]

    def _result(
        self, contract: Any, side: Side, won: Sequence[int], points: Sequence[int]
    ) -> Result:
        is_made = None
        if declarer_of(contract) in side.seats:
            taken, scores = sum([won[seat] for seat in side.seats]), tuple(map(Score, points))
            is_made = DealResult(contract, taken, tuple(won), scores, (), None).is_made
        return Result(
            side.playing_for(self.match, contract).margin(points), won[self.seat], is_made
        )

    def _on_the_position(self, guess: Guess, model: Model, actions: Sequence[Any]) -> list[float]:
        models, position, margins = self.models, self.position, []
        side = Side.among(self.view.details.sides, self.seat)
        if called_cards(self.example.deal.contract):  # Each guess has its own partners.
            side, model = Side.of(self.rules, guess.state(), self.seat), models.of(guess.state())
        side = side.playing_for(self.match, self.example.deal.contract)
        # If the score goes by counts, the guess need not be made into a state.
        payoff = model.payoff if models.basis is Basis.COUNTS else models.payoff(guess.state())
        position.deal(guess.hands)
        cards, searched = sum(map(int.bit_count, position.hands)), self.effort.spent
        try:
            for action in actions:
                position.play(position.number_of(action.card))
                if cards <= ENDING:
                    margins.append(self.solver_for(side).value(position, payoff))
                else:
                    ending = models.play_out(model, position)
                    margins.append(side.margin(score_of(ending, payoff, position.tables)))
                position.undo()
        except BasisError:
            self.position = models.position(self.example)  # It was left in mid-search.
            raise
        self.spent += (cards * self._cost_of_a_card() + TRIAL_COST) * len(actions)
        self.spent += SOLVER_COST * (self.effort.spent - searched)
        return margins

    def _cost_of_a_card(self) -> int:
        return {Basis.WHOLE_PLAY: REPLAY_COST, Basis.HOLDERS: 3}.get(self.models.basis, 1)

    def _solved(self, state: State[Any], actions: Sequence[Action]) -> list[float]:
        """The exact margins or, if they take too long to find, none now or later."""
        effort = Effort(ENDING_POSITIONS)
        solver = DealSolver(self.rules, state, self.origin.decks, self.seat, effort, self.match)
        try:
            margins = [solver.value(action) for action in actions]
        except TooLongError:
            margins, self.is_ending = [], False
        self.spent += STEP_COST * effort.spent
        return margins

    def _through_the_rules(
        self, start: State[Any], plan: Plan, endings: dict[object, Ending]
    ) -> Result:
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
            self.spent += STEP_COST * (
                2 if isinstance(action, Play) and isinstance(start, Bidding) else 1
            )
            if is_past(start, state):
                break
        if not (result := result_since(rules, start, state)):
            return Result(self.margin_of_no_score)
        side, points = side_in(rules, result, self.seat), points_since(rules, start, state)
        return self._result(result.contract, side, result.tricks_won, points)

    def _played_out(
        self,
        state: Playing[Any],
        model: Model,
        endings: dict[object, Ending],
        auction: Sequence[Bidding],
    ) -> Result:
        # Contracts with the same terms and goals are played alike, so one play-out serves them all.
        key = state.play, *[(goal[0], goal.side) for goal in model.play_outs.goals]
        cards = len(state.play.hands[state.play.turn]) * len(state.play.hands)
        if key not in endings:
            endings[key] = self.models.play_out(model, self.models.position(state))
            self.spent += cards + TRIAL_COST
        self.spent += cards * (self._cost_of_a_card() - 1)
        ending = endings[key]
        if doubled := self._doubled(state, ending[0], auction):
            state = Playing(doubled.deal, state.play)
        payoff = self.models.payoff(state)
        points = score_of(ending, payoff, model.play_outs.tables)
        return self._result(
            state.deal.contract, Side.of(self.rules, state, self.seat), ending[0], points
        )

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
