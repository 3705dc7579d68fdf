"""Playing a card, and a finished trick."""

import attrs

from trickrules.actions import Action
from trickrules.cards import PACK_54, Card, Cards
from trickrules.zones import Zone, _new_zone


@attrs.frozen
class Play(Action):
    """Play a card: `play TD`."""

    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


PLAYS = tuple(map(Play, PACK_54))


@attrs.frozen(weakref_slot=False)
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
        return _new_zone("trick", self.cards, self.winner, "trick", (), None, self.played_by, ())
