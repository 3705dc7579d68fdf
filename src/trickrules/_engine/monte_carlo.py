"""Choose among actions by trials, dropping the hopeless ones as the evidence comes in."""

from __future__ import annotations

from collections.abc import Sequence
from math import log2, sqrt
from operator import sub

from trickrules._engine.trials import Trials
from trickrules.actions import Action

FIRST_LOOK = 6  # Guesses before any action is dropped.
FEW_GUESSES = 40
# These are in standard errors.
HOPELESS = 2.0  # An action this far behind the best is dropped.
CONVINCING = 0.5  # The sensible action is given up for one of two that is this far ahead.
BEYOND_DOUBT = 4.0


def best_action(trials: Trials, budget: int) -> Action:
    """The action with the best trials, or the sensible one if they cannot tell the two apart."""
    sensible, alike = trials.sensible(), trials.equivalents()
    best = usual = alike[sensible]
    margins: dict[Action, list[float]] = {alike[each]: [] for each in (usual, *trials.promising())}
    convincing = CONVINCING * sqrt(log2(len(margins)))  # The best of many is ahead partly by luck.
    look, is_spent = FIRST_LOOK, False
    while len(margins) > 1 and not is_spent:
        for results, margin in zip(margins.values(), trials.run([*margins]), strict=True):
            results.append(margin)
        is_spent = trials.spent >= budget
        if len(margins[usual]) >= look or is_spent:
            look += look // 2
            best = max(margins, key=lambda action: sum(margins[action]))
            margins = {
                action: results
                for action, results in margins.items()
                if action == usual or _advantage(margins[best], results) < HOPELESS
            }
            if len(margins) == 2 and _advantage(margins[best], margins[usual]) > BEYOND_DOUBT:
                break
    # The fewer the guesses, the more the heuristics count for beside them.
    convincing *= sqrt(max(1, FEW_GUESSES / max(1, len(margins[usual]))))
    needed = BEYOND_DOUBT if trials.looks_like_a_blunder(best, sensible) else convincing
    return best if _advantage(margins[best], margins[usual]) > needed else sensible


def _advantage(ahead: Sequence[float], behind: Sequence[float]) -> float:
    """By how many standard errors one action's margins beat another's on the same guesses."""
    gaps: list[float] = [*map(sub, ahead, behind)]
    count = len(gaps)
    if count < 2 or not (total := sum(gaps)):
        return 0.0
    # A few guesses that happen to agree prove little, so one more is allowed for that disagrees.
    spread = sum([gap * gap for gap in gaps]) / count - (total / count) ** 2 * count / (count + 1)
    return total / sqrt(spread * count)
