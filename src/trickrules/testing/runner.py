"""Run every check over random matches, and cut a failure down to a short game."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, takewhile
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from trickrules import Game, Rules, SetupError
from trickrules._support.checks import is_list, whole_number
from trickrules.core.rules import require_rules
from trickrules.testing import (
    basics,
    catalogues,
    chance,
    engine,
    following,
    refusals,
    samples,
    secrets,
    telling,
)
from trickrules.testing.chance import is_new_deal, shuffles_at
from trickrules.testing.endless import bots_finish, only_needs_skill, why_endless
from trickrules.testing.strategies import drawn

if TYPE_CHECKING:
    from hypothesis import strategies as st

Check: TypeAlias = Callable[[Game[Any]], object]

STANDARD: tuple[Check, ...] = (
    basics.turn_agrees_with_legal_actions,
    basics.cards_are_conserved,
    secrets.hands_are_private,
    basics.states_are_frozen,
    basics.action_texts_read_back,
    basics.apply_agrees_with_legal_actions,
    basics.games_never_change,
    basics.same_seed_same_match,
    basics.views_are_data,
    basics.records_load,
    chance.deals_are_fresh,
    telling.events_agree,
    telling.last_trick_is_shown,
    refusals.refusals_are_true,
    secrets.partners_stay_secret,
    secrets.nothing_leaks,
    secrets.calls_stay_sealed,
    samples.samples_agree,
    engine.engine_agrees,
    catalogues.catalogues_are_complete,
)
AT_EVERY_POSITION = (
    basics.turn_agrees_with_legal_actions,
    basics.cards_are_conserved,
    secrets.hands_are_private,
    chance.deals_are_fresh,
    telling.events_agree,
    telling.last_trick_is_shown,
    secrets.calls_stay_sealed,
)
# These run at a few positions of each match, which `_spread` picks.
SLOW = (
    *(check for check in STANDARD if check not in AT_EVERY_POSITION),
    following.samples_keep_voids,
)
POSITIONS_BETWEEN = 3
SHRINK_TRIES = 600
START_OF_AN_ENDLESS_MATCH = 500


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
        skip: Standard checks that do not hold, such as `deals_are_fresh` in a duplicate match.
        matches: How many to play.
        max_steps: Each must end within this many actions.

    Raises:
        ConformanceError: A check failed.

    Examples:
        >>> from trickrules.games.highlow_cross import HighLowCross
        >>> check_rules(HighLowCross(rounds=2), matches=1)  # It is silent if all is well.
    """
    __tracebackhide__ = True
    if not hasattr(rules, "flatmap"):  # As a strategy has.
        require_rules(rules)
    whole_number(max_steps, "max_steps", 1)

    if not all(is_list(given) and all(map(callable, given)) for given in (also, skip)):
        raise SetupError("also and skip must list functions, as in also=[testing.follows_suit].")

    def matches_end(game: Game) -> None:
        """A match ends under random play or, where that only loses points, between bots."""
        if not game.is_over and game.step >= max_steps and not only_needs_skill(game, max_steps):
            raise AssertionError(
                f"It goes on after {max_steps:,} actions. {why_endless(game)} "
                "If a match is meant to be this long, raise max_steps."
            )

    suite = [check for check in (*STANDARD, *also) if check not in skip]
    matches = whole_number(matches, "matches", 1)
    each_match = [rules] * matches if isinstance(rules, Rules) else drawn(rules, matches)
    # Hypothesis draws other numbers whenever any source file changes, so it picks no seed.
    starts = [Game.new(each, seed=seed) for seed, each in enumerate(each_match)]
    for number, start in enumerate(starts):
        # Every other match opens with each seat taking its first action. That reaches what random
        # play never does, such as everybody passing.
        opening = start.rules.players * (number % 2)
        history, crash = _random_match(start, opening, max_steps)
        last, fault = history[-1], crash or _error(matches_end, history[-1])
        if fault and not crash:  # Another check may name the cause, but it need not see it all.
            history = history[:START_OF_AN_ENDLESS_MATCH]
        spread = _spread(history, opening)
        for check in suite:
            for game in spread if check in SLOW else history:
                if error := _error(check, game):
                    # An exception has its own traceback, and is no clearer in a shorter game.
                    if isinstance(error, AssertionError):
                        game, error = _shorten(check, game, opening, error)
                    raise _report(check, game, opening, error) from error
        if fault:
            raise _report(matches_end, last, opening, fault) from fault
    if bots_finish not in skip and (error := _error(bots_finish, starts[0])):
        raise _report(bots_finish, starts[0], 0, error) from error


def _spread(history: list[Game], opening: int) -> list[Game]:
    """Where random play begins, some positions at random, the first reshuffle, and the end."""
    between = Random(history[0].seed).sample(history, min(POSITIONS_BETWEEN, len(history)))
    reshuffles = (game for game in history[1:] if shuffles_at(game) and not is_new_deal(game))
    return [*history[opening : opening + 1], *between, *islice(reshuffles, 1), history[-1]]


def _random_match(start: Game, opening: int, max_steps: int) -> tuple[list[Game], Exception | None]:
    """The positions of a match, and the exception that cut it short if one did."""
    history, rng = [start], Random(start.seed)
    try:
        while not (game := history[-1]).is_over and game.step < max_steps:
            legal = game.legal_actions
            history.append(game.apply(legal[0] if game.step < opening else rng.choice(legal)))
    except Exception as error:
        return history, error
    return history, None


def _error(check: Check, game: Game) -> Exception | None:
    try:
        check(game)
    except Exception as error:
        return error
    return None


def _shorten(check: Check, game: Game, opening: int, error: Exception) -> tuple[Game, Exception]:
    """Look for the same failure earlier in this match, and then earlier still in others."""

    def candidates() -> Iterator[Game]:
        starts = (Game.new(game.rules, seed=seed) for seed in range(20))
        others = (_random_match(start, opening, game.step)[0] for start in starts)
        for history in chain([game.history()], others):
            yield from takewhile(lambda shorter: shorter.step < game.step, history)

    for shorter in islice(candidates(), SHRINK_TRIES):
        if found := _error(check, shorter):
            game, error = shorter, found
    return game, error


def _report(check: Check, game: Game, opening: int, error: Exception) -> ConformanceError:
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
        choice = f"legal[0] if game.step < {opening} else rng.choice(legal)"
        code += ["    legal = game.legal_actions", f"    game = game.apply({choice})"]
    elif game.step:
        code += [f"for action in {[str(action) for action in game.actions]}:"]
        code += ["    game = game.apply(action)"]
    replay = textwrap.indent("\n".join(code), "    ")
    return ConformanceError(f"{name} failed. {rule}\n{found}\n\nTo replay:\n\n{replay}", name, game)
