"""`study`: play enough matches at two strengths, and answer a designer's questions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import count
from math import ceil
from statistics import fmean
from typing import Any

import attrs

from trickrules._support.checks import whole_number
from trickrules._support.text import listing, quote
from trickrules.bots import Bot, bot_at
from trickrules.core.option_values import values_of
from trickrules.core.rules import Rules, require_rules, sides_of
from trickrules.core.shuffle import read_seed
from trickrules.errors import SetupError
from trickrules.simulate.batches import MAX_PENDING, in_batches, require_runner
from trickrules.simulate.match import require_bot
from trickrules.simulate.studies.comparing import findings_of
from trickrules.simulate.studies.findings import Row, Study
from trickrules.simulate.studies.measures import Measures
from trickrules.simulate.studies.playing import BOTH, STRONG, WEAK, PlayedMatch, Series

MOST_DEALS = 10**6
Played = Sequence[tuple[Series, list[PlayedMatch]]]


def study(
    rules: Rules,
    *,
    deals: int = 60,
    seed: int | None = None,
    vs: Rules | None = None,
    bots: Sequence[Bot[Any]] | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], object] | None = None,
) -> Study:
    """Let bots play a game, and report whether it is fair, rewards skill, and more.

    It plays three series of matches on the same cards: among weak bots, among strong bots, and
    with one against the other. Each seat deals first in turn.

    Args:
        rules: The game and its options.
        deals: The fewest scored deals in each series. A match is cut short at this many.
        seed: Fixes the report, however the work is split. By default, a fresh one.
        vs: A variant, to compare with `rules` on the same cards.
        bots: The weak bot and the strong one. By default, the levels `easy` and `medium`.
        executor: Where to play. By default, in this process.
        progress: Called here, now and then, with the share of the work that is done.

    Raises:
        MatchError: A bot failed, or a deal did not end.
        SetupError: An argument is not valid, or the bots throw in every deal.

    Examples:
        >>> from trickrules.games.highlow_cross import HighLowCross
        >>> report = study(HighLowCross(rounds=2), deals=4, seed=1)
        >>> report.findings["auction"].answer
        'This game has no bidding.'
    """
    games = [rules] if vs is None else [rules, vs]
    for each in games:
        require_rules(each)
    if vs == rules:
        raise SetupError("The variant has the same rules and options as the game.")
    require_runner(executor, progress, MAX_PENDING)
    deals, seed = whole_number(deals, "deals", 1, MOST_DEALS), read_seed(seed)
    series = [
        Series(game, who, *_weak_and_strong(bots, game), seed, deals)
        for game in games
        for who in (WEAK, STRONG, BOTH)
        if who != BOTH or len(sides_of(game)) > 1
    ]
    played = [*zip(series, _play_enough(series, deals, executor, progress), strict=True)]
    findings = findings_of(_measures_of(rules, played), _measures_of(vs, played))
    return Study(_title(rules, vs), seed, findings, tuple(_rows(played, rules)))


def _measures_of(rules: Rules | None, played: Played) -> dict[str, Measures]:
    """Of each series that was played by these rules, by who played it."""
    return {
        series.bots: Measures(matches, sides_of(series.rules))
        for series, matches in played
        if series.rules is rules
    }


def _weak_and_strong(bots: Sequence[Bot[Any]] | None, rules: Rules) -> tuple[Bot[Any], Bot[Any]]:
    if bots is None:
        return bot_at("easy", rules), bot_at("medium", rules)
    if not isinstance(bots, Sequence) or len(bots) != 2:
        raise SetupError(f"bots must list a weak bot and a strong one, not {quote(bots)}.")
    for bot in bots:
        require_bot(bot)
    return bots[0], bots[1]


def _play_enough(
    series: Sequence[Series],
    deals: int,
    executor: Executor | None,
    progress: Callable[[float], object] | None,
) -> list[list[PlayedMatch]]:
    """Nobody knows how long a match is, so they go in waves. Only results decide a wave's size."""
    played: list[list[PlayedMatch]] = [[] for _ in series]
    scored = [0] * len(series)
    while wave := [
        (place, number)
        for place, each in enumerate(series)
        for number in _next_matches(len(played[place]), scored[place], deals, each.rules.players)
    ]:
        work = _Wave(series, wave).play
        with closing(in_batches(work, len(wave), executor, MAX_PENDING)) as batches:
            for place, match in (each for batch in batches for each in batch):
                played[place].append(match)
                scored[place] += len(match.scored)
                if progress:
                    progress(fmean(min(1, each / deals) for each in scored))
    return played


def _next_matches(matches: int, scored: int, deals: int, players: int) -> range:
    """The numbers of the matches to play next, given how many matches and deals there are."""
    if not matches:
        return range(1)
    # One short match must not lead to far too many.
    wanted = min(ceil(matches * deals / scored), 8 * matches) if scored < deals else matches
    if scored < 2 * players * matches:  # Matches are so short that the first dealer matters.
        wanted += -wanted % players
    return range(matches, wanted)


@attrs.frozen
class _Wave:
    series: Sequence[Series]
    matches: Sequence[tuple[int, int]]  # The place of its series, and its number there.

    def play(self, batch: range) -> list[tuple[int, PlayedMatch]]:
        matches = self.matches[batch.start : batch.stop]
        return [(place, self.series[place].play(number)) for place, number in matches]


def _rows(played: Played, rules: Rules) -> Iterator[Row]:
    deal_numbers = count()
    for series, matches in played:
        deals = [(number, deal) for number, match in enumerate(matches) for deal in match.scored]
        for (match, deal), number in zip(deals, deal_numbers, strict=False):
            promises = {each.seat: each for each in deal.promises}
            for seat, points in enumerate(deal.points):
                yield Row(
                    deal=number,
                    match=match,
                    bots=series.bots,
                    is_variant=series.rules is not rules,
                    seat=seat,
                    dealer=deal.dealer,
                    from_dealer=(seat - deal.dealer) % len(deal.points),
                    is_strong=seat in deal.strong_seats,
                    points=points,
                    level=promises[seat].level if seat in promises else None,
                    is_made=promises[seat].is_made if seat in promises else None,
                )


def _title(rules: Rules, vs: Rules | None) -> str:
    title = f"A study of {type(rules).__name__}"
    if vs is None:
        return title
    if type(vs) is not type(rules):
        return f"{title}, and of {type(vs).__name__}"
    usual = values_of(rules)
    changes = [f"{name}={value!r}" for name, value in values_of(vs).items() if value != usual[name]]
    return f"{title}, and of {listing(changes, 'and')}"
