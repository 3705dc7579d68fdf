"""Choose among actions by trials, dropping the hopeless ones as the evidence comes in."""

from __future__ import annotations

from collections.abc import Sequence
from math import log2, sqrt
from operator import sub

from trickrules._search.trials import Trials
from trickrules.actions import Action

FIRST_LOOK = 6  # Guesses before any action is dropped.
FEW_GUESSES = 40
# These are in standard errors.
HOPELESS = 2.0  # An action this far behind the best is dropped.
CONVINCING = 0.5  # The sensible action is given up for one of two that is this far ahead.
BEYOND_DOUBT = 4.0


def best_action(trials: Trials, budget: int) -> Action:
    """The action with the best trials, or the sensible one if they cannot tell the two apart."""
    sensible, alike = trials.sensible(), trials.alike()
    best = usual = alike[sensible]
    leads: dict[Action, list[float]] = {alike[each]: [] for each in (usual, *trials.promising())}
    convincing = CONVINCING * sqrt(log2(len(leads)))  # The best of many is ahead partly by luck.
    look, is_spent = FIRST_LOOK, False
    while len(leads) > 1 and not is_spent:
        for results, lead in zip(leads.values(), trials.run([*leads]), strict=True):
            results.append(lead)
        is_spent = trials.spent >= budget
        if len(leads[usual]) >= look or is_spent:
            look += look // 2
            best = max(leads, key=lambda action: sum(leads[action]))
            leads = {
                action: results
                for action, results in leads.items()
                if action == usual or _margin(leads[best], results) < HOPELESS
            }
            if len(leads) == 2 and _margin(leads[best], leads[usual]) > BEYOND_DOUBT:
                break
    # The fewer the guesses, the more the rules of thumb count for beside them.
    convincing *= sqrt(max(1, FEW_GUESSES / max(1, len(leads[usual]))))
    needed = BEYOND_DOUBT if trials.looks_like_a_blunder(best, sensible) else convincing
    return best if _margin(leads[best], leads[usual]) > needed else sensible


def _margin(ahead: Sequence[float], behind: Sequence[float]) -> float:
    """By how many standard errors one action's leads beat another's on the same guesses."""
    gaps: list[float] = [*map(sub, ahead, behind)]
    count = len(gaps)
    if count < 2 or not (total := sum(gaps)):
        return 0.0
    # A few guesses that happen to agree prove little, so one more is allowed for that disagrees.
    spread = sum([gap * gap for gap in gaps]) / count - (total / count) ** 2 * count / (count + 1)
    return total / sqrt(spread * count)
