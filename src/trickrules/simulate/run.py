"""Many matches, split into batches that may run anywhere."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import closing
from functools import reduce
from itertools import islice
from operator import add
from typing import Any

import attrs

from trickrules._checks import whole_number
from trickrules._text import quote
from trickrules.bots import Bot
from trickrules.errors import SetupError
from trickrules.game import Game
from trickrules.rules import Rules, require_rules
from trickrules.shuffle import derive_seed, read_seed
from trickrules.simulate.match import MAX_STEPS, R, play_match, require_bots
from trickrules.simulate.report import Report, Tally


def simulate(
    rules: R,
    bots: Sequence[Bot[R]],
    *,
    matches: int,
    seed: int | None = None,
    rotate: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_steps: int = MAX_STEPS,
    max_pending: int = 256,
) -> Report:
    """Play many matches and report how each bot did. Memory does not grow with their number.

    Args:
        rules: The game and its options.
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
    """
    require_rules(rules)
    if not (executor is None or isinstance(executor, Executor)):
        raise SetupError(f"executor must be a concurrent.futures.Executor, not {quote(executor)}.")
    if not (progress is None or callable(progress)):
        raise SetupError(f"progress must be a function, not {quote(progress)}.")
    require_bots(bots, rules.players)
    size = rules.players if rotate else 1
    groups, spare = divmod(whole_number(matches, "matches", 1), size)
    if spare:
        raise SetupError(f"To rotate {size} seats, matches must be a multiple of {size}.")
    job = _Job(rules, tuple(bots), read_seed(seed), size, whole_number(max_steps, "max_steps", 1))
    pending = whole_number(max_pending, "max_pending", 1)

    # Batches are small enough to keep every worker busy, and large enough to be worth sending.
    each = 1 if executor is None else max(1, min(50, groups // pending))
    batches = (range(first, min(first + each, groups)) for first in range(0, groups, each))
    total: Tally | None = None
    with closing(_run(job, batches, executor, pending)) as tallies:
        for tally in tallies:
            total = total + tally if total else tally
            if progress:
                progress(total.wins[0].count * size)
    assert total
    return total.report(job.seed, size)


@attrs.frozen
class _Job:
    rules: Rules
    bots: tuple[Bot[Any], ...]
    seed: int
    rotations: int
    max_steps: int

    def play_group(self, number: int) -> Tally:
        start = Game.new(self.rules, seed=derive_seed("match", self.seed, number))
        players = len(self.bots)
        steps, wins, scores = 0, [0] * players, [0] * players
        for shift in range(self.rotations):
            seated = [(seat - shift) % players for seat in range(players)]
            end = play_match(start, [self.bots[bot] for bot in seated], max_steps=self.max_steps)
            steps += end.step
            for seat, bot in enumerate(seated):
                wins[bot] += seat in end.winners
                scores[bot] += end.scores[seat]
        return Tally.of_group(steps, wins, scores)


def _play_batch(job: _Job, batch: range, _run_id: str = "") -> Tally:
    return reduce(add, map(job.play_group, batch))


def _run(
    job: _Job, batches: Iterator[range], executor: Executor | None, max_pending: int
) -> Generator[Tally, None, None]:
    """The tally of each batch, in order, so that the same failure is always the one reported."""
    if executor is None:
        yield from (_play_batch(job, batch) for batch in batches)
        return
    # Dask's executor is reliable only for positional `submit` and `wait`. It also merges calls
    # that look alike, so each simulation's calls carry an id of their own.
    run_id = secrets.token_hex(8)
    submitted = (executor.submit(_play_batch, job, batch, run_id) for batch in batches)
    pending: deque[Future[Tally]] = deque()
    try:
        pending.extend(islice(submitted, max_pending))
        while pending:
            wait([pending[0]])
            yield pending.popleft().result()
            pending.extend(islice(submitted, 1))
    finally:
        for future in pending:
            future.cancel()
