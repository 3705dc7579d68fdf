"""Playing a card, and a finished trick."""

from functools import lru_cache
from typing import Any

import attrs

from trickrules import Action, Card, Cards, Zone


@attrs.frozen
class Play(Action):
    """Play a card: `play TD`."""

    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


@lru_cache(maxsize=1024)
def play_of_card(card: Card) -> Play:
    """`Play(card)`, but one object for each card, since every game keeps its legal actions."""
    return Play(card)


def plays_of(cards: Cards) -> tuple[Play, ...]:
    """A play of each card. Two copies of a card are one choice."""
    return tuple({card.index: play_of_card(card) for card in cards}.values())


@attrs.frozen
class Trick:
    """A finished trick.

    The last two attributes, and a `winner` of `None`, come from the `gather` of the `Terms`.

    Attributes:
        leader: The seat that led.
        cards: One from each seat in play, in the order played.
        winner: The seat that took it. If it is `None`, nobody did, and its cards are set aside.
        played_by: The seat that played each card. By default, every seat from the leader round.
        kept_by: Seats that add the card that they played to their own `taken` cards.
        next_leader: Who leads next, if not the winner or, where nobody wins, the same leader.
    """

    leader: int
    cards: Cards
    winner: int | Any  # `Any` spares the usual game from testing for `None`.
    played_by: tuple[int, ...] = attrs.field(kw_only=True, repr=False)
    kept_by: tuple[int, ...] = attrs.field(
        default=(), converter=tuple[int, ...], kw_only=True, repr=False
    )
    next_leader: int | None = attrs.field(default=None, kw_only=True, repr=False)

    @played_by.default
    def _every_seat(self) -> tuple[int, ...]:
        return (*range(self.leader, len(self.cards)), *range(self.leader))

    def card_of(self, seat: int) -> Card:
        """The card that a seat played to it."""
        return self.cards[self.played_by.index(seat)]

    def zone(self) -> Zone:
        """The trick for `Rules.recap`: a zone named `trick`, whose owner is the winner."""
        return Zone(
            "trick", self.cards, owner=self.winner, layout="trick", played_by=self.played_by
        )

    @property
    def next_to_lead(self) -> int:
        # The seat that leads to the next trick.
        if self.next_leader is not None:
            return self.next_leader
        return self.leader if self.winner is None else self.winner

    def shares(self) -> list[tuple[int | None, Cards]]:
        # Who gets which of its cards. Those that are set aside go to `None`.
        if not self.kept_by:
            return [(self.winner, self.cards)]
        rest = tuple([self.card_of(seat) for seat in self.played_by if seat not in self.kept_by])
        return [*[(seat, (self.card_of(seat),)) for seat in self.kept_by], (self.winner, rest)]
