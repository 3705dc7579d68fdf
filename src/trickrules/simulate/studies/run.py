"""`study`: play enough matches at two strengths, and answer a designer's questions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import count
from math import ceil
from statistics import fmean
from typing import Any

from trickrules._support.checks import whole_number
from trickrules._support.estimates import FEWEST
from trickrules._support.text import listing, quote
from trickrules.bots import Bot, bot_at
from trickrules.core.option_values import values_of
from trickrules.core.rules import Rules, require_rules, sides_of
from trickrules.core.shuffle import read_seed
from trickrules.errors import SetupError
from trickrules.simulate.batches import MAX_PENDING, in_order, require_runner
from trickrules.simulate.match import require_bot
from trickrules.simulate.studies.findings import Row, Study
from trickrules.simulate.studies.measures import measures_of
from trickrules.simulate.studies.playing import BOTH, LONG_MATCH, STRONG, WEAK, PlayedMatch, Series
from trickrules.simulate.studies.questions import findings_of

MOST_DEALS = 10**6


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
    with one against the other. Each seat deals first in turn. A series needs 8 matches for any
    conclusion, and a finding says so if there were too few.

    Args:
        rules: The game and its options.
        deals: The fewest scored deals in each series. A match is cut short at this many or, to
            leave room for 8 matches, once it has 100 deals and an eighth of this many.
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
    longest = min(deals, max(LONG_MATCH, ceil(deals / FEWEST)))
    if not (bots is None or (isinstance(bots, Sequence) and len(bots) == 2)):
        raise SetupError(f"bots must list a weak bot and a strong one, not {quote(bots)}.")
    for bot in bots or ():
        require_bot(bot)
    series = [
        Series(game, who, bots or (bot_at("easy", game), bot_at("medium", game)), seed, longest)
        for game in games
        for who in (WEAK, STRONG, BOTH)
        if who != BOTH or len(sides_of(game)) > 1
    ]
    played = [*zip(series, _play_enough(series, deals, executor, progress), strict=True)]
    all_deals = [deal for _, matches in played for match in matches for deal in match.deals]
    bids = [bid for deal in all_deals for bid in deal.promises]
    game, variant = (
        {each.bots: measures_of(matches, bids) for each, matches in played if each.rules is which}
        for which in (rules, vs)
    )
    return Study(_title(rules, vs), seed, findings_of(game, variant), tuple(_rows(played, rules)))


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
        work = partial(_play_one, series, wave)
        with closing(in_order(work, len(wave), executor, MAX_PENDING)) as matches:
            for (place, _), match in zip(wave, matches, strict=True):
                played[place].append(match)
                scored[place] += len(match.scored)
                if progress:
                    progress(fmean(min(1, each / deals) for each in scored))
    return played


def _play_one(series: Sequence[Series], wave: Sequence[tuple[int, int]], job: int) -> PlayedMatch:
    place, number = wave[job]
    return series[place].play(number)


def _next_matches(matches: int, scored: int, deals: int, players: int) -> range:
    """The numbers of the matches to play next, given how many matches and deals there are."""
    if not matches:
        return range(1)
    # One short match must not lead to far too many.
    wanted = min(ceil(matches * deals / scored), 8 * matches) if scored < deals else matches
    if 2 * wanted >= FEWEST and scored >= deals:
        # A conclusion is in reach. Play on to it, until each seat has dealt first as often.
        wanted = players * ceil(max(wanted, FEWEST) / players)
    return range(matches, wanted)


def _rows(played: Sequence[tuple[Series, list[PlayedMatch]]], rules: Rules) -> Iterator[Row]:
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
                    is_strong=series.is_strong(seat, matches[match].side),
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
