"""What to do, and why, in a player's terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any, Generic

import attrs

from trickrules._engine.decision import Decision
from trickrules._engine.monte_carlo import advantage, chosen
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
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.contracts import declarer_of

MEASURABLY = 2.5  # By how many standard errors one action must beat another, on the same guesses.
EVEN = 5  # Times in 10.


@attrs.frozen(kw_only=True)
class Advice(Generic[A]):
    """The legal actions from the best down, and why the first is best. `say` puts it into words.

    Attributes:
        ranking: Every legal action, with the advised one first.
        values: What each is worth: as for `evaluate`, but in points that count toward winning the
            match. It is empty if the `reason` is `only`, `own_bot` or `random`.
        as_good: The other actions that are not measurably worse than the first.
        reason: `only`, `level`, `makes`, `bid_fails`, `tricks`, `takes_trick`, `top_card`, `gains`,
            `close`, `own_bot`, `random` or `none`. The manual's guide to analysis explains them.
        amount: The reason's figure, if it has one: times in 10, tricks or points.
        meaning: With `own_bot`, what that bot's `explain` gives.
    """

    ranking: tuple[A, ...]
    values: Mapping[A, Estimate] = attrs.field(factory=dict, hash=False)
    as_good: tuple[A, ...] = ()
    reason: str
    amount: float | None = None
    meaning: object = None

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
        meaning = bot.explain(view, choice) if isinstance(bot, TrickBot) else None
        return Advice(ranking=_first(choice, legal), reason=reason, meaning=meaning)
    trials, margins = margins_of(view, rng, budget, is_for_the_match=True)
    ranking = tuple(sorted(legal, key=lambda action: -sum(margins[action])))
    top, decision = ranking[0], trials if isinstance(trials, Decision) else None
    best: Any = _advised(decision, margins, top) if decision else top
    ranking = _first(best, ranking)
    as_good = tuple(each for each in ranking[1:] if not _beats(margins[best], margins[each]))
    worse = [each for each in ranking[1:] if each not in as_good]
    endings = decision.trials.match.endings if decision and decision.trials.match else {}
    is_in_points = worse and endings.keys().isdisjoint([*margins[best], *margins[worse[0]]])
    gain = round(fmean(margins[best]) - fmean(margins[worse[0]]), 1) if is_in_points else 0

    if decision and (found := _in_a_players_terms(decision, best)):
        reason, amount = found
    elif not any(_beats(margins[top], margins[each]) for each in ranking):
        reason, amount = "level", None
    elif gain and not _beats(margins[top], margins[best]):
        reason, amount = "gains", gain
    else:
        reason, amount = "close" if sum(margins[best]) == sum(margins[top]) else "none", None
    values = {action: estimate(margins[action]) for action in ranking}
    return Advice(ranking=ranking, values=values, as_good=as_good, reason=reason, amount=amount)


def _beats(ahead: Sequence[float], behind: Sequence[float]) -> bool:
    return advantage(ahead, behind) >= MEASURABLY


def _advised(decision: Decision, margins: Mapping[Action, Sequence[float]], top: Action) -> Action:
    """What the bot would do on these trials, unless they show another action to be better."""
    tried = {each: margins[each] for each in (decision.sensible, *decision.promising)}
    choice = chosen(decision, tried, decision.sensible, len(tried))
    needed = max(MEASURABLY, decision.evidence_against(top))
    return top if advantage(margins[top], margins[choice]) >= needed else choice


def _first(choice: A, actions: Sequence[A]) -> tuple[A, ...]:
    return choice, *(action for action in actions if action != choice)


def _in_a_players_terms(decision: Decision, best: Action) -> tuple[str, float | None] | None:
    """A fact about an action, if there is one that speaks for it."""
    if isinstance(best, Play):
        reason = "takes_trick" if decision.tactics.is_last else "top_card"
        return (reason, None) if decision.tactics.is_sure_to_gain(best.card) else None
    if best == Pass():
        chances = [_in_ten(decision.results[call]) for call in decision.legal if call != best]
        safest = max([each for each in chances if each is not None], default=EVEN)
        return ("bid_fails", safest) if safest < EVEN else None
    results, bid = decision.results[best], tricks_bid(best)
    chance, heuristics = _in_ten(results), decision.heuristics
    likely = heuristics.standing(heuristics.after(decision.example, best)) if results else None
    if bid is not None and likely and declarer_of(likely.deal.contract) is None:  # A forecast.
        if bid:
            return (
                ("tricks", bid) if round(fmean([each.tricks for each in results])) == bid else None
            )
        chance = round(10 * fmean([not each.tricks for each in results]))
    return ("makes", chance) if chance and chance > EVEN else None


def _in_ten(results: Sequence[Result]) -> int | None:
    """How often the seat's side made its contract, in the trials in which it had one."""
    made = [each.is_made for each in results if each.is_made is not None]
    return round(10 * fmean(made)) if 2 * len(made) > len(results) else None
