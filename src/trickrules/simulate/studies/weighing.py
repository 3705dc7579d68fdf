"""How much a choice matters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any

from trickrules.analysis.evaluating import margins_of
from trickrules.core.actions import Action
from trickrules.core.game import Game
from trickrules.tricks import Play, TrickGame

BUDGET = 3000  # As for `evaluate`.
KINDS = ("call", "card", "move")


def weigh_one(choices: Sequence[Game[Any]], rng: Random) -> dict[str, float]:
    """The points that the best move gains in one of a deal's choices, under the labels to show.

    Calls are few and matter most, so each kind is as likely to be picked.
    """
    kind = rng.choice(sorted(set(map(_kind, choices))))
    game = rng.choice([each for each in choices if _kind(each) == kind])
    _, margins = margins_of(game.view(game.turn), rng, BUDGET)
    even, odd = (
        {action: fmean(each[first::2]) for action, each in margins.items()} for first in (0, 1)
    )
    halves = zip(("others", "next best"), _gains(even, odd), _gains(odd, even), strict=True)
    return {f"A {kind}, over the {rival}": (a + b) / 2 for rival, a, b in halves}


def _gains(ranked_by: Mapping[Action, float], worth: Mapping[Action, float]) -> tuple[float, float]:
    """The best of several is so partly by luck. Trials that did not rank them leave that out."""
    best, *others = (worth[each] for each in sorted(worth, key=lambda each: -ranked_by[each]))
    return best - fmean(others), best - others[0]


def _kind(game: Game[Any]) -> str:
    if not isinstance(game.rules, TrickGame):
        return "move"
    return "card" if isinstance(game.legal_actions[-1], Play) else "call"
