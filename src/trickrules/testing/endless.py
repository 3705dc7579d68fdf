"""Whether a match ends and, if it does not, what may be wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from trickrules import Game
from trickrules._support.text import listing
from trickrules.bots import bot_at
from trickrules.testing.chance import is_new_deal
from trickrules.testing.reading import require
from trickrules.tricks import TrickGame

DEALS_BY_BOTS, MOST_THROWN_IN, LONGEST_DEAL = 2, 30, 2000


def bots_finish(game: Game[Any]) -> None:
    """The default bot plays a trick game on to its end, and does not throw in deal after deal."""
    if not isinstance(game.rules, TrickGame):
        return
    rng, bot, last = Random(game.seed), bot_at("medium", game.rules), game.step + LONGEST_DEAL
    while (
        not game.is_over
        and game.step < last
        and (deal := game.state.deal).deals_scored < DEALS_BY_BOTS
    ):
        require(
            deal.number - deal.deals_scored < MOST_THROWN_IN,
            f"The bots threw in {MOST_THROWN_IN} deals. Can any call earn more than a pass? "
            "If so, give the game a bot of its own with default_bot.register.",
        )
        game = game.apply(bot(game.view(game.turn), rng))


def only_needs_skill(game: Game, max_steps: int) -> bool:
    """Whether random play keeps losing points, as wild bidding does, and yet bots end the match."""
    if not _is_drifting_down(history := game.history()):
        return False
    game, rng, bot = history[0], Random(game.seed), bot_at("medium", game.rules)
    while not game.is_over and game.step < max_steps:
        game = game.apply(bot(game.view(game.turn), rng))
    return game.is_over


def _is_drifting_down(history: Sequence[Game]) -> bool:
    first, middle, last = (history[place].scores for place in (0, len(history) // 2, -1))
    return sum(last) < sum(middle) < sum(first)


def why_endless(game: Game) -> str:
    """A few sentences, each with something observed and the fault that it suggests."""
    history = game.history()
    late = history[len(history) // 2 :]  # A match may begin well, and get stuck later.
    return " ".join([*_of_the_play(late), _of_the_totals(history, late)])


def _of_the_play(late: Sequence[Game]) -> Iterator[str]:
    lately = f"the last {len(late) - 1:,} actions"
    visits = Counter(game.state for game in late)
    if len(visits) == 1:
        yield f"None of {lately} changed the state: does `advance` return the new one?"
    elif len(visits) <= len(late) // 2:
        yield f"Play goes round the same {len(visits):,} states: is there a way out of them?"
    elif not any(map(is_new_deal, late[1:])):
        yield f"No cards were dealt in {lately}: can a deal end, if nobody tries to end it?"
    actions = {str(game.last_action) for game in late[1:]}
    if len(visits) > 1 and len(actions) <= 2:
        which = listing(f"'{action}'" for action in sorted(actions))
        yield f"Each of {lately} was {which}: is anything else ever legal?"


def _of_the_totals(history: Sequence[Game], late: Sequence[Game]) -> str:
    rules, totals = late[-1].rules, late[-1].scores
    ending = "`is_won`" if isinstance(rules, TrickGame) else "the test for the end of the match"
    if all(game.scores == totals for game in late):
        moves = [after.step for before, after in pairwise(history) if before.scores != after.scores]
        since = f"have not moved from {totals} since step {moves[-1]:,}" if moves else "never moved"
        return f"The totals {since}: is a deal ever scored, and are its points added to them?"
    every = [total for game in history for total in game.scores]
    lowest, highest, target = min(every), max(every), getattr(rules, "target", None)
    seen = f"The totals ran from {lowest:,} to {highest:,}"
    if _is_drifting_down(history):
        return (
            f"{seen}, falling all the way, and bots did not end the match either: can a deal be "
            "won, and should a low total end the match?"
        )
    if type(target) is not int:
        return f"{seen}, and stand at {totals}: can {ending} ever hold?"
    if highest >= target:
        return f"{seen}, so the target of {target:,} was reached: check {ending}."
    return (
        f"{seen}, and never reached the target of {target:,}: are they carried from deal to deal?"
    )
