"""Playing a card, and a finished trick."""

from functools import lru_cache

import attrs

from trickrules.actions import Action
from trickrules.cards import Card, Cards
from trickrules.zones import Zone


@attrs.frozen
class Play(Action):
    """Play a card: `play TD`."""

    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


shared_play = lru_cache(maxsize=1024)(Play)
"""`Play(card)`, but one object for each card, since every game keeps its legal actions."""


@attrs.frozen
class Trick:
    """A finished trick.

    Attributes:
        leader: The seat that led.
        cards: One from each seat in play, in the order played.
        winner: The seat that took it.
        played_by: The seat that played each card. By default, every seat from the leader round.
    """

    leader: int
    cards: Cards
    winner: int
    played_by: tuple[int, ...] = attrs.field(kw_only=True, repr=False)

    @played_by.default
    def _every_seat(self) -> tuple[int, ...]:
        return (*range(self.leader, len(self.cards)), *range(self.leader))

    def zone(self) -> Zone:
        """The trick for `Rules.recap`: a zone named `trick`, whose owner is the winner."""
        return Zone(
            "trick", self.cards, owner=self.winner, layout="trick", played_by=self.played_by
        )
