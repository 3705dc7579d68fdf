"""What each action is worth, judged on what one seat knows, and why in a player's terms."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any, Generic

import attrs

from trickrules import Action, Rules, View
from trickrules._engine.decision import Decision, Margins, advantage
from trickrules._engine.sides import Scored
from trickrules._engine.trials import RandomTrials, Trials
from trickrules._support.checks import require_rng, whole_number
from trickrules._support.estimates import Estimate, estimate
from trickrules.bots import SearchBot, TrickBot, choices, default_bot, random_bot
from trickrules.core.view import A, require_view
from trickrules.messages import say
from trickrules.tricks import Pass, Play, TrickGame
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.contracts import declarer_of

FEWEST_GUESSES, MOST_GUESSES = 30, 5000
MEASURABLY = 2.5  # By how many standard errors one action must beat another, on the same guesses.
EVEN = 5  # Times in 10.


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
    if not require_view(view).legal_actions:
        return {}
    _, margins = margins_of(view, rng, budget)
    return {action: estimate(margins[action]) for action in view.legal_actions}


def margins_of(
    view: View[Any], rng: Random, budget: int, *, is_for_the_match: bool = False
) -> tuple[Decision | None, Margins]:
    """Try every legal action on the same guesses, and give the margin that it had on each."""
    budget = whole_number(budget, "budget", 1)
    trials: Trials | RandomTrials
    if isinstance(view.rules, TrickGame):
        trials = Trials(view, rng, is_for_the_match=is_for_the_match)
        decision = Decision(trials, budget)
        run, alike = decision.run, trials.equivalents()
    else:
        trials, decision = RandomTrials(view, rng), None
        run, alike = trials.run, {action: action for action in view.legal_actions}
    tried, rows = [*dict.fromkeys(alike.values())], list[list[float]]()
    while len(rows) < FEWEST_GUESSES or (trials.spent < budget and len(rows) < MOST_GUESSES):
        rows.append(run(tried))
    margins = dict(zip(tried, zip(*rows, strict=True), strict=True))
    return decision, {action: margins[alike[action]] for action in view.legal_actions}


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
        meaning: With `own_bot`, what that bot's `meaning_of` gives.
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
        meaning = bot.meaning_of(view, choice) if isinstance(bot, TrickBot) else None
        ranking = tuple(sorted(legal, key=lambda action: action != choice))
        return Advice(ranking=ranking, reason=reason, meaning=meaning)
    decision, margins = margins_of(view, rng, budget, is_for_the_match=True)
    top = max(legal, key=lambda action: sum(margins[action]))
    best: Any = _advised(decision, margins, top) if decision else top
    ranking = tuple(sorted(legal, key=lambda action: (action != best, -sum(margins[action]))))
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


def _advised(decision: Decision, margins: Margins, top: Action) -> Action:
    """What the bot would do on these trials, unless they show another action to be better."""
    tried = {each: margins[each] for each in (decision.sensible, *decision.promising)}
    choice = decision.chosen(tried, decision.sensible, len(tried))
    needed = max(MEASURABLY, decision.evidence_against(top))
    return top if advantage(margins[top], margins[choice]) >= needed else choice


def _in_a_players_terms(decision: Decision, best: Action) -> tuple[str, float | None] | None:
    """A fact about an action, if there is one that speaks for it."""
    if isinstance(best, Play):
        reason = "takes_trick" if decision.tactics.position.is_last else "top_card"
        return (reason, None) if decision.tactics.is_sure_to_gain(best.card) else None
    if best == Pass():
        chances = [_in_ten(decision.results[call]) for call in decision.legal if call != best]
        safest = max([each for each in chances if each is not None], default=EVEN)
        return ("bid_fails", safest) if safest < EVEN else None
    results, bid = decision.results[best], tricks_bid(best)
    chance = _in_ten(results)
    likely = decision.heuristics.play_after(decision.example, best) if decision.is_auction else None
    if bid is not None and likely and declarer_of(likely.deal.contract) is None:  # A forecast.
        tricks = [each.won[decision.trials.seat] for each in results]
        if bid:
            return ("tricks", bid) if round(fmean(tricks)) == bid else None
        chance = round(10 * tricks.count(0) / len(tricks))
    return ("makes", chance) if chance and chance > EVEN else None


def _in_ten(results: Sequence[Scored]) -> int | None:
    """How often the seat's side made its contract, in the trials in which it had one."""
    made = [each.is_made for each in results if each.is_made is not None]
    return round(10 * fmean(made)) if 2 * len(made) > len(results) else None
