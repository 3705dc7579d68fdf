"""Run the checks over random matches, and report a failure with a short game that shows it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain, cycle, islice
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from trickrules import Game, Rules, SetupError
from trickrules._support.checks import is_list, whole_number
from trickrules.bots import bot_at
from trickrules.core.rules import require_rules
from trickrules.testing import basics, catalogues, engine, events, moves, samples, secrets
from trickrules.testing.steps import play_on, require, step_of
from trickrules.tricks import TrickGame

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
    moves.follows_suit: "all",
    events.events_agree: "all",
    events.last_trick_is_shown: "all",
    moves.refusals_are_true: "some",
    secrets.partners_stay_secret: "some",
    secrets.nothing_leaks: "some",
    secrets.calls_stay_sealed: "all",
    samples.samples_agree: "some",
    samples.samples_keep_voids: "some",
    engine.engine_agrees: "some",
    catalogues.catalogues_are_complete: "some",
}
POSITIONS_BETWEEN = 3
SHRINK_SEEDS, SHRINK_TRIES = 20, 600
START_OF_AN_ENDLESS_MATCH, LONGEST_REPLAY = 500, 1000
DEALS_BY_BOTS, MOST_THROWN_IN, LONGEST_DEAL = 2, 30, 2000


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
    each_match = [rules] * matches if isinstance(rules, Rules) else _drawn(rules, matches)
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


def _drawn(rules: st.SearchStrategy[Rules], count: int) -> list[Rules]:
    """`count` rule modules from a strategy, the same ones each time."""
    from hypothesis import HealthCheck, given, settings

    found: list[Rules] = []
    quiet = settings(database=None, deadline=None, suppress_health_check=list(HealthCheck))

    @settings(quiet, max_examples=count, derandomize=True)
    @given(rules)
    def collect(each: Rules) -> None:
        found.append(each)

    collect()
    return [*islice(cycle(found), count)]  # A strategy may have only a few.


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
    first, late = game.history()[0], game.history()[game.step // 2 :]  # It may get stuck late.
    is_falling = sum(game.scores) < sum(late[0].scores) < sum(first.scores)
    if not (is_falling and [*play_on(first, max_steps, bot_at("medium", game.rules))][-1].is_over):
        raise AssertionError(
            f"It goes on after {max_steps:,} actions. In the last {len(late) - 1:,}, "
            f"{_why_endless(late, is_falling)} If a match is meant to be so long, raise max_steps."
        )


def _why_endless(late: Sequence[Game], is_falling: bool) -> str:
    states, actions = {game.state for game in late}, {str(game.last_action) for game in late[1:]}
    totals = f"the totals went from {late[0].scores} to {late[-1].scores}"
    if len(states) == 1:
        return "the state never changed: does `advance` return the new one?"
    if len(states) <= len(late) // 2:
        return f"play went round the same {len(states):,} states: is there a way out of them?"
    if not any(step_of(game).is_new_deal for game in late[1:]):
        return "no cards were dealt: can a deal end, if nobody tries to end it?"
    if len(actions) <= 2:
        return f"the only actions were {sorted(actions)}: is anything else ever legal?"
    if all(game.scores == late[0].scores for game in late):
        return f"the totals stayed at {late[0].scores}: is a deal scored, and added to them?"
    if is_falling:
        return f"{totals}, and bots did not end the match either: should a low total end it?"
    return f"{totals}: are they carried from deal to deal, and can `is_won`, or its like, hold?"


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
