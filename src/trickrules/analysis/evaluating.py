"""What each action is worth, judged on what one seat knows."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from trickrules._engine.decision import Decision
from trickrules._engine.random_trials import RandomTrials
from trickrules._engine.trials import Trials
from trickrules._support.checks import whole_number
from trickrules._support.estimates import Estimate, estimate
from trickrules.core.actions import Action
from trickrules.core.rules import Rules
from trickrules.core.view import A, View, require_view
from trickrules.tricks import TrickGame

FEWEST_GUESSES, MOST_GUESSES = 30, 5000


def evaluate(
    view: View[Rules[object, A, object]], rng: Random, *, budget: int = 150_000
) -> dict[A, Estimate]:
    """Each legal action, mapped to an `Estimate` of the seat's margin at the end of this deal.

    The margin is the seat's points in the deal, less the mean of its opponents'. Each action is
    tried on the same guesses at the unseen cards, and played out as `TrickBot` does. So the
    interval covers the luck of the guesses, and not the faults of that play. A game that is no
    `TrickGame` is played on at random until its scores change.

    Args:
        view: The view of the seat to act. Any other has no legal actions, and gives `{}`.
        rng: The source of chance.
        budget: About how many cards to play out. Each action gets 30 to 5,000 guesses.

    Raises:
        SetupError: The game cannot be sampled.

    Examples:
        >>> import trickrules as tr
        >>> view = tr.new_game("euchre", seed=1).view(1)
        >>> values = evaluate(view, Random(0))
        >>> print(max(values, key=lambda action: values[action].value))
        pass
    """
    require_view(view)
    budget = whole_number(budget, "budget", 1)
    if not view.legal_actions:
        return {}
    _, margins = margins_of(view, rng, budget)
    return {action: estimate(margins[action]) for action in view.legal_actions}


def margins_of(
    view: View[Any], rng: Random, budget: int, *, is_for_the_match: bool = False
) -> tuple[Decision | RandomTrials, dict[Action, Sequence[float]]]:
    """Try every legal action on the same guesses, and give the margin that it had on each."""
    budget = whole_number(budget, "budget", 1)
    trials: Trials | RandomTrials
    runner: Decision | RandomTrials
    if isinstance(view.rules, TrickGame):
        trials = Trials(view, rng, is_for_the_match=is_for_the_match)
        runner, alike = Decision(trials, budget), trials.equivalents()
    else:
        runner = trials = RandomTrials(view, rng)
        alike = {action: action for action in view.legal_actions}
    tried, rows = [*dict.fromkeys(alike.values())], list[list[float]]()
    while len(rows) < FEWEST_GUESSES or (trials.spent < budget and len(rows) < MOST_GUESSES):
        rows.append(runner.run(tried))
    margins = dict(zip(tried, zip(*rows, strict=True), strict=True))
    return runner, {action: margins[alike[action]] for action in view.legal_actions}
