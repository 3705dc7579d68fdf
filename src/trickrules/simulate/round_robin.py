"""Named bots, each meeting every other on the same deals."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import combinations
from math import inf
from random import Random
from typing import Any

import attrs

from trickrules import Game, SetupError
from trickrules._support.checks import whole_number
from trickrules._support.estimates import FEWEST, Estimate
from trickrules._support.text import Grid, quote
from trickrules.bots import Bot
from trickrules.core.rules import require_rules, sides_of
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.simulate import run
from trickrules.simulate.run import HEADINGS, MAX_PENDING, MAX_STEPS, MatchError, R, cells
from trickrules.simulate.samples import Sample, measurable

Row = dict[str, Any]
_LineUps = list[tuple[int, ...]]


@attrs.frozen
class Standing:
    """How one bot did in a tournament. Each side that it took in a match counts once.

    Attributes:
        bot: Its name.
        played: How many sides it took.
        wins: How many of those won, by a shared win or another bot's forfeit too.
        forfeits: How many it forfeited.
        win_rate: `wins / played`, with Wilson's interval.
        mean_score: Its mean in the matches that were played out; `None` if there was none.
    """

    bot: str
    played: int
    wins: int
    forfeits: int
    win_rate: Estimate
    mean_score: Estimate | None


@attrs.frozen
class TournamentReport:
    """The outcome of a tournament. Print it for the standings, and whether the lead is clear.

    Attributes:
        seed: The seed that repeats it.
        standings: One for each bot, by win rate and then by mean score, best first.
        rows: A dict for each side in each match, which `pandas.DataFrame` takes as they are. The
            keys are `round`, `match`, `bot`, `side` (a place in `game.sides`), `won`, `score`
            (`None` if the match was not played out) and `forfeited`.
        failures: Why each such match stopped, with the bot's name and the record.
    """

    seed: int
    standings: tuple[Standing, ...]
    rows: tuple[Row, ...] = attrs.field(repr=False, hash=False)
    failures: tuple[MatchError, ...] = attrs.field(repr=False, eq=False)

    def _grid(self) -> Grid:
        rows = [
            (x.bot, *cells(x.played, x.wins, x.win_rate, x.mean_score), f"{x.forfeits:,}")
            for x in self.standings
        ]
        return Grid((*HEADINGS, "Forfeits"), rows)

    def _verdict(self) -> str:
        """To beat each of the others is one claim, so it needs no allowance for their number."""
        wins = _by_round(self.rows, "won")
        first, *others = (wins[each.bot] for each in self.standings)
        if len(first) < FEWEST:
            return f"Too few rounds to tell which bot is best: it takes {FEWEST}."
        if others and all(measurable([first.less(each)])[0] for each in others):
            return "The first bot wins measurably more than each of the others."
        return "No bot wins measurably more than all the others."

    def __str__(self) -> str:
        return f"{self._grid().text()}\n{self._verdict()}"

    def _repr_html_(self) -> str:
        return f"{self._grid().html()}<p>{self._verdict()}</p>"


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
    run.require_runner(executor, progress, max_pending)
    if not (isinstance(bots, Mapping) and bots and all(isinstance(name, str) for name in bots)):
        wanted = "names to bots, such as {'Ann': random_bot}"
        raise SetupError(f"bots must map {wanted}, not {quote(bots)}.")
    run.require_bots(bots.values())
    seed, max_steps = read_seed(seed), whole_number(max_steps, "max_steps", 1)
    line_ups = _line_ups(len(bots), len(sides_of(rules)))
    matches = range(whole_number(rounds, "rounds", 1) * len(line_ups))
    play = partial(_play, rules, dict(bots), line_ups, seed, max_steps)

    rows, failures = list[Row](), list[MatchError]()
    with closing(run.in_order(play, matches, executor, max_pending)) as played:
        for done, (new_rows, failure) in enumerate(played, start=1):
            rows += new_rows
            failures += [failure] if failure else []
            if progress:
                progress(done)
    return TournamentReport(seed, _standings(rows), tuple(rows), tuple(failures))


def _line_ups(bots: int, sides: int) -> _LineUps:
    """Who takes each side in each match of a round. Every bot takes every side equally often."""
    if bots >= sides:
        groups = [*combinations(range(bots), sides)]
    else:
        groups = [tuple((first + n) % bots for n in range(sides)) for first in range(bots)]
    return [*dict.fromkeys(group[n:] + group[:n] for group in groups for n in range(sides))]


def _play(
    rules: R, bots: dict[str, Bot[R]], line_ups: _LineUps, seed: int, max_steps: int, match: int
) -> tuple[list[Row], MatchError | None]:
    round_, place = divmod(match, len(line_ups))
    # In a fixed order, one bot would always have the luck to play after the weakest.
    order = Random(derive_seed("order", seed, round_)).sample([*bots], len(bots))
    start = Game.new(rules, seed=derive_seed("match", seed, round_))
    sides = [*zip((order[n] for n in line_ups[place]), start.sides, strict=True)]
    seated = sorted((seat, name) for name, seats in sides for seat in seats)
    end, failure = None, None
    try:
        end = run.play_out(start, [(name, bots[name]) for _, name in seated], max_steps)
    except MatchError as error:
        failure = MatchError(*error.args)  # Its traceback would keep the whole game alive.
    culprit = failure.bot if failure else None
    rows = [
        {
            "round": round_,
            "match": match,
            "bot": name,
            "side": side,
            "won": seats[0] in end.winners if end else culprit not in (None, name),
            "score": end.scores[seats[0]] if end else None,
            "forfeited": name == culprit,
        }
        for side, (name, seats) in enumerate(sides)
    ]
    return rows, failure


def _standings(rows: Sequence[Row]) -> tuple[Standing, ...]:
    """Best first. The matches of a round share their cards, so a round counts as one draw."""
    wins, scores = _by_round(rows, "won"), _by_round(rows, "score")
    peers, standings = [*filter(None, scores.values())], []
    for bot, won in wins.items():
        own = [row for row in rows if row["bot"] == bot]
        wins_and_forfeits = sum(row["won"] for row in own), sum(row["forfeited"] for row in own)
        rate = attrs.evolve(won, is_share=True).mean
        score = attrs.evolve(scores[bot], peers=peers).mean if scores[bot] else None
        standings.append(Standing(bot, len(own), *wins_and_forfeits, rate, score))
    return tuple(sorted(standings, key=_merit, reverse=True))


def _by_round(rows: Sequence[Row], key: str) -> dict[str, Sample]:
    rounds = range(rows[-1]["round"] + 1)
    found: dict[str, list[list[int]]] = defaultdict(lambda: [[] for _ in rounds])
    for row in rows:
        found[row["bot"]][row["round"]] += [] if (value := row[key]) is None else [value]
    return {bot: Sample(values) for bot, values in found.items()}


def _merit(standing: Standing) -> tuple[float, float]:
    score = standing.mean_score.value if standing.mean_score else -inf
    return standing.wins / standing.played, score
