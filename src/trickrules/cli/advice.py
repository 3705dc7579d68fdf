"""`hint` and `trickrules review`: what the moves are worth."""

from random import Random
from typing import Any, NamedTuple

import trickrules as tr
from trickrules.analysis import Advice, advise
from trickrules.cli.board import explained, to_type
from trickrules.cli.screen import Line, Screen, progress_bar, two_columns
from trickrules.simulate import Estimate

MOVES_SHOWN = 6
LEAST_COST = 0.1  # In points. A choice that cost less is not worth a look.
FIRST_LOOK, SECOND_LOOK = 40_000, 400_000  # Budgets: for every choice, and for the suspects.


def hint(screen: Screen, game: tr.Game, *, with_figures: bool) -> None:
    """Say what the seat to act should do and why, and list the best few moves in order."""
    try:
        advice: Advice[Any] = advise(game.view(game.turn), Random(game.step))
    except Exception as error:  # It may come from a plug-in's bot, and name hidden cards.
        return screen.say(Line("no_advice", error=type(error).__name__), "yellow")
    screen.say(Line("try", move=explained(screen, advice.ranking[0]).plain))
    _give_the_reason(screen, advice)
    if not advice.values:
        return None
    rows = []
    for place, action in enumerate(advice.ranking[:MOVES_SHOWN]):
        notes = [_figures(advice.values[action])] * with_figures
        notes += [Line("as_good" if action in advice.as_good else "worse")] * bool(place)
        rows.append((f"  {to_type(screen, action)}", "  ".join(map(screen.words, notes))))
    screen.draw(two_columns([*map(screen.text, row)] for row in rows))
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


def review(screen: Screen, game: tr.Game, seat: int, most: int) -> None:
    """List a seat's costliest choices, each judged on what it knew then."""
    tr.Game.sample(game.view(seat), Random(0))  # Refuse a seat or a game that cannot be weighed.
    rng = Random(0)

    def costliest(choices: list[tuple[Any, Any]], budget: int, look: str) -> list[_Verdict]:
        verdicts = []
        with progress_bar(len(choices), screen.words(Line(look))) as show:
            for view, made in choices:
                verdicts.append(_Verdict(view, made, advise(view, rng, budget=budget)))
                show(len(verdicts))
        return sorted((each for each in verdicts if each.cost > 0), key=lambda each: -each.cost)

    moves = zip(game.history(), game.actions, strict=False)
    own = [(each.view(seat), made) for each, made in moves if each.turn == seat]
    choices = [(view, made) for view, made in own if len(view.legal_actions) > 1]
    weighing = screen.words(Line("weighing", count=f"{len(choices):,}", seat=seat))
    Screen(stderr=True).say(weighing, "dim")
    suspects = costliest(choices, FIRST_LOOK, "first_look")[: 2 * most]
    # The costliest of many are so partly by luck, which a fresh and longer look leaves out.
    verdicts = costliest([(each.view, each.made) for each in suspects], SECOND_LOOK, "second_look")
    mistakes = [v for v in verdicts if v.made not in v.advice.as_good and v.cost >= LEAST_COST]
    for mistake in mistakes[:most]:
        _tell(screen, mistake)
    screen.say(Line("about_figures" if mistakes else "no_better"), "dim")


def _tell(screen: Screen, verdict: _Verdict) -> None:
    view, made, advice = verdict
    move = to_type(screen, made)
    screen.say(Line("verdict", step=view.step, move=move, cost=f"{verdict.cost:.1f}"), "bold")
    if view.details is not None:
        screen.say(view.details, indent=2)
    for zone in view.zones:
        is_open_row = zone.layout == "row" and len(zone.cards) == zone.count
        if zone.cards and (is_open_row or zone.layout == "trick"):
            screen.say(Line("labelled", label=screen.words(zone), what=zone.cards), indent=2)
    for line, action in (("chosen", made), ("better", advice.ranking[0])):
        figures = _figures(advice.values[action])
        screen.say(Line(line, move=to_type(screen, action), figures=figures), indent=2)
    _give_the_reason(screen, advice)


def _give_the_reason(screen: Screen, advice: Advice[Any]) -> None:
    if advice.reason != "none":
        screen.say(advice, indent=2)


def _figures(estimate: Estimate) -> Line:
    value, low, high = (f"{each:+z.1f}" for each in (estimate.value, estimate.low, estimate.high))
    return Line("figures", value=value, low=low, high=high)
