"""Run every check over random matches, and cut a failure down to a short game."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, TypeAlias

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from trickrules import Game, Rules, SetupError
from trickrules._checks import whole_number
from trickrules._text import quote
from trickrules.testing import checks, leaks, tricks
from trickrules.testing.replay import play_on, require
from trickrules.testing.strategies import new_games

Check: TypeAlias = Callable[[Game[Any]], object]

STANDARD: tuple[Check, ...] = (
    checks.turn_agrees_with_legal_actions,
    checks.cards_are_conserved,
    leaks.hands_are_private,
    checks.states_are_frozen,
    checks.action_texts_read_back,
    checks.apply_agrees_with_legal_actions,
    checks.games_never_change,
    checks.same_seed_same_match,
    checks.views_are_data,
    checks.records_load,
    leaks.nothing_leaks,
    checks.samples_agree,
)
# These run at the first position of a match, the last, and a few between. The rest run at all.
SLOW = (*STANDARD[3:], tricks.samples_keep_voids)
POSITIONS_BETWEEN = 3
SHRINK_TRIES = 600


class ConformanceError(AssertionError):
    """A game broke a rule of the interface. The message has code that replays it.

    Attributes:
        check: The name of the check that failed.
        game: A short game at which it fails.
    """

    def __init__(self, message: str, check: str, game: Game) -> None:
        super().__init__(message, check, game)
        self.check = check
        self.game = game

    def __str__(self) -> str:
        return str(self.args[0])


def check_rules(
    rules: Rules | st.SearchStrategy[Rules],
    *,
    also: Sequence[Check] = (),
    skip: Sequence[Check] = (),
    matches: int = 10,
    max_steps: int = 10_000,
) -> None:
    """Play seeded random matches to their end, and check them all the way.

    Args:
        rules: A rule module, or a strategy for them, to cover the options.
        also: More checks, such as `follows_suit`. A check takes a `Game` and asserts.
        skip: Standard checks that do not hold, such as `hands_are_private` with an open hand.
        matches: How many to play.
        max_steps: Each must end within this many actions.

    Raises:
        ConformanceError: A check failed.
    """
    __tracebackhide__ = True
    if not isinstance(rules, Rules | st.SearchStrategy):
        raise SetupError(f"check_rules takes rules such as Pickle(), not {quote(rules)}.")
    whole_number(max_steps, "max_steps", 1)

    def matches_end(game: Game) -> None:
        """A match ends under random play."""
        require(
            game.is_over or game.step < max_steps,
            f"It goes on after {max_steps:,} actions. If that is right, raise max_steps.",
        )

    suite = [check for check in (*STANDARD, *also, matches_end) if check not in skip]
    for start in _draw(rules, whole_number(matches, "matches", 1)):
        history = _random_match(start, max_steps)
        between = Random(start.seed).sample(history, min(POSITIONS_BETWEEN, len(history)))
        spread = (history[0], *between, history[-1])
        for check in suite:
            for game in spread if check in SLOW else history:
                if error := _error(check, game):
                    if check is not matches_end:
                        game, error = _shorten(check, game, error)
                    raise _report(check, game, error) from error


def _draw(rules: Rules | st.SearchStrategy[Rules], count: int) -> list[Game]:
    starts: list[Game] = []

    @settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(new_games(rules))
    def collect(game: Game) -> None:
        starts.append(game)

    collect()
    return starts


def _random_match(start: Game, max_steps: int) -> list[Game]:
    """If an action raises, the match stops before it, where the checks try every action."""
    history = [start]
    with suppress(Exception):
        for game in play_on(start, Random(start.seed), max_steps):
            history.append(game)
    return history


def _error(check: Check, game: Game) -> Exception | None:
    try:
        check(game)
    except Exception as error:
        return error
    return None


def _shorten(check: Check, game: Game, error: Exception) -> tuple[Game, Exception]:
    """Look for the same failure earlier in this match, and then earlier still in others."""

    def candidates() -> Iterator[Game]:
        for seed in range(-1, 20):
            start = Game.new(game.rules, seed=max(seed, 0))
            for shorter in game.history() if seed < 0 else _random_match(start, game.step):
                if shorter.step >= game.step:
                    break
                yield shorter

    for shorter in islice(candidates(), SHRINK_TRIES):
        if found := _error(check, shorter):
            game, error = shorter, found
    return game, error


def _report(check: Check, game: Game, error: Exception) -> ConformanceError:
    name, cls = getattr(check, "__name__", repr(check)), type(game.rules)
    rule = (check.__doc__ or "").strip().partition("\n")[0]
    found = str(error) if isinstance(error, AssertionError) else f"It raised {error!r}."
    code = [
        "from trickrules import Game",
        f"from {cls.__module__} import {cls.__name__}",
        f"game = Game.new({game.rules!r}, seed={game.seed})",
    ]
    if game.step > 1000:  # Too long to read, so give the recipe that played it.
        code = ["from random import Random", *code, f"rng = Random({game.seed})"]
        code += [f"for _ in range({game.step}):"]
        code += ["    game = game.apply(rng.choice(game.legal_actions))"]
    elif game.step:
        code += [f"for action in {[str(action) for action in game.actions]}:"]
        code += ["    game = game.apply(action)"]
    replay = textwrap.indent("\n".join(code), "    ")
    return ConformanceError(f"{name} failed. {rule}\n{found}\n\nTo replay:\n\n{replay}", name, game)
