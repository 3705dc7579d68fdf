"""`hint` and `trickrules review`: what the moves are worth."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from rich.progress import Progress

import trickrules as tr
from trickrules.analysis import Advice, advise
from trickrules.cli.lines import Line
from trickrules.cli.offers import explained, to_type
from trickrules.cli.screen import Screen, two_columns
from trickrules.simulate import Estimate

MOVES_SHOWN = 6
LEAST_COST = 0.1  # In points. A choice that cost less is not worth a look.
FIRST_LOOK, SECOND_LOOK = 40_000, 400_000  # Budgets: for every choice, and for the suspects.


def hint(screen: Screen, game: tr.Game, seat: int, *, with_figures: bool = False) -> None:
    """Say what this seat should do and why, and list the best few moves in order."""
    try:
        advice: Advice[Any] = advise(game.view(seat), Random(game.step))
    except Exception as error:  # It may come from a plug-in's bot, and name hidden cards.
        return screen.say(Line("no_advice", error=type(error).__name__), "yellow")
    screen.say(Line("try", move=explained(screen, advice.ranking[0]).plain))
    _give_the_reason(screen, advice)
    if not advice.values:
        return None
    grid = two_columns()
    for place, action in enumerate(advice.ranking[:MOVES_SHOWN]):
        notes = [_figures(advice.values[action])] * with_figures
        notes += [Line("as_good" if action in advice.as_good else "worse")] * bool(place)
        grid.add_row(
            screen.text(f"  {to_type(screen, action)}"),
            screen.text("  ".join(map(screen.words, notes))),
        )
    screen.draw(grid)
    return screen.say(Line("about_figures" if with_figures else "for_figures"), "dim")


class _Verdict(NamedTuple):
    """One choice that a seat made, beside the advice that it would have had."""

    view: tr.View
    made: tr.Action
    advice: Advice[Any]

    @property
    def cost(self) -> float:
        values = self.advice.values
        return values[self.advice.ranking[0]].value - values[self.made].value if values else 0

    @property
    def is_mistake(self) -> bool:
        """Whether it is measurably worse, and by enough to show."""
        return self.made not in self.advice.as_good and self.cost >= LEAST_COST


def review(screen: Screen, game: tr.Game, seat: int, most: int) -> None:
    """List a seat's costliest choices, each judged on what it knew then."""
    tr.Game.sample(game.view(seat), Random(0))  # Refuse a seat or a game that cannot be weighed.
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
    verdicts = _costliest([each for each in second if each.is_mistake], most)
    for verdict in verdicts:
        _tell(screen, verdict)
    screen.say(Line("about_figures" if verdicts else "no_better"), "dim")


def _judge(view: tr.View, made: tr.Action, rng: Random, budget: int) -> _Verdict:
    return _Verdict(view, made, advise(view, rng, budget=budget))


def _costliest(verdicts: Iterable[_Verdict], most: int) -> list[_Verdict]:
    return sorted((each for each in verdicts if each.cost > 0), key=lambda each: -each.cost)[:most]


def _tell(screen: Screen, verdict: _Verdict) -> None:
    view, made, advice = verdict
    move, best = to_type(screen, made), advice.ranking[0]
    screen.say(Line("verdict", step=view.step, move=move, cost=f"{verdict.cost:.1f}"), "bold")
    if view.details is not None:
        screen.say(view.details, indent=2)
    for zone in view.zones:
        if zone.cards and (
            zone.layout == "trick" or (zone.layout, len(zone.cards)) == ("row", zone.count)
        ):
            screen.say(Line("labelled", label=screen.words(zone), what=zone.cards), indent=2)
    screen.say(Line("chosen", move=move, figures=_figures(advice.values[made])), indent=2)
    figures = _figures(advice.values[best])
    screen.say(Line("better", move=to_type(screen, best), figures=figures), indent=2)
    _give_the_reason(screen, advice)


def _give_the_reason(screen: Screen, advice: Advice[Any]) -> None:
    if advice.reason != "none":
        screen.say(advice, indent=2)


def _figures(estimate: Estimate) -> Line:
    value, low, high = (f"{each:+z.1f}" for each in (estimate.value, estimate.low, estimate.high))
    return Line("figures", value=value, low=low, high=high)
