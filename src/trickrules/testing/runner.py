"""Run the checks over random matches, and report a failure with a short game that shows it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from trickrules import Game, Rules, SetupError
from trickrules._support.checks import is_list, whole_number
from trickrules.core.rules import require_rules
from trickrules.testing import basics, catalogues, engine, events, following, refusals, secrets
from trickrules.testing.endless import bots_finish, matches_end
from trickrules.testing.samples import samples_agree
from trickrules.testing.steps import step_of
from trickrules.testing.strategies import drawn

if TYPE_CHECKING:
    from hypothesis import strategies as st

Check: TypeAlias = Callable[[Game[Any]], object]

# The standard checks in order, and at which positions of a match each runs.
WHERE: dict[Check, str] = {
    basics.turn_agrees_with_legal_actions: "all",
    basics.cards_are_conserved: "all",
    secrets.hands_are_private: "all",
    basics.states_are_frozen: "some",
    basics.action_texts_read_back: "last",
    basics.apply_agrees_with_legal_actions: "some",
    basics.games_never_change: "some",
    basics.same_seed_same_match: "last",
    basics.views_are_data: "some",
    basics.records_load: "some",
    basics.deals_are_fresh: "all",
    following.follows_suit: "all",
    events.events_agree: "all",
    events.last_trick_is_shown: "all",
    refusals.refusals_are_true: "some",
    secrets.partners_stay_secret: "some",
    secrets.nothing_leaks: "some",
    secrets.calls_stay_sealed: "all",
    samples_agree: "some",
    following.samples_keep_voids: "some",
    engine.engine_agrees: "some",
    catalogues.catalogues_are_complete: "some",
}
POSITIONS_BETWEEN = 3
SHRINK_SEEDS, SHRINK_TRIES = 20, 600
START_OF_AN_ENDLESS_MATCH, LONGEST_REPLAY = 500, 1000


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
    progress: Callable[[int], object] | None = None,
) -> None:
    """Play seeded random matches to their end, and check them all the way.

    Args:
        rules: A rule module, or a strategy for them such as `variants(Pickle)`.
        also: Checks of your own. A check takes a `Game` and asserts.
        skip: Standard checks that do not hold, such as `deals_are_fresh` in a duplicate match.
        matches: How many to play.
        max_steps: Each must end within this many actions.
        progress: It is called after each match, with the number done.

    Raises:
        ConformanceError: A check failed.

    Examples:
        >>> from trickrules.games.highlow_cross import HighLowCross
        >>> check_rules(HighLowCross(rounds=2), matches=1)  # It is silent if all is well.
    """
    __tracebackhide__ = True
    suite, matches = suite_for(rules, also, skip), whole_number(matches, "matches", 1)
    whole_number(max_steps, "max_steps", 1)
    each_match = [rules] * matches if isinstance(rules, Rules) else drawn(rules, matches)
    # Hypothesis draws other numbers whenever any source file changes, so it picks no seed.
    starts = [Game.new(each, seed=seed) for seed, each in enumerate(each_match)]
    for done, start in enumerate(starts, start=1):
        history, crash = _random_match(start, max_steps)
        fault = crash or failure(matches_end, history[-1], max_steps)
        if fault and not crash:  # Another check may name the cause, but it need not see it all.
            history = history[:START_OF_AN_ENDLESS_MATCH]
        positions = {"all": history, "some": _spread(history), "last": history[-1:]}
        for check in suite:
            for game in positions[WHERE.get(check, "all")]:
                if found := failure(check, game):
                    raise _shrunk(check, found)
        if fault:
            raise fault
        if progress:
            progress(done)
    if bots_finish not in skip and (found := failure(bots_finish, starts[0])):
        raise found


def suite_for(rules: object, also: Sequence[Check], skip: Sequence[Check]) -> list[Check]:
    """The checks to run, each once, or a `SetupError` for a wrong argument."""
    if not hasattr(rules, "flatmap"):  # As a strategy has.
        require_rules(rules)
    if not all(is_list(given) and all(map(callable, given)) for given in (also, skip)):
        raise SetupError("also and skip must list functions, as in skip=[testing.deals_are_fresh].")
    return [check for check in (*WHERE, *[c for c in also if c not in WHERE]) if check not in skip]


def _opening(game: Game) -> int:
    """In every other match, each seat opens with its first action, so that all may pass, say."""
    return game.rules.players * (game.seed % 2)


def _random_match(start: Game, max_steps: int) -> tuple[list[Game], ConformanceError | None]:
    """The positions of a match, and the exception that cut it short if one did."""
    history, rng, opening = [start], Random(start.seed), _opening(start)
    try:
        while not (game := history[-1]).is_over and game.step < max_steps:
            legal = game.legal_actions
            history.append(game.apply(legal[0] if game.step < opening else rng.choice(legal)))
    except Exception as error:
        return history, _report(matches_end, history[-1], error)
    return history, None


def _spread(history: list[Game]) -> list[Game]:
    """Where random play begins, some positions at random, the first reshuffle, and the end."""
    between = Random(history[0].seed).sample(history, min(POSITIONS_BETWEEN, len(history)))
    steps = map(step_of, history[1:])
    reshuffles = (step.game for step in steps if step.shuffles and not step.is_new_deal)
    return [*history[_opening(history[0]) :][:1], *between, *islice(reshuffles, 1), history[-1]]


def failure(check: Callable[..., object], game: Game, *more: object) -> ConformanceError | None:
    """How a check fails at a position, if it does."""
    try:
        check(game, *more)
    except Exception as error:
        return _report(check, game, error)
    return None


def _shrunk(check: Check, found: ConformanceError) -> ConformanceError:
    """The same failure earlier in its match or in another. This needs no Hypothesis."""
    if not isinstance(found.__cause__, AssertionError):  # Its traceback says more than the game.
        return found
    starts = (Game.new(found.game.rules, seed=seed) for seed in range(SHRINK_SEEDS))
    matches = chain([found.game.history()], (_random_match(s, found.game.step)[0] for s in starts))
    shorter = (game for match in matches for game in match if game.step < found.game.step)
    for game in islice(shorter, SHRINK_TRIES):
        found = failure(check, game) or found
    return found


def _report(check: Callable[..., object], game: Game, error: Exception) -> ConformanceError:
    name, cls = getattr(check, "__name__", repr(check)), type(game.rules)
    rule = (check.__doc__ or "").strip().partition("\n")[0]
    found = str(error) if isinstance(error, AssertionError) else f"It raised {error!r}."
    code = [
        "from trickrules import Game",
        f"from {cls.__module__} import {cls.__name__}",
        f"game = Game.new({game.rules!r}, seed={game.seed})",
    ]
    if game.step > LONGEST_REPLAY:  # Too long to read, so give the recipe that played it.
        choice = f"legal[0] if game.step < {_opening(game)} else rng.choice(legal)"
        code += ["from random import Random", f"rng = Random({game.seed})"]
        code += [f"for _ in range({game.step}):", "    legal = game.legal_actions"]
        code += [f"    game = game.apply({choice})"]
    elif game.step:
        code += [f"for action in {[*map(str, game.actions)]}:", "    game = game.apply(action)"]
    replay = "\n    ".join(["To replay:\n", *code])
    report = ConformanceError(f"{name} failed. {rule}\n{found}\n\n{replay}", name, game)
    report.__cause__ = error
    return report
