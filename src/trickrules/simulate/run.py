"""Matches among bots: one, or many in batches that may run anywhere."""

import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from random import Random
from traceback import format_exception
from typing import Any, TypeVar

import attrs

from trickrules import Game, IllegalActionError, Rules, SetupError, TrickRulesError
from trickrules._support.checks import one_a_seat, whole_number
from trickrules._support.estimates import Draws, Estimate
from trickrules._support.text import Grid, quote
from trickrules.bots import BOT_FAULTS, Bot
from trickrules.core.rules import require_rules
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.loading.records import dumps
from trickrules.positions import restarted
from trickrules.simulate.samples import in_words

J = TypeVar("J")
T = TypeVar("T")
R = TypeVar("R", bound=Rules)
Seated = tuple[int | str, Bot[Any]]  # A bot, after its place in `bots` or its name.

MAX_STEPS = 100_000
MAX_PENDING = 256
HEADINGS = ("Bot", "Wins", "Win rate (95%)", "Mean score (95%)")


class MatchError(TrickRulesError):
    """A bot raised or played illegally, or a match did not end.

    Attributes:
        seat: The seat to act.
        record: The game up to that point, for `loads`; `None` if it was sampled.
        bot: The bot at fault: its place in `bots`, or its name in a tournament. `None` if the
            match only did not end.
    """

    def __init__(
        self, message: str, seat: int, record: str | None, bot: int | str | None = None
    ) -> None:
        super().__init__(message, seat, record, bot)
        self.seat, self.record, self.bot = seat, record, bot


def play_match(game: Game[R], bots: Sequence[Bot[R]], *, max_steps: int = MAX_STEPS) -> Game[R]:
    """Let bots, one a seat, play a game to its end.

    Each seat's `Random` is derived from the game's seed, so the same call plays the same match.

    Raises:
        MatchError: A bot raised or played illegally, or `max_steps` actions did not end the match.

    Examples:
        >>> import trickrules as tr
        >>> from trickrules.bots import random_bot
        >>> play_match(tr.new_game("hearts", seed=1), [random_bot] * 4).is_over
        True
    """
    if not isinstance(game, Game):
        raise SetupError(f"play_match takes a game, from Game.new, not {quote(game)}.")
    require_bots(one_a_seat(bots, "bots", game.rules.players))
    return play_out(game, [*enumerate(bots)], whole_number(max_steps, "max_steps", 1))


def play_out(game: Game[R], seating: Sequence[Seated], max_steps: int) -> Game[R]:
    """`play_match`, for bots that have names."""
    return [game, *positions_of(game, seating, max_steps)][-1]


def positions_of(game: Game[R], seating: Sequence[Seated], max_steps: int) -> Iterator[Game[R]]:
    """The game after each move that `play_out` makes."""
    last_step = game.step + max_steps
    rngs = [Random(derive_seed("bot", game.seed, seat)) for seat in range(len(seating))]
    while (seat := game.turn) is not None:
        if game.step == last_step:
            problem = f"is still to act after {max_steps:,} actions. Raise max_steps to go on"
            raise _failure(game, seat, problem, None)
        view, (_, bot) = game.view(seat), seating[seat]
        try:
            action = bot(view, rngs[seat])
        except BOT_FAULTS as error:
            problem = f"raised {type(error).__name__}"
            with suppress(*BOT_FAULTS):  # Its `repr` is the bot's own code too.
                problem = f"raised {error!r:.200}"
            raise _failure(game, seat, problem, seating[seat]) from error
        try:
            game = game.apply(action)
        except IllegalActionError as error:
            raise _failure(game, seat, f"played illegally: {error}", seating[seat]) from error
        yield game


def require_bots(bots: Iterable[object]) -> None:
    """Raise `SetupError` unless each of these could be a bot."""
    for bot in bots:
        if not callable(bot) or isinstance(bot, type):
            raise SetupError(f"A bot is a callable such as SearchBot(), not {quote(bot)}.")


def _failure(game: Game, seat: int, problem: str, culprit: Seated | None) -> MatchError:
    key, bot = culprit or (None, None)
    message = f"At step {game.step}, the bot in seat {seat} {problem.rstrip('.')}."
    if culprit:
        message += f" That bot is bots[{key!r}], {getattr(bot, '__name__', type(bot).__name__)}."
    return MatchError(message, seat, None if game.is_sampled else dumps(game), key)


@attrs.frozen
class Report:
    """The outcome of a simulation. Each tuple has an entry for each bot, in the order given.

    Attributes:
        matches: How many were played.
        seed: The seed that repeats them.
        steps: How many actions they took in all.
        wins: How many matches each bot won. A shared win counts for every winner.
        win_rates: The same as a fraction, with Wilson's interval.
        mean_scores: Each bot's mean final score. Its interval takes 8 sets of deals or more.
    """

    matches: int
    seed: int
    steps: int
    wins: tuple[int, ...]
    win_rates: tuple[Estimate, ...]
    mean_scores: tuple[Estimate, ...]

    def _repr_html_(self) -> str:
        results = zip(self.wins, self.win_rates, self.mean_scores, strict=True)
        rows = [(str(bot), *cells(self.matches, *each)) for bot, each in enumerate(results)]
        return Grid(HEADINGS, rows).html()


def cells(matches: int, wins: int, rate: Estimate, score: Estimate | None) -> tuple[str, ...]:
    """How one bot did, to go under the `HEADINGS` that follow its name."""
    points = in_words(score) if score else "none"
    return f"{wins:,} of {matches:,}", in_words(rate, is_share=True), points


def simulate(
    rules: R | Game[R],
    bots: Sequence[Bot[R]],
    *,
    matches: int,
    seed: int | None = None,
    rotate: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_steps: int = MAX_STEPS,
    max_pending: int = MAX_PENDING,
) -> Report:
    """Play many matches and report how each bot did. Memory does not grow with their number.

    Args:
        rules: The game and its options, or a game in which nobody has acted, as from `set_up`.
            Each match then starts there, with all that it leaves to chance dealt anew.
        bots: One a seat. A bot must keep nothing from one decision to the next.
        matches: How many to play.
        seed: Fixes the report, however the work is split. By default, a fresh one.
        rotate: Play each set of deals once with the bots in each rotation of the seats, so that
            none has better cards or a better seat. `matches` must then divide by the seats.
        executor: Where to play. By default, in this process.
        progress: Called here, now and then, with the number of matches finished.
        max_steps: The most actions in one match.
        max_pending: The most batches that wait on the executor. Keep it above twice the workers.

    Raises:
        MatchError: For the earliest match in which a bot failed, or which did not end.
        SetupError: An argument is not valid.

    Examples:
        >>> from trickrules.bots import random_bot
        >>> from trickrules.games.pickle import Pickle, rule_of_thumb_bot
        >>> simulate(Pickle(players=2), [rule_of_thumb_bot, random_bot], matches=4, seed=1).wins
        (4, 0)
    """
    origin, rules = rules, rules.rules if isinstance(rules, Game) else rules
    require_rules(rules)
    if isinstance(origin, Game) and (origin.step or origin.is_sampled):
        raise SetupError("simulate starts from a new game or a set_up. Use play_match to go on.")
    require_runner(executor, progress, max_pending)
    require_bots(one_a_seat(bots, "bots", rules.players))
    size = rules.players if rotate else 1
    groups, spare = divmod(whole_number(matches, "matches", 1), size)
    if spare:
        raise SetupError(f"To rotate {size} seats, matches must be a multiple of {size}.")
    seed, max_steps = read_seed(seed), whole_number(max_steps, "max_steps", 1)
    play = partial(_play_group, origin, [*bots], seed, size, max_steps)

    steps, wins, scores = 0, [Draws()] * len(bots), [Draws()] * len(bots)
    with closing(in_order(play, range(groups), executor, max_pending)) as played:
        for group_steps, group_wins, group_scores in played:
            steps += group_steps
            for bot in range(len(bots)):  # A group shares its cards, so it counts as one draw.
                wins[bot] = wins[bot].plus(group_wins[bot] / size)
                scores[bot] = scores[bot].plus(group_scores[bot] / size)
            if progress:
                progress(wins[0].count * size)
    return Report(
        groups * size,
        seed,
        steps,
        wins=tuple(round(each.total * size) for each in wins),
        win_rates=tuple(each.rate(size) for each in wins),
        mean_scores=tuple(each.mean(peers=scores) for each in scores),
    )


def _play_group(
    origin: Rules | Game[Any], bots: list[Bot[Any]], seed: int, size: int, max_steps: int, n: int
) -> tuple[int, list[int], list[int]]:
    """Set `n` of the deals in `size` rotations: the steps, and each bot's wins and points."""
    seed = derive_seed("match", seed, n)
    start = restarted(origin, seed) if isinstance(origin, Game) else Game.new(origin, seed=seed)
    steps, wins, scores = 0, [0] * len(bots), [0] * len(bots)
    for shift in range(size):
        seated = [(seat - shift) % len(bots) for seat in range(len(bots))]
        end = play_out(start, [(bot, bots[bot]) for bot in seated], max_steps)
        steps += end.step
        for seat, bot in enumerate(seated):
            wins[bot] += seat in end.winners
            scores[bot] += end.scores[seat]
    return steps, wins, scores


def require_runner(executor: object, progress: object, max_pending: object) -> None:
    """Check the arguments that say where work runs, and who hears of it."""
    if not (executor is None or isinstance(executor, Executor)):
        raise SetupError(f"executor must be a concurrent.futures.Executor, not {quote(executor)}.")
    if not (progress is None or callable(progress)):
        raise SetupError(f"progress must be a function, not {quote(progress)}.")
    whole_number(max_pending, "max_pending", 1)


def in_order(
    work: Callable[[J], T], jobs: Sequence[J], executor: Executor | None, max_pending: int
) -> Generator[T, None, None]:
    """What `work` makes of each job. Closing this cancels the rest.

    They come in order, so that neither a report nor the failure that is raised depends on timing.
    """
    if executor is None:
        yield from map(work, jobs)
        return
    # Batches are small enough to keep every worker busy, and large enough to be worth sending.
    each = max(1, min(50, len(jobs) // max_pending))
    batches = (jobs[first : first + each] for first in range(0, len(jobs), each))
    # Dask's executor is reliable only for positional `submit` and `wait`. It also merges calls
    # that look alike, so each run's calls carry an id of their own.
    run_id = secrets.token_hex(8)
    submitted = (executor.submit(_attempt, work, batch, run_id) for batch in batches)
    pending: deque[Future[list[T] | Exception]] = deque()
    try:
        pending.extend(islice(submitted, max_pending))
        while pending:
            while not pending[0].done():  # `wait` misses a cancel and, on Windows, Ctrl-C.
                wait([pending[0]], timeout=0.1)
            if isinstance(result := pending[0].result(), Exception):
                # The rest may be failing as fast, and Dask logs each that lands after its cancel.
                wait(pending, timeout=2)
                raise result
            pending.popleft()
            yield from result
            pending.extend(islice(submitted, 1))
    finally:
        for future in pending:
            future.cancel()


def _attempt(work: Callable[[J], T], batch: Sequence[J], _run_id: str) -> list[T] | Exception:
    """An error comes back as a result, since Dask logs a page for every call that raises."""
    try:
        return [*map(work, batch)]
    except Exception as error:
        # On its way from another process, an error loses its traceback and keeps its notes.
        error.add_note("In the worker:\n" + "".join(format_exception(error)))
        return error
