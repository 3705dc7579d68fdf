"""Choose among actions by trials, dropping the hopeless ones as the evidence comes in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import log2, sqrt
from operator import sub

from trickrules._engine.decision import Decision
from trickrules._engine.heuristics import PASS
from trickrules._engine.tactics import BEYOND_DOUBT
from trickrules.core.actions import Action
from trickrules.tricks import Call

FIRST_LOOK = 6  # Guesses before any action is dropped.
FEW_GUESSES = 40
# These are in standard errors.
HOPELESS = 2.0  # An action this far behind the best is dropped.
CONVINCING = 0.5  # The sensible action is given up for one of two that is this far ahead.


def best_action(decision: Decision, budget: int) -> Action:
    """Try the promising actions until the budget is spent or one is left, and choose."""
    sensible, alike = decision.sensible, decision.trials.equivalents()
    usual = alike[sensible]
    margins: dict[Action, list[float]] = {alike[each]: [] for each in (usual, *decision.promising)}
    tried, look, is_spent = len(margins), FIRST_LOOK, False
    while len(margins) > 1 and not is_spent:
        for results, margin in zip(margins.values(), decision.run([*margins]), strict=True):
            results.append(margin)
        is_spent = decision.trials.spent >= budget
        if len(margins[usual]) >= look or is_spent:
            look += look // 2
            best = max(margins, key=lambda action: sum(margins[action]))
            margins = {
                action: results
                for action, results in margins.items()
                if action == usual or advantage(margins[best], results) < HOPELESS
            }
            if len(margins) == 2 and advantage(margins[best], margins[usual]) > BEYOND_DOUBT:
                break
    choice = chosen(decision, margins, usual, tried)
    return sensible if choice == usual else choice


def chosen(
    decision: Decision, margins: Mapping[Action, Sequence[float]], usual: Action, tried: int
) -> Action:
    """The best of so many `tried` actions, or the `usual` one if the trials leave it in doubt."""
    best, match = max(margins, key=lambda action: sum(margins[action])), decision.trials.match
    if decision.is_auction and match and match.is_mostly_lost(margins[usual]):
        return best  # Caution is for a seat that has something to lose.
    calls = [action for action in margins if isinstance(action, Call) and action != PASS]
    if (
        decision.is_auction
        and calls
        and len(margins) > 1
        and (best in calls or decision.is_planning)
    ):
        best = max(calls, key=lambda call: decision.prudent_value(call, margins[call]))
    guesses = len(margins[usual])
    if decision.is_planning:  # The heuristics have no opinion of such calls.
        convincing = decision.caution() * sqrt(guesses)
    else:  # The best of many is ahead partly by luck, and the more so on few guesses.
        convincing = CONVINCING * sqrt(log2(tried) * max(1, FEW_GUESSES / max(1, guesses)))
    needed = decision.evidence_against(best) or convincing
    return best if advantage(margins[best], margins[usual]) > needed else usual


def advantage(ahead: Sequence[float], behind: Sequence[float]) -> float:
    """By how many standard errors one action's margins beat another's on the same guesses."""
    gaps: list[float] = [*map(sub, ahead, behind)]
    count = len(gaps)
    if count < 2 or not (total := sum(gaps)):
        return 0.0
    # A few guesses that happen to agree prove little, so one more is allowed for that disagrees.
    spread = sum([gap * gap for gap in gaps]) / count - (total / count) ** 2 * count / (count + 1)
    return total / sqrt(spread * count)
