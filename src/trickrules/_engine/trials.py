"""Try actions on guesses at the unseen cards, and play each out to the end of the deal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from random import Random
from typing import Any, NamedTuple

from trickrules._engine.deal_solver import DealSolver
from trickrules._engine.guesses import Guess, Guesses, Reader
from trickrules._engine.heuristics import BIDS_WEIGHED, PASS, Heuristics
from trickrules._engine.models import Model, Models, score_of
from trickrules._engine.payoff import Basis, BasisError
from trickrules._engine.plainly_right import BEYOND_DOUBT, evidence_against, heads_the_trick
from trickrules._engine.plans import Plan, Planner
from trickrules._engine.playout import Ending
from trickrules._engine.sides import (
    Match,
    Side,
    is_past,
    margin_since,
    points_since,
    side_at_the_end,
)
from trickrules._engine.solver import Effort, Solver, TooLongError
from trickrules.actions import Action
from trickrules.game import Game, origin_of
from trickrules.sampling import unseen_cards
from trickrules.tricks import Bidding, Contract, DealResult, Play, Playing, Score
from trickrules.tricks.contracts import called_cards, declarer_of
from trickrules.tricks.sides import true_sides
from trickrules.tricks.states import LayingDown, State
from trickrules.view import View

# What other work costs, in cards played out. The last is for a card that the plain rules replay.
GUESS_COST, TRIAL_COST, STEP_COST, SOLVER_COST, REPLAY_COST = 25, 10, 35, 8, 8
# An ending is played exactly from this many cards, if that takes no more than so many positions.
ENDING, ENDING_POSITIONS = 9, 1000
GUESSES_TO_WEIGH_A_CALL = 4
GUESSES_A_ROUND = 3  # Of the first round between plans. Each later one has twice as many.
# In standard deviations of its result: what a call must be worth, to open and to outbid another,
# and how much less for each deal too many that has been thrown in.
TO_OPEN, TO_OUTBID, IMPATIENCE = 0.1, 0.45, 0.15
LONGEST_DEAL = 1000


class Result(NamedTuple):
    """How a trial of a call went: the seat's own tricks, and whether its side made any contract."""

    tricks: int
    is_made: bool | None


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
        # Until somebody has scored, a deal is played for its points, even if it is the only one.
        is_under_way = is_for_the_match and any(view.scores)
        self.match = Match(view.rules, self.example.deal) if is_under_way else None
        self.models = Models(view.rules)
        self.heuristics = Heuristics(self.models, self.origin.decks)
        self.guesses = Guesses(view, self.heuristics, self.example, reads)
        self.effort = Effort(inf)
        self.solver_for = cache(partial(Solver, effort=self.effort))
        hands = (zone for zone in view.zones if zone.name == "hand")
        self.is_ending = sum(zone.count for zone in hands) <= ENDING
        self.follow_ups: dict[Action, Plan] = {}  # The calls that the seat would make after each.
        self.results = defaultdict[Action, list[Result]](list)
        self._latest: Result | None = None
        self.is_auction = isinstance(self.example, Bidding)
        self.is_planning = self._needs_plans()
        # If only cards are left to play, all the guesses share a model and a position.
        self.model: Model | None = None
        if isinstance(self.example, Playing):
            self.position, model = self.models.position(self.example), self.models.of(self.example)
            self.model = model if model.is_only_card_play else None

    def _needs_plans(self) -> bool:
        """Whether a call is due, of which the heuristics cannot tell what it undertakes."""
        state, legal = self.example, self.view.legal_actions
        if not isinstance(state, Bidding) or isinstance(state, LayingDown):
            return False
        if PASS not in legal and all(hasattr(call, "tricks") for call in legal):
            return False
        calls = legal[: BIDS_WEIGHED + 1]
        is_read = any(self.heuristics.claim(state, call) for call in calls)
        likely = self.heuristics.standing(state)
        return not (is_read or (PASS in legal and likely and self.heuristics.claim_of(likely)))

    def caution(self) -> float:
        """By how many standard deviations a planned call must look better than the sensible one."""
        if PASS not in self.view.legal_actions:
            return 0
        deal, is_opened = self.example.deal, self.heuristics.standing(self.example)
        thrown_in = max(0, deal.number - 1.2 * deal.deals_scored)
        return float((TO_OUTBID if is_opened else TO_OPEN) - IMPATIENCE * thrown_in)

    def sensible(self) -> Action:
        """What the heuristics would do."""
        legal = self.view.legal_actions
        if self.is_planning and PASS not in legal:
            return next(iter(self.follow_ups), legal[0])
        return self.heuristics.choose(self.example, legal, self.follow_ups.get(legal[0], ()))

    def promising(self, budget: int) -> list[Action]:
        """The legal actions, less the bids that the side's cards are plainly too weak for.

        A gift is taken first, since whatever else the seat might do can still be done after it.
        """
        state, actions = self.example, [*self.view.legal_actions]
        if isinstance(state, Playing):
            calls = (action for action in actions if not isinstance(action, Play))
            return [call for call in calls if self.heuristics.is_a_gift(state, call)] or actions
        if isinstance(state, LayingDown):
            plans = [*Planner(self.heuristics, state).follow_ups(state)]
            self.follow_ups = dict.fromkeys(actions, self._best_plans(plans, budget // 2)[0])
            return actions
        if self.is_planning:
            return self._planned(state, actions, budget // 2)
        deals = [self.guesses.draw(self.rng).hands for _ in range(GUESSES_TO_WEIGH_A_CALL)]
        self.spent += GUESS_COST * self.guesses.candidates * len(deals)
        return [call for call in actions if self.heuristics.is_reasonable(state, call, deals)]

    def _planned(self, state: Bidding, legal: list[Action], budget: int) -> list[Action]:
        """The calls that begin the best few plans, each of which gets its follow-up."""
        planner, calls = Planner(self.heuristics, state), [call for call in legal if call != PASS]
        likely = self.heuristics.standing(state)
        if (
            PASS in legal
            and likely
            and declarer_of(likely.deal.contract) in self.rules.side(self.seat)
        ):
            calls = calls * (
                declarer_of(likely.deal.contract) == self.seat
            )  # Leave a partner's bid alone.
        plans = [
            (call, *rest)
            for call in planner.first_calls(calls)
            for rest in planner.follow_ups(self.heuristics.after(state, call))
        ]
        best = self._best_plans(plans, budget)
        for first, *rest in best:
            self.follow_ups.setdefault(first, tuple(rest))
        promising = [*self.follow_ups][:3]
        self.follow_ups |= {call: best[0][1:] for call in calls if call not in self.follow_ups}
        return promising

    def _best_plans(self, plans: list[Plan], budget: int) -> list[Plan]:
        """The plans, best first. Each round drops the worse half, and tries the rest for longer."""
        totals, dropped, guesses = dict.fromkeys(plans, 0.0), list[Plan](), GUESSES_A_ROUND
        while len(plans) > 2 and self.spent < budget:
            for done in range(1, guesses + 1):
                for plan, margin in zip(plans, self._try(plans), strict=True):
                    totals[plan] += margin
                if done >= GUESSES_A_ROUND and self.spent >= budget:
                    break
            plans = sorted(plans, key=totals.__getitem__, reverse=True)
            half = (len(plans) + 1) // 2
            plans, dropped, guesses = plans[:half], plans[half:] + dropped, 2 * guesses
        return plans + dropped

    def evidence_against(self, sensible: Action, other: Action) -> float:
        """By how many standard errors another action must beat one that is plainly right, or 0."""
        if not isinstance(state := self.example, Playing):
            return 0
        if not (isinstance(other, Play) and isinstance(sensible, Play)):
            return 0 if isinstance(sensible, Play) else BEYOND_DOUBT  # It is a good declaration.
        if len(self.view.details.sides) != len(true_sides(self.rules, state)):
            return 0  # The example has a guess at a secret partner.
        position, play_outs = self.models.position(state), self.models.of(state).play_outs
        cards = position.number_of(sensible.card), position.number_of(other.card)
        return evidence_against(position, play_outs, state.deal.contract, *cards)

    def sure_to_win(self, play: Play) -> str:
        """`takes_trick` or `top_card`, if a card is sure to win a trick that the seat wants."""
        state = self.example
        position, goal = (
            self.models.position(state),
            self.models.of(state).play_outs.goals[state.play.turn],
        )
        card, tables = position.number_of(play.card), position.tables
        if position.terms.gather or not (
            goal[goal.tally(position.won)] and heads_the_trick(position, card)
        ):
            return ""
        if len(position.trick) + 1 == len(position.rounds[position.turn]):
            return "takes_trick"
        unseen = tables.mask(unseen_cards(self.view)) | tables.mask(
            each
            for zone in self.view.zones
            if zone.name == "hand" and zone.owner != position.turn
            for each in zone.cards
        )
        return "" if (tables.beaten_by[card] | tables.wild) & unseen else "top_card"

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
        return self._try([(action, *self.follow_ups.get(action, ())) for action in actions])

    def _try(self, plans: Sequence[Plan]) -> list[float]:
        guess = self.guesses.draw(self.rng)
        self.spent += GUESS_COST * (1 + self.guesses.candidates)
        while True:
            try:
                return self._margins(guess, plans)
            except BasisError as error:
                self.models.basis = error.basis

    def _margins(self, guess: Guess, plans: Sequence[Plan]) -> list[float]:
        if isinstance(self.example, Playing) and not self.own_bot:
            actions = [plan[0] for plan in plans]
            if self.model:
                return self._on_the_position(guess, self.model, actions)
            if self.is_ending and (margins := self._solved(guess.state, actions)):
                return margins
        endings: dict[object, Ending] = {}
        side = Side.of(self.rules, self.example, self.seat).playing_for(self.match)
        nothing_scored = side.margin([0] * self.rules.players)
        margins = []
        for plan in plans:
            self._latest, is_out = None, self._leaves_the_auction(plan)
            margins.append(
                nothing_scored if is_out else self._through_the_rules(guess.state, plan, endings)
            )
            if self._latest and plan[1:] == self.follow_ups.get(plan[0], ()):
                self.results[plan[0]].append(self._latest)
        return margins

    def _note(self, contract: Any, side: Side, won: Sequence[int], points: Sequence[int]) -> None:
        is_made = None
        if declarer_of(contract) in side.seats:
            taken, scores = sum([won[seat] for seat in side.seats]), tuple(map(Score, points))
            is_made = DealResult(contract, taken, tuple(won), scores, (), None).is_made
        self._latest = Result(won[self.seat], is_made)

    def _leaves_the_auction(self, plan: Plan) -> bool:
        """Whoever then wins it is taken to break even, since nothing tells what its calls meant."""
        if not (self.is_planning and plan == (PASS,)):
            return False
        likely = self.heuristics.standing(self.heuristics.after(self.example, PASS))
        declarer = likely and declarer_of(likely.deal.contract)
        return not likely or declarer not in (None, *self.rules.side(self.seat))

    def _on_the_position(self, guess: Guess, model: Model, actions: Sequence[Any]) -> list[float]:
        models, position, margins = self.models, self.position, []
        side = Side.among(self.view.details.sides, self.seat)
        if called_cards(self.example.deal.contract):  # Each guess has its own partners.
            side, model = Side.of(self.rules, guess.state, self.seat), models.of(guess.state)
        side = side.playing_for(self.match)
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
    ) -> float:
        """Go by the plain rules, until only cards are left to play."""
        rules, state, auction, later = self.rules, start, list[Bidding](), [*plan]
        for steps in range(LONGEST_DEAL):
            if (
                steps
                and isinstance(state, Playing)
                and not self.own_bot
                and (model := self.models.of(state)).is_only_card_play
            ):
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
            self.spent += STEP_COST * (2 if isinstance(action, Play) and self.is_planning else 1)
            if is_past(start, state):
                break
        if rules.ends_deal(start, state) and (result := state.deal.last_result):
            side = side_at_the_end(rules, start, state, self.seat)
            self._note(result.contract, side, result.tricks_won, points_since(rules, start, state))
        return margin_since(rules, start, state, self.seat, self.match)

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
        side = Side.of(self.rules, state, self.seat).playing_for(self.match)
        points = score_of(ending, payoff, model.play_outs.tables)
        self._note(state.deal.contract, side, ending[0], points)
        return side.margin(points)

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
