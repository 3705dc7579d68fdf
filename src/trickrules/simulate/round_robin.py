"""Named bots, each meeting every other on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import combinations
from random import Random
from typing import Any

import attrs

from trickrules._support.checks import whole_number
from trickrules._support.text import quote
from trickrules.bots import Bot
from trickrules.core.game import Game
from trickrules.core.rules import Rules, require_rules, sides_of
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.errors import SetupError
from trickrules.simulate.batches import MAX_PENDING, in_order, require_runner
from trickrules.simulate.match import MAX_STEPS, MatchError, R, play_out, require_bot
from trickrules.simulate.standings import Row, TournamentReport, standings_of


def tournament(
    rules: R,
    bots: Mapping[str, Bot[R]],
    *,
    rounds: int,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_steps: int = MAX_STEPS,
    max_pending: int = MAX_PENDING,
) -> TournamentReport:
    """Play a round robin, and rank the bots.

    A bot takes a whole side, so partners are two of a kind. In a round, every group of bots that
    fills the table plays the same deals, once in each rotation of the sides. If there are too few
    to fill it, they take turns to play more than one side. Who sits next to whom is drawn for
    each round.

    A bot that raises or plays illegally forfeits that match to the others, and the run goes on.
    Nobody wins a match that passes `max_steps`. The arguments after `rounds` are `simulate`'s.

    Args:
        rules: The game and its options.
        bots: Any number of them, by name.
        rounds: How many sets of deals to play.

    Raises:
        SetupError: An argument is not valid.

    Examples:
        >>> from trickrules.bots import random_bot
        >>> from trickrules.games.pickle import Pickle, rule_of_thumb_bot
        >>> bots = {"dice": random_bot, "thumb": rule_of_thumb_bot}
        >>> report = tournament(Pickle(players=2), bots, rounds=3, seed=1)
        >>> [(each.bot, each.wins) for each in report.standings]
        [('thumb', 6), ('dice', 0)]
    """
    require_rules(rules)
    require_runner(executor, progress, max_pending)
    if not (isinstance(bots, Mapping) and bots and all(isinstance(name, str) for name in bots)):
        wanted = "names to bots, such as {'Ann': random_bot}"
        raise SetupError(f"bots must map {wanted}, not {quote(bots)}.")
    for bot in bots.values():
        require_bot(bot)
    seed, max_steps = read_seed(seed), whole_number(max_steps, "max_steps", 1)
    job = _Job(rules, dict(bots), _line_ups(len(bots), len(sides_of(rules))), seed, max_steps)
    matches = whole_number(rounds, "rounds", 1) * len(job.line_ups)

    rows: list[Row] = []
    failures: list[MatchError] = []
    with closing(in_order(job.play, matches, executor, max_pending)) as played:
        for done, (new_rows, failure) in enumerate(played, start=1):
            rows += new_rows
            failures += [failure] if failure else []
            if progress:
                progress(done)
    return TournamentReport(seed, standings_of(rows), tuple(rows), tuple(failures))


def _line_ups(bots: int, sides: int) -> list[tuple[int, ...]]:
    """Who takes each side in each match of a round. Every bot takes every side equally often."""
    if bots >= sides:
        groups = [*combinations(range(bots), sides)]
    else:
        groups = [tuple((first + n) % bots for n in range(sides)) for first in range(bots)]
    return [*dict.fromkeys(group[n:] + group[:n] for group in groups for n in range(sides))]


@attrs.frozen
class _Job:
    rules: Rules
    bots: dict[str, Bot[Any]]
    line_ups: list[tuple[int, ...]]
    seed: int
    max_steps: int

    def play(self, match: int) -> tuple[list[Row], MatchError | None]:
        round_, place = divmod(match, len(self.line_ups))
        # In a fixed order, one bot would always have the luck to play after the weakest.
        order = Random(derive_seed("order", self.seed, round_)).sample([*self.bots], len(self.bots))
        start = Game.new(self.rules, seed=derive_seed("match", self.seed, round_))
        sides = [*zip((order[n] for n in self.line_ups[place]), start.sides, strict=True)]
        seated = {seat: name for name, seats in sides for seat in seats}
        seating = [(name, self.bots[name]) for _, name in sorted(seated.items())]
        end, failure = None, None
        try:
            end = play_out(start, seating, self.max_steps)
        except MatchError as error:
            # A copy, since the error's traceback would keep the whole game alive.
            failure = MatchError(*error.args)
        culprit = failure.bot if failure else None
        rows = [
            Row(
                round=round_,
                match=match,
                bot=name,
                side=side,
                won=seats[0] in end.winners if end else culprit not in (None, name),
                score=end.scores[seats[0]] if end else None,
                forfeited=name == culprit,
            )
            for side, (name, seats) in enumerate(sides)
        ]
        return rows, failure
