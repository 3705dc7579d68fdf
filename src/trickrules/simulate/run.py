"""Many matches among the same bots."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

import attrs

from trickrules._support.checks import whole_number
from trickrules._support.estimates import Draws, Estimate
from trickrules._support.grid import Grid
from trickrules.bots import Bot
from trickrules.core.game import Game
from trickrules.core.rules import Rules, require_rules
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.errors import SetupError
from trickrules.positions import restarted
from trickrules.simulate.batches import MAX_PENDING, in_order, require_runner
from trickrules.simulate.match import MAX_STEPS, R, play_out, require_bots
from trickrules.simulate.samples import in_words

HEADINGS = ("Bot", "Wins", "Win rate (95%)", "Mean score (95%)")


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
    require_bots(bots, rules.players)
    size = rules.players if rotate else 1
    groups, spare = divmod(whole_number(matches, "matches", 1), size)
    if spare:
        raise SetupError(f"To rotate {size} seats, matches must be a multiple of {size}.")
    seed, max_steps = read_seed(seed), whole_number(max_steps, "max_steps", 1)
    play = partial(_play_group, origin, [*bots], seed, size, max_steps)

    steps, wins, scores = 0, [Draws()] * len(bots), [Draws()] * len(bots)
    with closing(in_order(play, groups, executor, max_pending)) as played:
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
