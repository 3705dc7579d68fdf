"""Whether a match ends and, if it does not, what may be wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from trickrules import Game
from trickrules._support.text import listing
from trickrules.bots import bot_at
from trickrules.testing.steps import play_on, require, step_of
from trickrules.tricks import TrickGame

DEALS_BY_BOTS, MOST_THROWN_IN, LONGEST_DEAL = 2, 30, 2000


def bots_finish(game: Game[Any]) -> None:
    """The default bot plays a trick game on to its end, and does not throw in deal after deal."""
    if isinstance(game.rules, TrickGame):
        for each in play_on(game, LONGEST_DEAL, bot_at("medium", game.rules)):
            if each.is_over or (deal := each.state.deal).deals_scored >= DEALS_BY_BOTS:
                return
            require(
                deal.number - deal.deals_scored < MOST_THROWN_IN,
                f"The bots threw in {MOST_THROWN_IN} deals. Can any call earn more than a pass? "
                "If so, give the game a bot of its own with default_bot.register.",
            )


def matches_end(game: Game, max_steps: int) -> None:
    """A match ends under random play or, where that only loses points, between bots."""
    if game.is_over:
        return
    history = game.history()
    late = history[len(history) // 2 :]  # A match may begin well, and get stuck later.
    is_falling = sum(game.scores) < sum(late[0].scores) < sum(history[0].scores)
    if is_falling and [*play_on(history[0], max_steps, bot_at("medium", game.rules))][-1].is_over:
        return
    clues = " ".join([*_of_the_play(late), _of_the_totals(history, late, is_falling)])
    raise AssertionError(
        f"It goes on after {max_steps:,} actions. {clues} "
        "If a match is meant to be this long, raise max_steps."
    )


def _of_the_play(late: Sequence[Game]) -> Iterator[str]:
    lately = f"the last {len(late) - 1:,} actions"
    visits = Counter(game.state for game in late)
    if len(visits) == 1:
        yield f"None of {lately} changed the state: does `advance` return the new one?"
    elif len(visits) <= len(late) // 2:
        yield f"Play goes round the same {len(visits):,} states: is there a way out of them?"
    elif not any(step_of(game).is_new_deal for game in late[1:]):
        yield f"No cards were dealt in {lately}: can a deal end, if nobody tries to end it?"
    actions = {str(game.last_action) for game in late[1:]}
    if len(visits) > 1 and len(actions) <= 2:
        which = listing(f"'{action}'" for action in sorted(actions))
        yield f"Each of {lately} was {which}: is anything else ever legal?"


def _of_the_totals(history: Sequence[Game], late: Sequence[Game], is_falling: bool) -> str:
    rules, totals = late[-1].rules, late[-1].scores
    ending = "`is_won`" if isinstance(rules, TrickGame) else "the test for the end of the match"
    if all(game.scores == totals for game in late):
        moves = [after.step for before, after in pairwise(history) if before.scores != after.scores]
        since = f"have not moved from {totals} since step {moves[-1]:,}" if moves else "never moved"
        return f"The totals {since}: is a deal ever scored, and are its points added to them?"
    every = [total for game in history for total in game.scores]
    lowest, highest, target = min(every), max(every), getattr(rules, "target", None)
    seen = f"The totals ran from {lowest:,} to {highest:,}"
    if is_falling:
        return (
            f"{seen}, falling all the way, and bots did not end the match either: can a deal be "
            "won, and should a low total end the match?"
        )
    if type(target) is not int:
        return f"{seen}, and stand at {totals}: can {ending} ever hold?"
    if highest >= target:
        return f"{seen}, so the target of {target:,} was reached: check {ending}."
    return f"{seen}, never reaching the target of {target:,}: are they carried from deal to deal?"
