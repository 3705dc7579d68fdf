"""Named bots, each meeting every other on the same deals."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import combinations
from typing import Any

import attrs

from trickrules._support.checks import whole_number
from trickrules._support.text import quote
from trickrules.bots import Bot
from trickrules.core.game import Game
from trickrules.core.rules import Rules, require_rules, sides_of
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.errors import SetupError
from trickrules.simulate.batches import MAX_PENDING, in_batches, require_runner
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
    to fill it, they take turns to play more than one side.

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
    job = _Job(rules, dict(bots), read_seed(seed), whole_number(max_steps, "max_steps", 1))
    matches = whole_number(rounds, "rounds", 1) * len(job.line_ups)

    rows: list[Row] = []
    failures: list[MatchError] = []
    with closing(in_batches(job.play_batch, matches, executor, max_pending)) as batches:
        for new_rows, new_failures in batches:
            rows += new_rows
            failures += new_failures
            if progress:
                progress(rows[-1]["match"] + 1)
    return TournamentReport(job.seed, standings_of(rows), tuple(rows), tuple(failures))


def _line_ups(names: list[str], sides: int) -> list[tuple[str, ...]]:
    """Who takes each side in each match of a round. Every bot takes every side equally often."""
    if len(names) >= sides:
        groups = [*combinations(names, sides)]
    else:
        groups = [tuple(names * sides)[first : first + sides] for first in range(len(names))]
    return [*dict.fromkeys(group[n:] + group[:n] for group in groups for n in range(sides))]


@attrs.frozen
class _Job:
    rules: Rules
    bots: dict[str, Bot[Any]]
    seed: int
    max_steps: int
    line_ups: list[tuple[str, ...]] = attrs.field(init=False)

    @line_ups.default
    def _make_line_ups(self) -> list[tuple[str, ...]]:
        return _line_ups([*self.bots], len(sides_of(self.rules)))

    def play_batch(self, matches: range) -> tuple[list[Row], list[MatchError]]:
        played = [self.play(match) for match in matches]
        return [row for rows, _ in played for row in rows], [error for _, error in played if error]

    def play(self, match: int) -> tuple[list[Row], MatchError | None]:
        round_, place = divmod(match, len(self.line_ups))
        start = Game.new(self.rules, seed=derive_seed("match", self.seed, round_))
        sides = [*zip(self.line_ups[place], start.sides, strict=True)]
        seated = {seat: name for name, seats in sides for seat in seats}
        names = [seated[seat] for seat in range(self.rules.players)]
        end, failure = None, None
        try:
            end = play_out(start, self.bots, names, self.max_steps)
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
