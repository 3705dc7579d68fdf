"""Try actions on guesses at the unseen cards, and play each out to the end of the deal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from random import Random
from typing import Any

from trickrules._engine.deal_solver import DealSolver
from trickrules._engine.guesses import Guess, Guesses
from trickrules._engine.heuristics import Heuristics
from trickrules._engine.models import Model, Models, score_of
from trickrules._engine.payoff import Basis, BasisError
from trickrules._engine.playout import Ending
from trickrules._engine.sides import Side, is_past, margin_since
from trickrules._engine.solver import Effort, Solver, TooLongError
from trickrules.actions import Action
from trickrules.game import Game, origin_of
from trickrules.tricks import Bidding, Contract, Play, Playing
from trickrules.tricks.contracts import called_cards
from trickrules.tricks.states import LayingDown, State
from trickrules.view import View

# What other work costs, in cards played out. The last is for a card that the plain rules replay.
GUESS_COST, TRIAL_COST, STEP_COST, SOLVER_COST, REPLAY_COST = 25, 10, 35, 8, 8
# An ending is played exactly from this many cards, if that takes no more than so many positions.
ENDING, ENDING_POSITIONS = 9, 1000
GUESSES_TO_WEIGH_A_CALL = 4
LONGEST_DEAL = 1000


class Trials:
    """Trials for the seat to act in one view. `spent` counts the work, in cards played out."""

    def __init__(
        self, view: View[Any], rng: Random, own_bot: Callable[[Any, Random], Any] | None = None
    ) -> None:
        self.view, self.rules, self.rng, self.own_bot = view, view.rules, rng, own_bot
        self.seat, self.spent = view.turn or 0, 0
        sample: Game[Any] = Game.sample(view, rng)
        self.origin, self.example = origin_of(sample), sample.state
        self.models = Models(view.rules)
        self.heuristics = Heuristics(self.models, self.origin.decks)
        self.guesses = Guesses(view, self.heuristics, self.example)
        self.effort = Effort(inf)
        self.solver_for = cache(partial(Solver, effort=self.effort))
        hands = (zone for zone in view.zones if zone.name == "hand")
        self.is_ending = sum(zone.count for zone in hands) <= ENDING
        # If only cards are left to play, all the guesses share a model and a position.
        self.model: Model | None = None
        if isinstance(self.example, Playing):
            self.position, model = self.models.position(self.example), self.models.of(self.example)
            self.model = model if model.is_only_card_play else None

    def sensible(self) -> Action:
        """What the heuristics would do."""
        return self.heuristics.choose(self.example, self.view.legal_actions)

    def promising(self) -> list[Action]:
        """The legal actions, less the bids that the side's cards are plainly too weak for.

        A gift is taken first, since whatever else the seat might do can still be done after it.
        """
        state, actions = self.example, [*self.view.legal_actions]
        if isinstance(state, Playing):
            calls = (action for action in actions if not isinstance(action, Play))
            return [call for call in calls if self.heuristics.is_a_gift(state, call)] or actions
        if isinstance(state, LayingDown):
            return actions
        deals = [self.guesses.draw(self.rng).hands for _ in range(GUESSES_TO_WEIGH_A_CALL)]
        self.spent += GUESS_COST * self.guesses.candidates * len(deals)
        return [call for call in actions if self.heuristics.is_reasonable(state, call, deals)]

    def looks_like_a_blunder(self, action: Action, sensible: Action) -> bool:
        """Whether it passes up a good declaration, or is last to a partner's trick and takes it."""
        if not isinstance(self.example, Playing):
            return False
        if not (isinstance(action, Play) and isinstance(sensible, Play)):
            return not isinstance(sensible, Play)
        position = self.models.position(self.example)
        seat, winning = position.turn, position.winning
        partners = Side.among(self.view.details.sides, self.seat).seats
        if len(position.trick) + 1 < len(position.rounds[seat]) or winning not in partners:
            return False
        position.play(position.number_of(action.card))
        return position.winning == seat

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
        position = self.models.position(self.example)
        while True:
            ending = self.models.play_out(model, position)
            try:
                score_of(ending, self.models.payoff(self.example), position.tables)
            except BasisError as error:
                self.models.basis = error.basis
            else:
                return self.models.basis

    def run(self, actions: Sequence[Action]) -> list[float]:
        """The margin that each action ends in, all on the same guess, so that luck cancels out."""
        guess = self.guesses.draw(self.rng)
        self.spent += GUESS_COST * (1 + self.guesses.candidates)
        while True:
            try:
                return self._margins(guess, actions)
            except BasisError as error:
                self.models.basis = error.basis

    def _margins(self, guess: Guess, actions: Sequence[Action]) -> list[float]:
        if isinstance(self.example, Playing) and not self.own_bot:
            if self.model:
                return self._on_the_position(guess, self.model, actions)
            if self.is_ending and (margins := self._solved(guess.state, actions)):
                return margins
        endings: dict[object, Ending] = {}
        return [self._through_the_rules(guess.state, action, endings) for action in actions]

    def _on_the_position(self, guess: Guess, model: Model, actions: Sequence[Any]) -> list[float]:
        models, position, margins = self.models, self.position, []
        side = Side.among(self.view.details.sides, self.seat)
        if called_cards(self.example.deal.contract):  # Each guess has its own partners.
            side, model = Side.of(self.rules, guess.state, self.seat), models.of(guess.state)
        # If the score goes by counts, the guess need not be made into a state.
        payoff = model.payoff if models.basis is Basis.COUNTS else models.payoff(guess.state)
        position.deal(guess.hands)
        cards, searched = (
            sum([hand.bit_count() for hand in position.hands]),
            self.effort.spent,
        )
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
        return REPLAY_COST if self.models.basis is Basis.WHOLE_PLAY else 1

    def _solved(self, state: State[Any], actions: Sequence[Action]) -> list[float]:
        """The exact margins or, if they take too long to find, none now or later."""
        effort = Effort(ENDING_POSITIONS)
        solver = DealSolver(self.rules, state, self.origin.decks, self.seat, effort)
        try:
            margins = [solver.value(action) for action in actions]
        except TooLongError:
            margins, self.is_ending = [], False
        self.spent += STEP_COST * effort.spent
        return margins

    def _through_the_rules(
        self, start: State[Any], action: Any, endings: dict[object, Ending]
    ) -> float:
        """Go by the plain rules, until only cards are left to play."""
        rules, state, auction = self.rules, start, list[Bidding]()
        for steps in range(1, LONGEST_DEAL):
            state = rules.advance(state, action, self.origin.decks)
            self.spent += STEP_COST
            if is_past(start, state):
                break
            if self.own_bot:
                game: Game[Any] = Game(self.origin, state, self.view.step + steps)
                action = game.apply(self.own_bot(game.view(game.turn), self.rng)).last_action
            elif isinstance(state, Playing) and (model := self.models.of(state)).is_only_card_play:
                return self._played_out(state, model, endings, auction)
            else:
                auction += [state] if isinstance(state, Bidding) else []
                action = self.heuristics.choose(state, tuple(rules.legal_actions(state)))
        return margin_since(rules, start, state, self.seat)

    def _played_out(
        self,
        state: Playing[Any],
        model: Model,
        endings: dict[object, Ending],
        auction: Sequence[Bidding],
    ) -> float:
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
        return Side.of(self.rules, state, self.seat).margin(
            score_of(ending, payoff, model.play_outs.tables)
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
