"""`hint` and `trickrules review`: what the moves are worth."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from rich.progress import Progress

import trickrules as tr
from trickrules.analysis import evaluate
from trickrules.cli.lines import Line
from trickrules.cli.offers import explained, to_type
from trickrules.cli.screen import Screen, two_columns
from trickrules.simulate import Estimate

MOVES_SHOWN = 6
FIRST_LOOK, SECOND_LOOK = 40_000, 400_000  # Budgets: for every choice, and for the suspects.


def hint(screen: Screen, game: tr.Game, seat: int) -> None:
    """Say what the strongest bot would do for this seat, and what the best few moves are worth."""
    view = game.view(seat)
    try:
        choice = tr.Table(game, bots=[seat]).play_bot().game.actions[-1]
    except tr.BotError as error:
        return screen.say(error, "yellow")
    if not view.rules.can_sample:
        screen.say(Line("try", move=explained(screen, choice).plain))
        return screen.say(Line("not_sampled"), "dim")
    values = evaluate(view, Random(view.step))
    ranked = sorted(values, key=lambda action: (-values[action].value, action != choice))
    if choice in values and _is_clearly_worse(values[choice], values[ranked[0]]):
        choice = ranked[0]  # This look was longer than the bot's.
    screen.say(Line("try", move=explained(screen, choice).plain))
    grid = two_columns()
    for place, action in enumerate(ranked):
        if place < MOVES_SHOWN or action == choice:
            worth = screen.text(_figures(values[action]))
            if _is_clearly_worse(values[action], values[ranked[0]]):
                worth.append(f"  {screen.words(Line('clearly_worse'))}")
            grid.add_row(screen.text(f"  {to_type(screen, action)}"), worth)
    screen.draw(grid)
    if choice != ranked[0]:
        screen.say(Line("toss_up", move=to_type(screen, choice)), "dim")
    return screen.say(Line("about_figures"), "dim")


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
    errors.say(screen.words(Line("weighing", count=f"{len(choices):,}", seat=seat)), "dim")
    with Progress(
        console=errors.console, transient=True, disable=not errors.console.is_terminal
    ) as bar:
        looks = bar.track(choices, description=screen.words(Line("first_look")))
        first = [_judge(each.view(seat), made, rng, FIRST_LOOK) for each, made in looks]
        # The costliest of many are so partly by luck, which a fresh and longer look leaves out.
        suspects = bar.track(
            _costliest(first, 2 * most), description=screen.words(Line("second_look"))
        )
        second = [_judge(each.view, each.made, rng, SECOND_LOOK) for each in suspects]
    verdicts = _costliest(second, most)
    for verdict in verdicts:
        _tell(screen, verdict)
    screen.say(Line("about_figures" if verdicts else "no_better"), "dim")


def _judge(view: tr.View, made: tr.Action, rng: Random, budget: int) -> _Verdict:
    values = evaluate(view, rng, budget=budget)
    best = max(values, key=lambda action: values[action].value)
    return _Verdict(view, made, best, values[made], values[best])


def _costliest(verdicts: Iterable[_Verdict], most: int) -> list[_Verdict]:
    return sorted((each for each in verdicts if each.cost > 0), key=lambda each: -each.cost)[:most]


def _tell(screen: Screen, verdict: _Verdict) -> None:
    view, made, best, of_made, of_best = verdict
    move, is_unsure = to_type(screen, made), not _is_clearly_worse(of_made, of_best)
    cost = f"{verdict.cost:.1f}"
    screen.say(Line("verdict", step=view.step, move=move, cost=cost, is_unsure=is_unsure), "bold")
    if view.details is not None:
        screen.say(view.details, indent=2)
    for zone in view.zones:
        if zone.cards and (
            zone.layout == "trick" or (zone.layout, len(zone.cards)) == ("row", zone.count)
        ):
            screen.say(Line("labelled", label=screen.words(zone), what=zone.cards), indent=2)
    screen.say(Line("chosen", move=move, figures=_figures(of_made)), indent=2)
    screen.say(Line("better", move=to_type(screen, best), figures=_figures(of_best)), indent=2)


def _is_clearly_worse(one: Estimate, other: Estimate) -> bool:
    return one.high < other.low


def _figures(estimate: Estimate) -> Line:
    value, low, high = (f"{each:+z.1f}" for each in (estimate.value, estimate.low, estimate.high))
    return Line("figures", value=value, low=low, high=high)
