"""What the finished tricks of a deal add up to. Everyone knows all of it."""

from __future__ import annotations

from functools import cache, cached_property
from typing import Any, NoReturn, cast

import attrs

from trickrules import EVERYONE, Card, Cards, SetupError, Zone
from trickrules._support.tuples import replacing
from trickrules.tricks.ranking import Ranking
from trickrules.tricks.trick import Trick


@attrs.frozen(slots=False)  # With slots, a `cached_property` slows the reading of every field.
class Tally:
    """The counts that a deal's play keeps up. `set_up` fills one in, in place of playing.

    Attributes:
        won: How many tricks each seat has taken.
        points: What each seat's cards are worth.
        taken: Each seat's cards.
        played: The cards that each seat has played to those tricks, in order.
        out: The cards of those tricks that lie with no seat.
        gone: The cards that count as played, for a duty that lasts `until` one of them is.
        tricks: The tricks that have been seen, in order.
        at_set_up: The tally that `set_up` began with, which may lack some cards. Its `tricks` are
            those first tricks of the deal whose cards were all given.
    """

    won: tuple[int, ...]
    points: tuple[int, ...]
    taken: tuple[Cards, ...]
    played: tuple[Cards, ...]
    out: Cards = ()
    gone: Cards = ()
    tricks: tuple[Trick, ...] = ()
    at_set_up: Tally | None = None

    @staticmethod
    @cache
    def empty(players: int) -> Tally:
        """Before the first trick."""
        return Tally((0,) * players, (0,) * players, ((),) * players, ((),) * players)

    def resumed(self) -> Tally:
        """The tally to play on from, which keeps this one as `at_set_up`."""
        return attrs.evolve(self, tricks=(), at_set_up=self)

    def after(self, trick: Trick, ranking: Ranking) -> Tally:
        """With one more trick."""
        won, points, taken, out = self.won, self.points, self.taken, self.out
        if trick.winner is not None:
            won = replacing(won, trick.winner, won[trick.winner] + 1)
        for seat, cards in trick.shares():
            if seat is None:
                out += cards
                continue
            taken = replacing(taken, seat, taken[seat] + cards)
            if ranking.points:
                points = replacing(points, seat, points[seat] + ranking.points_of(cards))
        played = [*self.played]
        for seat, card in zip(trick.played_by, trick.cards, strict=True):
            played[seat] += (card,)
        gone, tricks = self.gone + trick.cards, (*self.tricks, trick)
        return Tally(won, points, taken, tuple(played), out, gone, tricks, self.at_set_up)

    def revalued(self, old: Ranking, new: Ranking) -> Tally:
        """With the cards that have been taken worth what a new ranking says."""
        if old.points == new.points:
            return self
        gains = [new.points_of(cards) - old.points_of(cards) for cards in self.taken]
        points = [each + gain for each, gain in zip(self.points, gains, strict=True)]
        return attrs.evolve(self, points=tuple(points))

    @cached_property
    def zones(self) -> list[Zone]:
        """Each seat's `taken` cards, and any that are `out`. The views of one trick share them."""
        zones = [
            Zone("taken", cards, owner=seat, layout="pile", seen_by=EVERYONE)
            for seat, cards in enumerate(self.taken)
        ]
        return [*zones, Zone("out", self.out, seen_by=EVERYONE)] if self.out else zones

    @property
    def tricks_before_set_up(self) -> int:
        """How many tricks were over when the position was set up; 0 if it was not."""
        return sum(self.at_set_up.won) if self.at_set_up else 0

    @property
    def every_trick(self) -> tuple[Trick, ...]:
        """The tricks from the first of the deal on. Any that `set_up` lacked is `Unknown`."""
        if not self.at_set_up:
            return self.tricks
        given = self.at_set_up.tricks
        way_out = " If no card changes hands, list each seat's cards in played, from the first."
        unknown = cast("Trick", Unknown("the play of the earlier tricks", way_out))
        return (*given, *[unknown] * (self.tricks_before_set_up - len(given)), *self.tricks)

    def require_taken(self, seat: int) -> None:
        """Raise `SetupError` unless all the cards that a seat has taken are known."""
        if self.at_set_up and self.at_set_up.won[seat] and not self.at_set_up.taken[seat]:
            raise SetupError("The score may go by the cards that each seat has won, so give taken.")

    def require_played(self, seat: int) -> None:
        """Raise `SetupError` unless all the cards of a seat that is in play are known."""
        if self.at_set_up and len(self.at_set_up.played[seat]) < self.tricks_before_set_up:
            raise SetupError(f"These rules go by the cards of seat {seat}, so list all in played.")

    def require_player_of(self, card: Card, seats_in_play: int) -> None:
        """Raise `SetupError` if some seat may have played this card, and it is not known which."""
        if not (given := self.at_set_up):
            return
        cards = sum(given.taken, given.out)
        if len(cards) < self.tricks_before_set_up * seats_in_play:
            raise SetupError(
                f"These rules go by who was dealt {card}, so give taken, or name the discards."
            )
        if cards.count(card) > sum(given.played, ()).count(card):
            raise SetupError(f"These rules go by who was dealt {card}, so list it in played.")


class Unknown:
    """A trick or a card that a position does not give. A rule that looks at it is stopped."""

    def __init__(self, what: str, way_out: str = "") -> None:
        self._message = f"These rules go by {what}, which a position does not hold.{way_out}"

    def _refuse(self, *_: Any) -> NoReturn:
        raise SetupError(self._message)

    __getattr__ = __eq__ = __hash__ = __lt__ = __gt__ = __str__ = _refuse
