"""Hypothesis strategies for cards, decks and games in progress.

Each imports Hypothesis when it is called, so that the rest of the kit runs without it.
"""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, TypeVar

from trickrules import PACK_54, Card, Cards, Game, Rules
from trickrules.testing.reading import play_on

if TYPE_CHECKING:
    from hypothesis import strategies as st

R = TypeVar("R", bound=Rules)


def cards(pack: Cards = PACK_54) -> st.SearchStrategy[Card]:
    """One card of a pack."""
    from hypothesis import strategies as st

    return st.sampled_from(pack)


def decks(pack: Cards = PACK_54) -> st.SearchStrategy[Cards]:
    """A whole pack in any order, for `Game.new(..., decks=[...])`."""
    from hypothesis import strategies as st

    return st.permutations(pack).map(tuple)


def games(rules: R | st.SearchStrategy[R], *, max_steps: int = 200) -> st.SearchStrategy[Game[R]]:
    """Games after up to `max_steps` actions. They shrink to fewer actions and simpler options.

    Args:
        rules: A rule module, or a strategy for them, such as `st.builds(Pickle, ...)`.
        max_steps: The most actions taken.
    """
    from hypothesis import strategies as st

    @st.composite
    def game_in_progress(draw: st.DrawFn) -> Game[R]:
        game = draw(new_games(rules))
        # Hypothesis picks the opening, and favours the first action. That reaches what uniform
        # play seldom does, such as everybody passing.
        for choice in draw(st.lists(st.just(0) | st.integers(0, 255), max_size=min(8, max_steps))):
            if not game.is_over:
                game = game.apply(game.legal_actions[choice % len(game.legal_actions)])
        steps = draw(st.integers(0, max_steps - game.step))
        return (game, *play_on(game, Random(game.seed), steps))[-1]

    return game_in_progress()


def new_games(rules: R | st.SearchStrategy[R]) -> st.SearchStrategy[Game[R]]:
    """Games before their first action."""
    from hypothesis import strategies as st

    options = rules if isinstance(rules, st.SearchStrategy) else st.just(rules)
    return st.builds(Game.new, options, seed=st.integers(0, 2**32))


def drawn(rules: st.SearchStrategy[R], count: int) -> list[R]:
    """Up to `count` rule modules from a strategy, the same ones each time."""
    from hypothesis import HealthCheck, Phase, given, settings

    found: list[R] = []

    @settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(new_games(rules))
    def collect(game: Game[R]) -> None:
        found.append(game.rules)

    collect()
    return found
