"""`study`: play enough matches at two strengths, and answer a designer's questions."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from math import ceil
from operator import call
from statistics import fmean
from typing import Any

import attrs

from trickrules import Game, Rules, SetupError, options
from trickrules._support.checks import whole_number
from trickrules._support.estimates import FEWEST
from trickrules._support.text import listing, quote
from trickrules.bots import Bot, bot_at
from trickrules.core.option_values import values_of
from trickrules.core.rules import require_rules, sides_of
from trickrules.core.sheet import ends_deal
from trickrules.core.shuffle import derive_seed, read_seed
from trickrules.positions import set_up
from trickrules.simulate import run
from trickrules.simulate.studies.findings import BOTH, STRONG, WEAK, Study
from trickrules.simulate.studies.measures import Notes, Row, measures_of
from trickrules.simulate.studies.questions import LONG_MATCH, findings_of
from trickrules.tricks import TrickGame

MOST_DEALS = 10**6
MOST_THROWN_IN = 100  # In a row.
MOST_STEPS_A_DEAL = 1000  # On average.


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
    run.require_runner(executor, progress, run.MAX_PENDING)
    deals, seed = whole_number(deals, "deals", 1, MOST_DEALS), read_seed(seed)
    longest = min(deals, max(LONG_MATCH, ceil(deals / FEWEST)))
    if not (bots is None or (isinstance(bots, Sequence) and len(bots) == 2)):
        raise SetupError(f"bots must list a weak bot and a strong one, not {quote(bots)}.")
    run.require_bots(bots or ())
    series = [
        _Series(game, who, bots or (bot_at("easy", game), bot_at("medium", game)), seed, longest)
        for game in games
        for who in (WEAK, STRONG, BOTH)
        if who != BOTH or len(sides_of(game)) > 1
    ]
    played = [*zip(series, _play_enough(series, deals, executor, progress), strict=True)]
    bids = sorted(bid for _, matches in played for match in matches for bid in match.bids)
    levels = [*dict.fromkeys(level for _, level in bids)]
    game, variant = (
        {each.bots: measures_of(matches, levels) for each, matches in played if each.rules is which}
        for which in (rules, vs)
    )
    return Study(_title(rules, vs), seed, findings_of(game, variant), tuple(_rows(played, rules)))


@attrs.frozen
class _Series:
    """Matches of one game among the same bots. In any series, match `n` has the same cards.

    Attributes:
        bots: `WEAK`, `STRONG`, or `BOTH`, where the strong bot takes each side in turn.
        pair: The weak bot and the strong one.
        most_deals: A match is cut short after so many scored deals.
    """

    rules: Rules
    bots: str
    pair: Sequence[Bot[Any]]
    seed: int
    most_deals: int

    def play(self, number: int) -> Notes:
        seats, sides = range(self.rules.players), sides_of(self.rules)
        # The strong bot goes round against the first dealer, and so has every seat and place.
        side = sides[(number // len(seats) - number) % len(sides)]
        strong = seats if self.bots == STRONG else side if self.bots == BOTH else ()
        seating = [(int(seat in strong), self.pair[seat in strong]) for seat in seats]
        start, steps = self._start(number), 10_000 + MOST_STEPS_A_DEAL * self.most_deals
        notes, turns, in_a_row = Notes(start, side, strong), [start], 0
        for game in run.positions_of(start, seating, steps):
            before, after = turns[-1].state, game.state
            is_scored = ends_deal(turns[-1], game, turns[0].scores)
            is_dealt = isinstance(game.rules, TrickGame) and after.deal.number > before.deal.number
            if not (is_scored or is_dealt):
                turns.append(game)
                continue
            notes.note_deal(turns, game, is_scored)
            turns = [game]
            if (in_a_row := 0 if is_scored else in_a_row + 1) == MOST_THROWN_IN:
                raise SetupError(f"The {self.bots} bots threw in {in_a_row} deals in a row.")
            if len(notes.leaders) == self.most_deals:
                break
        if not notes.leaders:
            raise SetupError("A match ended with no deal scored, so there is nothing to study.")
        notes.note_end(game)
        return notes

    def _start(self, number: int) -> Game[Any]:
        """Each seat deals first in turn, if the game lets the first dealer be chosen."""
        rules, seed = self.rules, derive_seed("match", self.seed, number)
        dealer = number % rules.players
        with suppress(SetupError):
            return Game.new(options.vary(rules, first_dealer=dealer), seed=seed)
        with suppress(SetupError):
            return set_up(rules, [()] * rules.players, dealer=dealer, seed=seed)
        return Game.new(rules, seed=seed)


def _play_enough(
    series: Sequence[_Series],
    deals: int,
    executor: Executor | None,
    progress: Callable[[float], object] | None,
) -> list[list[Notes]]:
    """Nobody knows how long a match is, so they go in waves. Only results decide a wave's size."""
    played: list[list[Notes]] = [[] for _ in series]
    scored = [0] * len(series)
    while wave := [
        (place, number)
        for place, each in enumerate(series)
        for number in _next_matches(len(played[place]), scored[place], deals, each.rules.players)
    ]:
        jobs = [partial(series[place].play, number) for place, number in wave]
        with closing(run.in_order(call, jobs, executor, run.MAX_PENDING)) as matches:
            for (place, _), match in zip(wave, matches, strict=True):
                played[place].append(match)
                scored[place] += len(match.leaders)
                if progress:
                    progress(fmean(min(1, each / deals) for each in scored))
    return played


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


def _rows(played: Sequence[tuple[_Series, list[Notes]]], rules: Rules) -> Iterator[Row]:
    deal = -1
    for series, matches in played:
        for number, match in enumerate(matches):
            about = {"match": number, "bots": series.bots, "is_variant": series.rules is not rules}
            for row in match.rows:
                deal += row["seat"] == 0
                yield {"deal": deal} | about | row


def _title(rules: Rules, vs: Rules | None) -> str:
    title = f"A study of {type(rules).__name__}"
    if vs is None:
        return title
    if type(vs) is not type(rules):
        return f"{title}, and of {type(vs).__name__}"
    usual = values_of(rules)
    changes = [f"{name}={value!r}" for name, value in values_of(vs).items() if value != usual[name]]
    return f"{title}, and of {listing(changes, 'and')}"
