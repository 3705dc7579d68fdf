"""Try actions on guesses at the unseen cards, and play each out to the end of the deal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from operator import sub
from random import Random
from typing import TYPE_CHECKING, Any

from trickrules._masks import mask_of
from trickrules._search.ending import Effort, Solver, TooLongError
from trickrules._search.exact import Exact
from trickrules._search.guesses import Guesses
from trickrules._search.manners import Manners
from trickrules._search.model import Model, Models
from trickrules._search.payoff import Lead, UnmodelledError
from trickrules.actions import Action
from trickrules.game import Game
from trickrules.tricks import Bidding, Contract, Play, Playing
from trickrules.view import View

if TYPE_CHECKING:
    from trickrules.tricks.states import State

# What other work costs, in cards played out.
GUESS_COST, TRIAL_COST, STEP_COST, SOLVER_COST = 25, 10, 35, 8
# An ending is played exactly from this many cards, if that takes no more than so many positions.
ENDING, ENDING_POSITIONS = 9, 1000
GUESSES_TO_WEIGH_A_CALL = 4
LONGEST_DEAL = 1000


class Trials:
    """Trials for the seat to act in one view. `spent` counts the work, in cards played out."""

    def __init__(
        self, view: View[Any], rng: Random, play_outs: Callable[[Any, Random], Any] | None = None
    ) -> None:
        self.view, self.rules, self.rng, self.play_outs = view, view.rules, rng, play_outs
        self.lead, self.spent = Lead(view.rules, view.turn or 0), 0
        self.example = Game.sample(view, rng)
        self.models = Models(view.rules)
        self.manners = Manners(self.models, self.example._setup.decks)
        self.guesses = Guesses(view, self.manners, self.example.state)
        self.solver = Solver(self.lead, Effort(inf))
        hands = (zone for zone in view.zones if zone.name == "hand")
        self.is_ending = sum(zone.count for zone in hands) <= ENDING

    def sensible(self) -> Action:
        """What the rules of thumb would do."""
        return self.manners.choose(self.example.state, self.view.legal_actions)

    def promising(self) -> list[Action]:
        """The legal actions, less the bids that the side's cards are plainly too weak for.

        A gift is taken first, since whatever else the seat might do can still be done after it.
        """
        state, actions = self.example.state, [*self.view.legal_actions]
        if isinstance(state, Playing):
            calls = (action for action in actions if not isinstance(action, Play))
            return [call for call in calls if self.manners.is_a_gift(state, call)] or actions
        if not isinstance(state, Bidding) or state._owed:
            return actions
        guesses: list[Any] = [self.guesses.draw(self.rng) for _ in range(GUESSES_TO_WEIGH_A_CALL)]
        self.spent += GUESS_COST * self.guesses.candidates * len(guesses)
        deals = [[*map(mask_of, guess.hands)] for guess in guesses]
        return [call for call in actions if self.manners.is_reasonable(state, call, deals)]

    def looks_like_a_blunder(self, action: Action, sensible: Action) -> bool:
        """Whether it passes up a good declaration, or is last to a partner's trick and takes it."""
        state = self.example.state
        if not isinstance(state, Playing):
            return False
        if not (isinstance(action, Play) and isinstance(sensible, Play)):
            return not isinstance(sensible, Play)
        position = self.models.position(state)
        seat, winning = position.turn, position.winning
        if len(position.trick) + 1 < len(position.rounds[seat]) or winning not in self.lead.side:
            return False
        position.play(position.layout.held(action.card, position.hands[seat]))
        return position.winning == seat

    def alike(self) -> dict[Action, Action]:
        """Each legal action, mapped to one that is surely as good, so that only that is tried."""
        state, actions = self.example.state, self.view.legal_actions
        if not isinstance(state, Playing) or not self._can_be_scored(state):
            return {action: action for action in actions}
        position = self.models.position(state)
        layout, hand = position.layout, position.hands[position.turn]
        gone = layout.hand(
            mask_of(card for zone in state.play._taken_zones() for card in zone.cards)
        )
        same = position.distinct(position.legal(), others=~(hand | gone))
        return {Play(layout.cards[one]): Play(layout.cards[other]) for one, other in same.items()}

    def _can_be_scored(self, state: Playing[Any]) -> bool:
        """Whether the quick position can play this deal out, and its score goes by nothing else."""
        while (model := self.models.of(state)).is_quick:
            try:
                model.payoff(*model.habits.play_out(self.models.position(state)))
            except UnmodelledError:
                self.models.doubt()
            else:
                return True
        return False

    def run(self, actions: Sequence[Action]) -> list[float]:
        """The lead that each action ends in, all on the same guess, so that luck cancels out."""
        state = self.guesses.draw(self.rng)
        self.spent += GUESS_COST * (1 + self.guesses.candidates)
        while True:
            try:
                return self._leads(state, actions)
            except UnmodelledError:
                self.models.doubt()

    def _leads(self, state: State[Any], actions: Sequence[Action]) -> list[float]:
        if isinstance(state, Playing) and not self.play_outs:
            if (model := self.models.of(state)).is_quick:
                return self._on_the_position(state, model, actions)
            if self.is_ending and (leads := self._solved(state, actions)):
                return leads
        played: dict[object, Any] = {}
        return [self._through_the_rules(state, action, played) for action in actions]

    def _on_the_position(
        self, state: Playing[Any], model: Model, actions: Sequence[Any]
    ) -> list[float]:
        position, leads, searched = self.models.position(state), [], self.solver.effort.spent
        cards = sum([hand.bit_count() for hand in position.hands])
        for action in actions:
            position.play(position.layout.held(action.card, position.hands[position.turn]))
            if cards <= ENDING:
                leads.append(self.solver.value(position, model.payoff))
            else:
                leads.append(self.lead(model.payoff(*model.habits.play_out(position))))
            position.undo()
        self.spent += (cards + TRIAL_COST) * len(actions)
        self.spent += SOLVER_COST * (self.solver.effort.spent - searched)
        return leads

    def _solved(self, state: Playing[Any], actions: Sequence[Action]) -> list[float]:
        """The exact leads through `Game.apply` or, if that takes too long, none now or later."""
        game: Game[Any] = Game(self.example._setup, state, self.view.step)
        exact = Exact(game, self.lead, Effort(ENDING_POSITIONS))
        try:
            leads = [exact.value(game.apply(action)) for action in actions]
        except TooLongError:
            leads, self.is_ending = [], False
        self.spent += STEP_COST * exact.effort.spent
        return leads

    def _through_the_rules(
        self, start: State[Any], action: Any, played: dict[object, Any]
    ) -> float:
        """Go by `Game.apply` for as long as the quick position cannot take over."""
        game: Game[Any] = Game(self.example._setup, start, self.view.step)
        auction: list[Bidding] = []
        for _ in range(LONGEST_DEAL):
            game = game.apply(action)
            self.spent += STEP_COST
            state = game.state
            if game.is_over or state.deal.number != start.deal.number:
                break
            if self.play_outs:
                action = self.play_outs(game.view(game.turn), self.rng)
            elif isinstance(state, Playing) and (model := self.models.of(state)).is_quick:
                return self._played_out(state, model, played, auction)
            else:
                auction += [state] * isinstance(state, Bidding)
                action = self.manners.choose(state, game.legal_actions)
        return self.lead(tuple(map(sub, game.scores, self.view.scores)))

    def _played_out(
        self,
        state: Playing[Any],
        model: Model,
        played: dict[object, Any],
        auction: Sequence[Bidding],
    ) -> float:
        # Contracts with the same terms and goals are played alike, so one play-out serves them all.
        key = state.play, *[goal[0] for goal in model.habits.goals]
        if key not in played:
            position = self.models.position(state)
            played[key] = model.habits.play_out(position)
            self.spent += position.tricks_left() * len(position.hands) + TRIAL_COST
        (won, points), contract = played[key], state.deal.contract
        # A contract that goes well down is taken to be doubled, if the game has such a call.
        if isinstance(contract, Contract):
            side = self.rules.side(contract.declarer)
            chances = [each for each in auction[-len(won) + 1 :] if each.turn not in side]
            is_well_down = sum([won[seat] for seat in side]) < contract.tricks - 1
            for call in self.rules.legal_actions(chances[-1]) if is_well_down and chances else ():
                if doubled := self.manners.doubled(chances[-1], call):
                    model = self.models.of(doubled)
        return self.lead(model.payoff(won, points))
