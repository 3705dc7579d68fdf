"""What to do, and why, in a player's terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any, Generic

import attrs

from trickrules._engine.decision import Decision
from trickrules._engine.monte_carlo import advantage
from trickrules._engine.trials import Result
from trickrules._support.checks import require_rng
from trickrules._support.estimates import Estimate, estimate
from trickrules.analysis.evaluating import margins_of
from trickrules.bots import SearchBot, TrickBot, choices, default_bot, random_bot
from trickrules.core.actions import Action
from trickrules.core.rules import Rules
from trickrules.core.view import A, View
from trickrules.messages import say
from trickrules.tricks import Pass, Play

MEASURABLY = 2.5  # By how many standard errors one action must beat another, on the same guesses.


@attrs.frozen(kw_only=True)
class Advice(Generic[A]):
    """The legal actions from the best down, and why the first is best. `say` puts it into words.

    Attributes:
        ranking: Every legal action, with the advised one first.
        values: What each is worth, as for `evaluate` or, if the deal can end the match, with a
            prize for winning that. It is empty if the `reason` is `only`, `own_bot` or
            `random`.
        as_good: The other actions that are not measurably worse than the first.
        reason: `only`, `level`, `makes`, `bid_fails`, `tricks`, `takes_trick`, `top_card`, `gains`,
            `close`, `own_bot` or `random`. The manual's guide to analysis explains them.
        amount: The reason's figure, if it has one: times in 10, tricks or points.
    """

    ranking: tuple[A, ...]
    values: Mapping[A, Estimate] = attrs.field(factory=dict, hash=False)
    as_good: tuple[A, ...] = ()
    reason: str
    amount: float | None = None

    def __str__(self) -> str:
        return say(self)


def advise(
    view: View[Rules[object, A, object]], rng: Random, *, budget: int = 150_000
) -> Advice[A]:
    """Rank the legal actions on what a seat knows, and give a reason that the trials bear out.

    Args:
        view: The view of the seat to act.
        rng: The source of chance.
        budget: As for `evaluate`.

    Raises:
        SetupError: It is not this seat's turn.

    Examples:
        >>> import trickrules as tr
        >>> advice = advise(tr.new_game("euchre", seed=1).view(1), Random(0))
        >>> str(advice.ranking[0]), advice.reason
        ('pass', 'bid_fails')
    """
    legal = choices(view)
    require_rng(rng)
    if len(legal) == 1:
        return Advice(ranking=legal, reason="only")
    bot = default_bot(view.rules)
    # A game's own bot knows what its calls mean to a partner, and trials do not.
    has_own_calls = type(bot) not in (TrickBot, SearchBot) and not isinstance(legal[-1], Play)
    if has_own_calls or not view.rules.can_sample:
        choice = legal[[*map(str, legal)].index(str(bot(view, rng)))]
        reason = "random" if bot is random_bot else "own_bot"
        return Advice(ranking=_first(choice, legal), reason=reason)
    decision, margins = margins_of(view, rng, budget, is_for_the_match=True)
    ranking = tuple(sorted(legal, key=lambda action: -sum(margins[action])))
    if isinstance(decision, Decision):
        sensible: Any = decision.sensible()
        if advantage(margins[ranking[0]], margins[sensible]) <= decision.evidence_against(
            sensible, ranking[0]
        ):
            ranking = _first(sensible, ranking)
    best, *others = ranking
    as_good = tuple(each for each in others if advantage(margins[best], margins[each]) < MEASURABLY)
    worse = [each for each in others if each not in as_good]
    reason, amount = (
        _in_a_players_terms(decision, ranking) if isinstance(decision, Decision) else ("", None)
    )
    if not reason and worse and not (isinstance(decision, Decision) and decision.trials.match):
        reason, amount = "gains", round(fmean(margins[best]) - fmean(margins[worse[0]]), 1) or None
    if reason in ("", "gains") and amount is None:
        reason = "close" if worse else "level"
    values = {action: estimate(margins[action]) for action in ranking}
    return Advice(ranking=ranking, values=values, as_good=as_good, reason=reason, amount=amount)


def _first(choice: A, actions: Sequence[A]) -> tuple[A, ...]:
    return choice, *(action for action in actions if action != choice)


def _in_a_players_terms(decision: Decision, ranking: Sequence[Action]) -> tuple[str, float | None]:
    best = ranking[0]
    if isinstance(best, Play):
        return decision.sure_to_win(best), None
    if best == Pass():
        chance = _in_ten(decision.results[ranking[1]])
        return ("bid_fails", chance) if chance is not None and chance <= 5 else ("", None)
    if (chance := _in_ten(results := decision.results[best])) is not None:
        return "makes", chance
    if (bid := getattr(best, "tricks", None)) == 0 and results:
        return "makes", round(10 * fmean([not each.tricks for each in results]))
    if bid and results:
        return "tricks", round(fmean([each.tricks for each in results]))
    return "", None


def _in_ten(results: Sequence[Result]) -> int | None:
    """How often the seat's side made its contract, in the trials in which it had one."""
    made = [each.is_made for each in results if each.is_made is not None]
    return round(10 * fmean(made)) if 2 * len(made) > len(results) else None
