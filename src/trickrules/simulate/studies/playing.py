"""Play one match for a study, and note what happened in each deal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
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
from trickrules.simulate.studies.auctions import Promise, outcome_of
from trickrules.simulate.studies.weighing import weigh_one
from trickrules.tricks import TrickGame

WEAK, STRONG, BOTH = "weak", "strong", "both"  # Which bots sit at a table.
LONG_MATCH = 100  # In deals.
MOST_THROWN_IN = 100  # In a row.
MOST_STEPS_A_DEAL = 1000  # On average.


@attrs.frozen
class PlayedDeal:
    """One deal or round.

    Attributes:
        dealer: In a game with no dealer, the seat that acted first.
        points: What each seat scored. It is empty if the deal was thrown in.
        totals: The running totals after it.
        forced: Whether each of its moves was the only legal one.
        is_passed_out: `None` if it had no auction.
        promises: What was bid.
        gains: What `weigh_one` found, if a choice was weighed.
    """

    dealer: int
    points: tuple[int, ...]
    totals: tuple[int, ...]
    forced: tuple[bool, ...]
    is_passed_out: bool | None
    promises: tuple[Promise, ...]
    gains: Mapping[str, float]


@attrs.frozen
class PlayedMatch:
    """One match. Its `winners` are `None` if it was cut short.

    Its `side` is the one that the strong bot has when it meets the weak on these cards.
    """

    sides: Sequence[tuple[int, ...]]
    side: tuple[int, ...]
    deals: Sequence[PlayedDeal]
    winners: tuple[int, ...] | None

    @property
    def scored(self) -> list[PlayedDeal]:
        return [deal for deal in self.deals if deal.points]


@attrs.frozen
class Series:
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

    def play(self, number: int) -> PlayedMatch:
        players, sides = self.rules.players, sides_of(self.rules)
        # The strong bot goes round against the first dealer, and so has every seat and place.
        side = sides[(number // players - number) % len(sides)]
        strengths = [int(self.is_strong(seat, side)) for seat in range(players)]
        seating = [(each, self.pair[each]) for each in strengths]
        start, steps = self._start(number), 10_000 + MOST_STEPS_A_DEAL * self.most_deals
        deals: list[PlayedDeal] = []
        scored = in_a_row = 0
        for games, is_scored in _by_deal(start, positions_of(start, seating, steps)):
            deals.append(self._noted(games, is_scored))
            scored, in_a_row = scored + is_scored, 0 if is_scored else in_a_row + 1
            if in_a_row == MOST_THROWN_IN:
                raise SetupError(f"The {self.bots} bots threw in {in_a_row} deals in a row.")
            if (end := games[-1]).is_over or scored == self.most_deals:
                break
        if not scored:
            raise SetupError("A match ended with no deal scored, so there is nothing to study.")
        return PlayedMatch(sides, side, deals, end.winners if end.is_over else None)

    def is_strong(self, seat: int, side: tuple[int, ...]) -> bool:
        return self.bots == STRONG or (self.bots == BOTH and seat in side)

    def _start(self, number: int) -> Game[Any]:
        """Each seat deals first in turn, if the game lets the first dealer be chosen."""
        rules, seed = self.rules, derive_seed("match", self.seed, number)
        dealer = number % rules.players
        with suppress(SetupError):
            return Game.new(options.vary(rules, first_dealer=dealer), seed=seed)
        with suppress(SetupError):
            return set_up(rules, [()] * rules.players, dealer=dealer, seed=seed)
        return Game.new(rules, seed=seed)

    def _noted(self, games: Sequence[Game[Any]], is_scored: bool) -> PlayedDeal:
        *turns, end = games
        first, choices = turns[0], [game for game in turns if len(game.legal_actions) > 1]
        is_weighed = self.bots == STRONG and self.rules.can_sample and choices
        rng = Random(derive_seed("weigh", first.seed, first.step))
        is_passed_out, promises = outcome_of(turns[-1], end, is_scored)
        return PlayedDeal(
            dealer=getattr(first.view(None).details, "dealer", first.turn or 0),
            points=tuple(map(sub, end.scores, first.scores)) if is_scored else (),
            totals=end.scores,
            forced=tuple(len(game.legal_actions) == 1 for game in turns),
            is_passed_out=is_passed_out,
            promises=promises,
            gains=weigh_one(choices, rng) if is_weighed else {},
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
