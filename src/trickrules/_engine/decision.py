"""One seat's decision: which actions are worth trying, and what is known of them beforehand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import inf, sqrt
from statistics import fmean

from trickrules._engine.heuristics import BIDS_WEIGHED, PASS, is_forecast
from trickrules._engine.plans import Plan, Planner
from trickrules._engine.tactics import BEYOND_DOUBT, Tactics
from trickrules._engine.trials import GUESS_COST, Result, Trials
from trickrules.core.actions import Action
from trickrules.tricks import Bidding, Play, Playing
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.sides import true_sides
from trickrules.tricks.states import laying_down

GUESSES_TO_WEIGH_A_CALL = 4
GUESSES_A_ROUND = 3  # Of the first round between plans. Each later one has twice as many.
PLANS_KEPT = 3
# In standard deviations of its result, what a call must be worth: to outbid another; to open when
# all others have passed, which is below 0 since a table that keeps passing is no fun; how much more
# for each seat still to speak; and how much less for each deal too many that has been thrown in.
TO_OUTBID, TO_OPEN_LAST, FOR_A_LATER_SEAT, IMPATIENCE = 0.45, -0.3, 0.13, 0.15
# Between calls, each is marked down by so many standard deviations of its result: a bid of so many
# tricks, and a call of another kind, which mostly raises the stakes as going alone does.
FOR_TRICKS, FOR_STAKES = 0.2, 0.45
SAFE_NIL = 0.75  # Play-outs make a nil more often than real play does, so it must look this likely.
THROWN_IN_A_DEAL = 0.2  # So many for each scored deal are not too many.


class Decision:
    """It is given `Trials` for a view, and half of a `budget` may go on choosing among plans.

    Attributes:
        is_planning: Whether a call is due, of which the heuristics cannot tell what it undertakes.
        follow_ups: For each action, the calls that the seat would make after it.
        promising: The legal actions, less those that the cards are plainly too weak for.
        results: How the trials of each call have gone.
    """

    def __init__(self, trials: Trials, budget: int) -> None:
        self.trials, self.heuristics, self.example = trials, trials.heuristics, trials.example
        self.legal = trials.view.legal_actions
        self.is_auction, self.is_planning = isinstance(self.example, Bidding), self._needs_plans()
        self.follow_ups: dict[Action, Plan] = {}
        self.results = defaultdict[Action, list[Result]](list)
        self.promising = self._promising(budget // 2)

    def run(self, actions: Sequence[Action]) -> list[float]:
        """The margin that each action ends in, all on the same guess, so that luck cancels out."""
        tried = [action for action in actions if not self._leaves_the_auction(action)]
        plans = [(action, *self.follow_ups.get(action, ())) for action in tried]
        results = dict(zip(tried, self.trials.run(plans), strict=True))
        for action, result in results.items() if self.is_auction else ():
            self.results[action].append(result)
        no_score = self.trials.margin_of_no_score
        return [results[action].margin if action in results else no_score for action in actions]

    def _leaves_the_auction(self, action: Action) -> bool:
        """Whoever then wins it is taken to break even, since nothing tells what its calls meant."""
        if not (self.is_planning and action == PASS):
            return False
        likely = self.heuristics.standing(self.heuristics.after(self.example, PASS))
        own_side = self.trials.rules.side(self.trials.seat)
        return not likely or declarer_of(likely.deal.contract) not in (None, *own_side)

    # What to try.

    def _needs_plans(self) -> bool:
        state, legal = self.example, self.legal
        if not isinstance(state, Bidding) or laying_down(state) or is_forecast(legal):
            return False
        if any(self.heuristics.claim(state, call) for call in legal[: BIDS_WEIGHED + 1]):
            return False
        likely = self.heuristics.standing(state)
        return not (PASS in legal and likely and self.heuristics.claim_of(likely))

    def _promising(self, budget: int) -> list[Action]:
        state, actions, trials = self.example, [*self.legal], self.trials
        if isinstance(state, Playing):
            # A gift is taken first, since whatever else the seat might do can be done after it.
            calls = (action for action in actions if not isinstance(action, Play))
            return [call for call in calls if self.heuristics.is_a_gift(state, call)] or actions
        if laying_down(state):
            plans = [*Planner(self.heuristics, state).follow_ups(state)]
            self.follow_ups = dict.fromkeys(actions, self._ranked(plans, budget)[0])
            return actions
        if self.is_planning:
            return self._planned(state, budget)
        deals = [trials.guesses.draw(trials.rng).hands for _ in range(GUESSES_TO_WEIGH_A_CALL)]
        trials.spent += GUESS_COST * trials.guesses.candidates * len(deals)
        return [call for call in actions if self.heuristics.is_reasonable(state, call, deals)]

    def _planned(self, state: Bidding, budget: int) -> list[Action]:
        """The calls that begin the best few plans, each of which gets its follow-up."""
        likely = self.heuristics.standing(state)
        partners = set(self.trials.rules.side(state.turn)) - {state.turn}
        if PASS in self.legal and likely and declarer_of(likely.deal.contract) in partners:
            return []  # It leaves a partner's bid alone.
        planner = Planner(self.heuristics, state)
        calls = [call for call in self.legal if call != PASS]
        plans = [
            (call, *rest)
            for call in planner.first_calls(calls)
            for rest in planner.follow_ups(self.heuristics.after(state, call))
        ]
        ranked = self._ranked(plans, budget)
        for first, *rest in ranked:
            self.follow_ups.setdefault(first, tuple(rest))
        promising = [*self.follow_ups][:PLANS_KEPT]
        self.follow_ups |= {call: ranked[0][1:] for call in calls if call not in self.follow_ups}
        return promising

    def _ranked(self, plans: list[Plan], budget: int) -> list[Plan]:
        """The plans, best first. Each round drops the worse half, and tries the rest for longer."""
        totals, dropped, guesses = dict.fromkeys(plans, 0.0), list[Plan](), GUESSES_A_ROUND
        while len(plans) > 1 and (self.trials.spent < budget or not dropped):
            for done in range(1, guesses + 1):
                for plan, result in zip(plans, self.trials.run(plans), strict=True):
                    totals[plan] += result.margin
                if done >= GUESSES_A_ROUND and self.trials.spent >= budget:
                    break
            plans = sorted(plans, key=totals.__getitem__, reverse=True)
            half = (len(plans) + 1) // 2
            plans, dropped, guesses = plans[:half], plans[half:] + dropped, 2 * guesses
        return plans + dropped

    # What is known beforehand.

    @cached_property
    def sensible(self) -> Action:
        """What the heuristics would do."""
        first = self.legal[0]
        if self.is_planning and PASS not in self.legal:
            return next(iter(self.follow_ups), first)
        return self.heuristics.choose(self.example, self.legal, self.follow_ups.get(first, ()))

    def caution(self) -> float:
        """By how many standard deviations a planned call must look better than the sensible one."""
        if PASS not in self.legal:
            return 0
        deal, is_opened = self.example.deal, self.heuristics.standing(self.example)
        too_many = max(0, deal.number - (1 + THROWN_IN_A_DEAL) * deal.deals_scored)
        to_speak = max(0, len(deal.scores) - 1 - len(self.example.auction))
        needed = TO_OUTBID if is_opened else TO_OPEN_LAST + FOR_A_LATER_SEAT * to_speak
        return float(needed - IMPATIENCE * too_many)

    def prudent_value(self, call: Action, margins: Sequence[float]) -> float:
        """A call's mean margin, less something for risk: the riskiest is the most overrated."""
        is_nil = self.heuristics.is_nil(self.example, call)
        if is_nil and fmean([not each.tricks for each in self.results[call]]) < SAFE_NIL:
            return -inf
        mean = fmean(margins)
        spread = sqrt(fmean([(margin - mean) ** 2 for margin in margins]))
        return mean - (FOR_TRICKS if tricks_bid(call) is not None else FOR_STAKES) * spread

    def evidence_against(self, other: Action) -> float:
        """By how many standard errors another action must beat an obviously right one, or 0."""
        sensible, state, view = self.sensible, self.example, self.trials.view
        if not isinstance(state, Playing):
            return 0
        if not (isinstance(other, Play) and isinstance(sensible, Play)):
            return 0 if isinstance(sensible, Play) else BEYOND_DOUBT  # It is a good declaration.
        if len(view.details.sides) != len(true_sides(view.rules, state)):
            return 0  # The example has a guess at a secret partner.
        needed, match = self.tactics.evidence_against(sensible.card, other.card), self.trials.match
        # What is right for the deal may lose the match.
        return min(needed, BEYOND_DOUBT) if match and match.endings else needed

    @cached_property
    def tactics(self) -> Tactics:
        return Tactics(self.trials.view, self.trials.models, self.example)
