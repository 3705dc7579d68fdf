"""`hint` and `trickrules review`: what the moves are worth."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from rich.progress import Progress

import trickrules as tr
from trickrules.analysis import evaluate
from trickrules.bots import default_bot
from trickrules.cli.screen import Screen
from trickrules.simulate import Estimate

MOVES_SHOWN = 6
FIRST_LOOK, SECOND_LOOK = 40_000, 400_000  # Budgets: for every choice, and for the suspects.
LEAD = "the lead in this deal's points, with its 95% interval"


def hint(screen: Screen, view: tr.View) -> None:
    """Say what the strongest bot would do, and what the best few moves are worth."""
    rng = Random(view.step)
    choice = default_bot(view.rules)(view, rng)
    if not view.rules.can_sample:
        screen.say(f"Try: {choice}")
        return screen.say("This game cannot be sampled, so its moves cannot be weighed.", "dim")
    values = evaluate(view, rng)
    ranked = sorted(values, key=lambda action: (-values[action].value, action != choice))
    if choice in values and _is_clearly_worse(values[choice], values[ranked[0]]):
        choice = ranked[0]  # This look was longer than the bot's.
    screen.say(f"Try: {choice}")
    width = max(len(str(action)) for action in ranked)
    for place, action in enumerate(ranked):
        if place < MOVES_SHOWN or action == choice:
            worse = "  clearly worse" * _is_clearly_worse(values[action], values[ranked[0]])
            screen.say(f"  {action!s:{width}}  {_figures(values[action])}{worse}")
    return screen.say(f"Each is {LEAD}.", "dim")


class _Verdict(NamedTuple):
    """One choice that a seat made, beside the best that it had."""

    view: tr.View
    made: tr.Action
    best: tr.Action
    of_made: Estimate
    of_best: Estimate

    @property
    def cost(self) -> float:
        return self.of_best.value - self.of_made.value


def review(screen: Screen, game: tr.Game, seat: int, most: int) -> None:
    """List a seat's costliest choices, each judged on what it knew then."""
    game.view(seat)  # Refuse a seat that does not exist.
    moves = zip(game.history(), game.actions, strict=False)
    choices = [(each, made) for each, made in moves if each.turn == seat and each.legal_actions[1:]]
    errors, rng = Screen(stderr=True), Random(0)
    errors.say(f"Weighing {len(choices):,} choices of seat {seat}…", "dim")
    with Progress(
        console=errors.console, transient=True, disable=not errors.console.is_terminal
    ) as bar:
        looks = bar.track(choices, description="Every choice")
        first = [_judge(each.view(seat), made, rng, FIRST_LOOK) for each, made in looks]
        # The costliest of many are so partly by luck, which a fresh and longer look leaves out.
        suspects = bar.track(_costliest(first, 2 * most), description="The costliest, again")
        second = [_judge(each.view, each.made, rng, SECOND_LOOK) for each in suspects]
    verdicts = _costliest(second, most)
    for verdict in verdicts:
        _tell(screen, verdict)
    screen.say(f"Each figure is {LEAD}." if verdicts else "No better move was found.", "dim")


def _judge(view: tr.View, made: tr.Action, rng: Random, budget: int) -> _Verdict:
    values = evaluate(view, rng, budget=budget)
    best = max(values, key=lambda action: values[action].value)
    return _Verdict(view, made, best, values[made], values[best])


def _costliest(verdicts: Iterable[_Verdict], most: int) -> list[_Verdict]:
    return sorted((each for each in verdicts if each.cost > 0), key=lambda each: -each.cost)[:most]


def _tell(screen: Screen, verdict: _Verdict) -> None:
    view, made, best, of_made, of_best = verdict
    doubt = "" if _is_clearly_worse(of_made, of_best) else ", but it may be a toss-up"
    screen.say(f"Step {view.step}: {made} cost {verdict.cost:.1f} points{doubt}.", "bold")
    screen.say(f"  {view.details}")
    for zone in view.zones:
        if zone.cards and (
            zone.layout == "trick" or (zone.layout, len(zone.cards)) == ("row", zone.count)
        ):
            whose = "" if zone.owner in (None, view.seat) else f" of seat {zone.owner}"
            screen.say(
                f"  {zone.name.capitalize()}{whose}: {' '.join(c.label for c in zone.cards)}"
            )
    screen.say(f"  Chosen: {made}, worth {_figures(of_made)}")
    screen.say(f"  Better: {best}, worth {_figures(of_best)}")


def _is_clearly_worse(one: Estimate, other: Estimate) -> bool:
    return one.high < other.low


def _figures(estimate: Estimate) -> str:
    return f"{estimate.value:+.1f} ({estimate.low:+.1f} to {estimate.high:+.1f})"
