"""How much a choice matters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any

import attrs

from trickrules.analysis.evaluating import margins_of
from trickrules.core.actions import Action
from trickrules.core.game import Game
from trickrules.tricks import Play, TrickGame

BUDGET = 3000  # As for `evaluate`.


@attrs.frozen
class Weighed:
    """A `kind` of choice, and the points that its best move gains."""

    kind: str
    over_the_others: float
    over_next_best: float


def weigh_one(choices: Sequence[Game[Any]], rng: Random) -> Weighed:
    """One of a deal's choices. Calls are few and matter most, so each kind is as likely."""
    kind = rng.choice(sorted(set(map(_kind, choices))))
    game = rng.choice([each for each in choices if _kind(each) == kind])
    _, margins = margins_of(game.view(game.turn), rng, BUDGET)
    even, odd = (
        {action: fmean(each[first::2]) for action, each in margins.items()} for first in (0, 1)
    )
    return Weighed(kind, *map(fmean, zip(_gains(even, odd), _gains(odd, even), strict=True)))


def _gains(ranked_by: Mapping[Action, float], worth: Mapping[Action, float]) -> tuple[float, float]:
    """The best of several is so partly by luck. Trials that did not rank them leave that out."""
    best, *others = (worth[each] for each in sorted(worth, key=lambda each: -ranked_by[each]))
    return best - fmean(others), best - others[0]


def _kind(game: Game[Any]) -> str:
    if not isinstance(game.rules, TrickGame):
        return "move"
    return "card" if isinstance(game.legal_actions[-1], Play) else "call"
