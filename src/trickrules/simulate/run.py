"""Many matches among the same bots."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import reduce
from operator import add
from typing import Any

import attrs

from trickrules._support.checks import whole_number
from trickrules.bots import Bot
from trickrules.core.game import Game
from trickrules.core.rules import Rules, require_rules
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.errors import SetupError
from trickrules.positions import restarted
from trickrules.simulate.batches import MAX_PENDING, in_batches, require_runner
from trickrules.simulate.match import MAX_STEPS, R, play_out, require_bots
from trickrules.simulate.report import Report, Tally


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
    require_bots(bots, rules.players)
    size = rules.players if rotate else 1
    groups, spare = divmod(whole_number(matches, "matches", 1), size)
    if spare:
        raise SetupError(f"To rotate {size} seats, matches must be a multiple of {size}.")
    job = _Job(origin, tuple(bots), read_seed(seed), size, whole_number(max_steps, "max_steps", 1))

    total: Tally | None = None
    with closing(in_batches(job.play_batch, groups, executor, max_pending)) as tallies:
        for tally in tallies:
            total = total + tally if total else tally
            if progress:
                progress(total.wins[0].count * size)
    assert total
    return total.report(job.seed, size)


@attrs.frozen
class _Job:
    origin: Rules | Game[Any]
    bots: tuple[Bot[Any], ...]
    seed: int
    rotations: int
    max_steps: int

    def play_batch(self, groups: range) -> Tally:
        return reduce(add, map(self.play_group, groups))

    def play_group(self, number: int) -> Tally:
        origin, seed = self.origin, derive_seed("match", self.seed, number)
        start = restarted(origin, seed) if isinstance(origin, Game) else Game.new(origin, seed=seed)
        players = len(self.bots)
        steps, wins, scores = 0, [0] * players, [0] * players
        for shift in range(self.rotations):
            seated = [(seat - shift) % players for seat in range(players)]
            end = play_out(start, dict(enumerate(self.bots)), seated, self.max_steps)
            steps += end.step
            for seat, bot in enumerate(seated):
                wins[bot] += seat in end.winners
                scores[bot] += end.scores[seat]
        return Tally.of_group(steps, wins, scores)
