"""The events of dealing and of playing to tricks."""

from collections.abc import Iterator, Sequence

import attrs

from trickrules.cards import Card, Cards, spell
from trickrules.events import Event, PublicEvent
from trickrules.zones import Audience


@attrs.frozen
class DealStarted(PublicEvent):
    """The cards are dealt. `deal` is the deck's number, from 0; the sentence counts from 1."""

    deal: int
    dealer: int

    def __str__(self) -> str:
        return f"Deal {self.deal + 1}: seat {self.dealer} deals."


@attrs.frozen
class HandDealt(Event):
    """A seat picks up its cards. Only that seat is told."""

    seat: int
    cards: Cards

    @property
    def seen_by(self) -> Audience:
        """The seat itself."""
        return (self.seat,)

    def __str__(self) -> str:
        return f"Seat {self.seat} is dealt {spell(self.cards)}."


@attrs.frozen
class CardPlayed(PublicEvent):
    """A card is played to the trick."""

    seat: int
    card: Card

    def __str__(self) -> str:
        return f"Seat {self.seat} plays {self.card}."


@attrs.frozen
class TrickWon(PublicEvent):
    """A seat takes the trick, with `card`."""

    seat: int
    card: Card

    def __str__(self) -> str:
        return f"Seat {self.seat} wins the trick with {self.card}."


def deal_events(deal: int, dealer: int, hands: Sequence[Cards]) -> Iterator[Event]:
    """`DealStarted`, and then each seat's own `HandDealt`."""
    yield DealStarted(deal, dealer)
    for seat, hand in enumerate(hands):
        yield HandDealt(seat, tuple(sorted(hand)))
