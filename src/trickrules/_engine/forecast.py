"""How long a search would take, told before it starts, so that a hopeless one need not."""

from __future__ import annotations

from random import Random
from typing import Any

from trickrules._engine.payoff import AnyTrickGame, Basis, is_only_card_play
from trickrules._engine.sides import is_past
from trickrules.core.shuffle import Decks
from trickrules.tricks import Playing

PROBES = 50
MOST_LINES = 10**100  # Enough to be hopeless, and still a float.
# Of N lines, alpha-beta searches about N to this power. In Schnapsen it is seldom fewer.
PRUNING = 0.75


def plain_positions(rules: AnyTrickGame, start: Playing[Any], decks: Decks) -> float:
    """About how many positions a `DealSolver` would go through by the plain rules.

    Along a random line, the product of the numbers of choices estimates how many lines there are.
    Only lines that draw from the stock count. Without draws, alpha-beta may prune far more.
    """
    rng = Random(0)
    lines = sum(_lines_like_one(rules, start, decks, rng) for _ in range(PROBES)) / PROBES
    return float(lines**PRUNING)


def _lines_like_one(rules: AnyTrickGame, start: Playing[Any], decks: Decks, rng: Random) -> int:
    state: Any = start
    lines, has_drawn = 1, False
    while lines < MOST_LINES and not is_past(start, state):
        if is_only_card_play(rules, state, Basis.HIDDEN_CARDS):
            break
        has_drawn = has_drawn or len(state.deal.stock) < len(start.deal.stock)
        actions = rules.legal_actions(state)
        lines *= len(actions)
        state = rules.advance(state, rng.choice(actions), decks)
    return lines if has_drawn else 0
