"""One seat's decision: try the promising actions, and drop the hopeless as the evidence comes in.

A seat's call is often only the first of several: in Skat it bids, takes the skat and names a game.
A *plan* is such a run of its own calls. Each is tried as a whole on many guesses, so that no later
call is chosen with a look at the hidden cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf, log2, sqrt
from operator import sub
from statistics import fmean, pstdev
from typing import Any, TypeAlias

from trickrules import Action, Card
from trickrules._engine.heuristics import BIDS_WEIGHED, PASS, is_forecast
from trickrules._engine.sides import Scored
from trickrules._engine.tactics import BEYOND_DOUBT, Tactics
from trickrules._engine.trials import GUESS_COST, Plan, Trials
from trickrules._support.members import parts_of
from trickrules.tricks import Bidding, Call, Play, Playing
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.showing import true_sides
from trickrules.tricks.states import laying_down

Margins: TypeAlias = Mapping[Action, Sequence[float]]
"""How each action did, on each of the same guesses."""

FIRST_LOOK = 6  # Guesses before any action is dropped.
FEW_GUESSES = 40
# These are in standard errors.
HOPELESS = 2.0  # An action this far behind the best is dropped.
CONVINCING = 0.5  # The sensible action is given up for one of two that is this far ahead.
FEW_CALLS = 8  # So many are all tried.
FIRST_CALLS_ALIKE, LATER_CALLS_ALIKE = 2, 1  # Of more, so many that lead to the same terms.
CARDS_NAMED = 3  # For each of those, how many cards are tried in a call that names one.
LONGEST_PLAN = 3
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
    """A choice by `Trials`. Half of its `budget` may go on choosing among plans.

    Attributes:
        is_planning: Whether a call is due, of which the heuristics cannot tell what it undertakes.
        follow_ups: For each action, the calls that the seat would make after it.
        promising: The legal actions, less those that the cards are plainly too weak for.
        results: How the trials of each call have gone.
    """

    def __init__(self, trials: Trials, budget: int) -> None:
        self.trials, self.heuristics, self.example = trials, trials.heuristics, trials.example
        self.legal, self.budget = trials.view.legal_actions, budget
        self.is_auction, self.is_planning = isinstance(self.example, Bidding), self._needs_plans()
        self.follow_ups: dict[Action, Plan] = {}
        self.results = defaultdict[Action, list[Scored]](list)
        self.promising = self._promising()

    def best_action(self) -> Action:
        """Try the promising actions until the budget is spent or one is left, and choose."""
        sensible, alike = self.sensible, self.trials.equivalents()
        usual = alike[sensible]
        margins: dict[Action, list[float]] = {alike[each]: [] for each in (usual, *self.promising)}
        tried, look, is_spent = len(margins), FIRST_LOOK, False
        while len(margins) > 1 and not is_spent:
            for results, margin in zip(margins.values(), self.run([*margins]), strict=True):
                results.append(margin)
            is_spent = self.trials.spent >= self.budget
            if len(margins[usual]) >= look or is_spent:
                look += look // 2
                best = max(margins, key=lambda action: sum(margins[action]))
                hopeful = [a for a in margins if advantage(margins[best], margins[a]) < HOPELESS]
                margins = {action: margins[action] for action in (usual, *hopeful)}
                if len(margins) == 2 and advantage(margins[best], margins[usual]) > BEYOND_DOUBT:
                    break
        choice = self.chosen(margins, usual, tried)
        return sensible if choice == usual else choice

    def chosen(self, margins: Margins, usual: Action, tried: int) -> Action:
        """The best of so many `tried` actions, or the `usual` one if the trials leave a doubt."""
        best, match = max(margins, key=lambda action: sum(margins[action])), self.trials.match
        if self.is_auction and match and match.is_mostly_lost(margins[usual]):
            return best  # Caution is for a seat that has something to lose.
        calls = [action for action in margins if isinstance(action, Call) and action != PASS]
        if self.is_auction and calls and len(margins) > 1 and (best in calls or self.is_planning):
            best = max(calls, key=lambda call: self._prudent_value(call, margins[call]))
        guesses = len(margins[usual])
        if self.is_planning:  # The heuristics have no opinion of such calls.
            convincing = self._caution() * sqrt(guesses)
        else:  # The best of many is ahead partly by luck, and the more so on few guesses.
            convincing = CONVINCING * sqrt(log2(tried) * max(1, FEW_GUESSES / max(1, guesses)))
        needed = self.evidence_against(best) or convincing
        return best if advantage(margins[best], margins[usual]) > needed else usual

    def run(self, actions: Sequence[Action]) -> list[float]:
        """The margin that each action ends in, all on the same guess, so that luck cancels out."""
        tried = [action for action in actions if not self._leaves_the_auction(action)]
        plans = [(action, *self.follow_ups.get(action, ())) for action in tried]
        margins, scores = self.trials.run(plans)
        for action, score in zip(tried, scores, strict=True) if self.is_auction else ():
            self.results[action].append(score)
        by_action = dict(zip(tried, margins, strict=True))
        return [by_action.get(action, self.trials.margin_of_no_score) for action in actions]

    def _leaves_the_auction(self, action: Action) -> bool:
        """Whoever then wins it is taken to break even, since nothing tells what its calls meant."""
        if not (self.is_planning and action == PASS):
            return False
        likely = self.heuristics.play_after(self.example, PASS)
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

    def _promising(self) -> list[Action]:
        state, actions, trials = self.example, [*self.legal], self.trials
        if isinstance(state, Playing):
            # A gift is taken first, since whatever else the seat might do can be done after it.
            calls = (action for action in actions if not isinstance(action, Play))
            return [call for call in calls if self.heuristics.is_a_gift(state, call)] or actions
        if laying_down(state):
            plans = [*self._ways_on(state)]
            self.follow_ups = dict.fromkeys(actions, self._ranked(plans)[0])
            return actions
        if self.is_planning:
            return self._planned(state)
        deals = [trials.guesses.draw(trials.rng).hands for _ in range(GUESSES_TO_WEIGH_A_CALL)]
        trials.spent += GUESS_COST * trials.guesses.candidates * len(deals)
        return [call for call in actions if self.heuristics.is_reasonable(state, call, deals)]

    # Plans, for an auction whose calls say nothing that the heuristics can read.

    def _planned(self, state: Bidding) -> list[Action]:
        """The calls that begin the best few plans, each of which gets its follow-up."""
        likely = self.heuristics.standing(state)
        partners = set(self.trials.rules.side(state.turn)) - {state.turn}
        if PASS in self.legal and likely and declarer_of(likely.deal.contract) in partners:
            return []  # It leaves a partner's bid alone.
        calls = [call for call in self.legal if call != PASS]
        plans = [
            (call, *rest)
            for call in self._shortlist(state, calls, FIRST_CALLS_ALIKE)
            for rest in self._ways_on(self.heuristics.after(state, call))
        ]
        ranked = self._ranked(plans)
        for first, *rest in ranked:
            self.follow_ups.setdefault(first, tuple(rest))
        promising = [*self.follow_ups][:PLANS_KEPT]
        self.follow_ups |= {call: ranked[0][1:] for call in calls if call not in self.follow_ups}
        return promising

    def _ranked(self, plans: list[Plan]) -> list[Plan]:
        """The plans, best first. Each round drops the worse half, and tries the rest for longer."""
        totals, dropped, guesses = dict.fromkeys(plans, 0.0), list[Plan](), GUESSES_A_ROUND
        budget = self.budget // 2
        while len(plans) > 1 and (self.trials.spent < budget or not dropped):
            for done in range(1, guesses + 1):
                for plan, margin in zip(plans, self.trials.run(plans)[0], strict=True):
                    totals[plan] += margin
                if done >= GUESSES_A_ROUND and self.trials.spent >= budget:
                    break
            plans = sorted(plans, key=totals.__getitem__, reverse=True)
            half = (len(plans) + 1) // 2
            plans, dropped, guesses = plans[:half], plans[half:] + dropped, 2 * guesses
        return plans + dropped

    def _ways_on(self, state: Any, room: int = LONGEST_PLAN - 1) -> Iterator[Plan]:
        """Each way for the seat to go on from a state, if the others have no more to say."""
        state = self.heuristics.quietly(state, until=self._must_choose)
        is_same_deal = state.deal.number == self.example.deal.number
        if not (room and is_same_deal and self._must_choose(state)):
            yield ()
            return
        legal = tuple(self.heuristics.rules.legal_actions(state))
        for call in self._shortlist(state, legal, LATER_CALLS_ALIKE):
            for rest in self._ways_on(self.heuristics.after(state, call), room - 1):
                yield call, *rest

    def _must_choose(self, state: Any) -> bool:
        is_own = isinstance(state, Bidding) and not state.waiting and state.turn == self.trials.seat
        return is_own and PASS not in self.trials.rules.legal_actions(state)

    def _shortlist(self, state: Bidding, legal: Sequence[Action], alike: int) -> list[Action]:
        """Games list their calls from the cheapest up, so the first few on any terms will do."""
        if len(legal) <= FEW_CALLS:
            return [*legal]
        if all(len([*parts_of(call, Card)]) == 1 for call in legal):
            plays, alike = self._best_cards(state, legal), CARDS_NAMED * alike
        else:
            plays = {call: self.heuristics.play_after(state, call) for call in legal}
        kept, seen = [], Counter[object]()
        for call, likely in plays.items():
            seen[terms := (type(call), likely and likely.play.terms)] += 1
            if seen[terms] <= alike:
                kept.append(call)
        return kept

    def _best_cards(self, state: Bidding, legal: Sequence[Action]) -> dict[Action, Any]:
        """Calls that name a card, as for a partner, from the best that the seat lacks downwards.

        Each comes with the play that would follow, in which its card is weighed. A call may make
        its card's suit trump, so one call of each suit is followed to the play.
        """
        cards = {call: next(parts_of(call, Card)) for call in legal}
        one_a_suit = {card.suit: call for call, card in cards.items()}
        plays = {suit: self.heuristics.play_after(state, call) for suit, call in one_a_suit.items()}

        def merit(call: Action) -> float:
            card = cards[call]
            if card in state.hands[self.trials.seat] or not (likely := plays[card.suit]):
                return -1
            return self.heuristics.weights(likely).get(card.index, 0)

        return {call: plays[cards[call].suit] for call in sorted(legal, key=merit, reverse=True)}

    # What is known beforehand.

    @cached_property
    def sensible(self) -> Action:
        """What the heuristics would do."""
        first = self.legal[0]
        if self.is_planning and PASS not in self.legal:
            return next(iter(self.follow_ups), first)
        return self.heuristics.choose(self.example, self.legal, self.follow_ups.get(first, ()))

    def _caution(self) -> float:
        """By how many standard deviations a planned call must look better than the sensible one."""
        if PASS not in self.legal:
            return 0
        deal, is_opened = self.example.deal, self.heuristics.standing(self.example)
        too_many = max(0, deal.number - (1 + THROWN_IN_A_DEAL) * deal.deals_scored)
        to_speak = max(0, len(deal.scores) - 1 - len(self.example.auction))
        needed = TO_OUTBID if is_opened else TO_OPEN_LAST + FOR_A_LATER_SEAT * to_speak
        return float(needed - IMPATIENCE * too_many)

    def _prudent_value(self, call: Action, margins: Sequence[float]) -> float:
        """A call's mean margin, less something for risk: the riskiest is the most overrated."""
        is_nil, seat = self.heuristics.is_nil(self.example, call), self.trials.seat
        if is_nil and fmean([not each.won[seat] for each in self.results[call]]) < SAFE_NIL:
            return -inf
        for_risk = FOR_STAKES if tricks_bid(call) is None else FOR_TRICKS
        return fmean(margins) - for_risk * pstdev(margins)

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


def advantage(ahead: Sequence[float], behind: Sequence[float]) -> float:
    """By how many standard errors one action's margins beat another's on the same guesses."""
    gaps: list[float] = [*map(sub, ahead, behind)]
    count = len(gaps)
    if count < 2 or not (total := sum(gaps)):
        return 0.0
    # A few guesses that happen to agree prove little, so one more is allowed for that disagrees.
    spread = sum([gap * gap for gap in gaps]) / count - (total / count) ** 2 * count / (count + 1)
    return total / sqrt(spread * count)
