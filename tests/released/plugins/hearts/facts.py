"""What the players of Hearts are told: the details of a view, and events."""

import attrs

import trickrules as tr
from trickrules.tricks import Trick


@attrs.frozen
class Details:
    deal: int
    direction: str
    is_passing: bool
    tricks: tuple[Trick, ...]
    points: tuple[int, ...]  # Taken so far in this deal, by seat.
    passed: tr.Cards  # By this seat alone, as is `received`.
    received: tr.Cards

    def __str__(self) -> str:
        if self.is_passing:
            return f"Deal {self.deal + 1}. Pass three cards {self.direction}, one at a time."
        return f"Deal {self.deal + 1}. Points taken: {' / '.join(map(str, self.points))}."


@attrs.frozen
class CardPassed(tr.PublicEvent):
    """It leaves out the card, which is a secret."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} passes a card."


@attrs.frozen
class CardsReceived(tr.Event):
    seat: int
    cards: tr.Cards

    @property
    def seen_by(self) -> tuple[int]:
        return (self.seat,)

    def __str__(self) -> str:
        return f"Seat {self.seat} receives {' '.join(map(str, self.cards))}."


@attrs.frozen
class DealScored(tr.PublicEvent):
    penalties: tuple[int, ...]

    def __str__(self) -> str:
        return f"The penalties are {' / '.join(map(str, self.penalties))}."
