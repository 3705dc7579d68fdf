"""Play one match for a study, and note what happened in each deal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import sub
from random import Random
from typing import Any

import attrs

from trickrules import options
from trickrules.bots import Bot
from trickrules.core.game import Game, origin_of
from trickrules.core.rules import Rules, sides_of
from trickrules.core.sheet import DealEnds
from trickrules.core.shuffle import derive_seed
from trickrules.errors import SetupError
from trickrules.positions import set_up
from trickrules.simulate.match import positions_of
from trickrules.simulate.studies.auctions import Promise, is_passed_out, promises_in
from trickrules.simulate.studies.weighing import Weighed, weigh_one
from trickrules.tricks import TrickGame

WEAK, STRONG, BOTH = "weak", "strong", "both"  # Which bots sit at a table.
MOST_THROWN_IN = 100  # In a row.
MOST_STEPS_A_DEAL = 1000  # On average.


@attrs.frozen
class PlayedDeal:
    """One deal or round.

    Attributes:
        dealer: In a game with no dealer, the seat that acted first.
        strong_seats: Where the strong bot sat.
        points: What each seat scored. It is empty if the deal was thrown in.
        totals: The running totals after it.
        forced: The share of its moves that were the only legal one.
        is_passed_out: `None` if it had no auction.
        promises: What was bid.
        weighed: One of its choices, if any was weighed.
    """

    dealer: int
    strong_seats: tuple[int, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]
    forced: float
    is_passed_out: bool | None
    promises: tuple[Promise, ...]
    weighed: Weighed | None


@attrs.frozen
class PlayedMatch:
    """Its deals, and its winners: `None` if it was cut short."""

    deals: tuple[PlayedDeal, ...]
    winners: tuple[int, ...] | None

    @property
    def scored(self) -> list[PlayedDeal]:
        return [deal for deal in self.deals if deal.points]


@attrs.frozen
class Series:
    """Matches of one game among the same bots. In any series, match `n` has the same cards.

    Attributes:
        bots: `WEAK`, `STRONG`, or `BOTH`, where the strong bot takes each side in turn.
        most_deals: A match is cut short after so many scored deals.
    """

    rules: Rules
    bots: str
    weak: Bot[Any]
    strong: Bot[Any]
    seed: int
    most_deals: int

    def play(self, number: int) -> PlayedMatch:
        start, strong_seats = self._start(number), self._strong_seats(number)
        seating = [int(seat in strong_seats) for seat in range(self.rules.players)]
        steps = 10_000 + MOST_STEPS_A_DEAL * self.most_deals
        positions = positions_of(start, {0: self.weak, 1: self.strong}, seating, steps)
        deals: list[PlayedDeal] = []
        scored = in_a_row = 0
        for games, is_scored in _by_deal(start, positions):
            rng = Random(derive_seed("weigh", start.seed, len(deals)))
            deals.append(self._noted(games, is_scored, strong_seats, rng))
            scored, in_a_row = scored + is_scored, 0 if is_scored else in_a_row + 1
            if in_a_row == MOST_THROWN_IN:
                raise SetupError(f"The {self.bots} bots threw in {in_a_row} deals in a row.")
            if games[-1].is_over or scored == self.most_deals:
                break
        if not scored:
            raise SetupError("A match ended with no deal scored, so there is nothing to study.")
        winners = games[-1].winners if games[-1].is_over else None
        return PlayedMatch(tuple(deals), winners)

    def _start(self, number: int) -> Game[Any]:
        """Each seat deals first in turn, if the game lets the first dealer be chosen."""
        rules, seed = self.rules, derive_seed("match", self.seed, number)
        dealer = number % rules.players
        with suppress(SetupError):
            return Game.new(options.vary(rules, first_dealer=dealer), seed=seed)
        with suppress(SetupError):
            return set_up(rules, [()] * rules.players, dealer=dealer, seed=seed)
        return Game.new(rules, seed=seed)

    def _strong_seats(self, number: int) -> tuple[int, ...]:
        players, sides = self.rules.players, sides_of(self.rules)
        if self.bots == BOTH:  # It moves on once a round of dealers, so it has each place in turn.
            return sides[number // players % len(sides)]
        return tuple(range(players)) if self.bots == STRONG else ()

    def _noted(
        self,
        games: Sequence[Game[Any]],
        is_scored: bool,
        strong_seats: tuple[int, ...],
        rng: Random,
    ) -> PlayedDeal:
        *turns, end = games
        first, choices = turns[0], [game for game in turns if len(game.legal_actions) > 1]
        is_weighed = self.bots == STRONG and self.rules.can_sample and choices
        return PlayedDeal(
            dealer=getattr(first.view(None).details, "dealer", first.turn or 0),
            strong_seats=strong_seats,
            points=tuple(map(sub, end.scores, first.scores)) if is_scored else (),
            totals=end.scores,
            forced=1 - len(choices) / len(turns),
            is_passed_out=is_passed_out(turns[-1], is_scored),
            promises=promises_in(turns[-1], end) if is_scored else (),
            weighed=weigh_one(choices, rng) if is_weighed else None,
        )


def _by_deal(
    start: Game[Any], positions: Iterator[Game[Any]]
) -> Iterator[tuple[list[Game[Any]], bool]]:
    """The positions of each deal, with the one after its last move, and whether it was scored."""
    rules, games = start.rules, [start]
    ends = DealEnds(rules, origin_of(start).decks)
    for game in positions:
        before, action = games[-1].state, game.last_action
        assert action is not None
        games.append(game)
        is_scored = ends.at(games[0].scores, before, action, game.state)
        is_redealt = isinstance(rules, TrickGame) and game.state.deal.number != before.deal.number
        if is_scored or is_redealt:
            yield games, is_scored
            games = [game]
