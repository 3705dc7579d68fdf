"""The events of a round."""

import attrs

from trickrules import Cards, PublicEvent
from trickrules.games.highlow_cross.scoring import Score


@attrs.frozen
class RoundStarted(PublicEvent):
    """The arms are dealt. `round` counts from 0; the sentence counts from 1."""

    round: int
    dealer: int

    def __str__(self) -> str:
        return f"Round {self.round + 1}: seat {self.dealer} deals the cards face down."


@attrs.frozen
class PileLaid(PublicEvent):
    """The dealer lays the centre."""

    seat: int
    size: int

    def __str__(self) -> str:
        return f"Seat {self.seat} lays a pile of {self.size}."


@attrs.frozen
class TurnedUp(PublicEvent):
    """Every card on the table is turned up."""

    hands: tuple[Cards, ...]
    centre: Cards
    centre_value: int

    def __str__(self) -> str:
        centre, *hands = (" ".join(map(str, cards)) for cards in (self.centre, *self.hands))
        return f"The centre is {centre}, worth {self.centre_value}, against {' / '.join(hands)}."


@attrs.frozen
class RoundScored(PublicEvent):
    """One seat's cards are scored. `total` is its new running total."""

    seat: int
    score: Score
    total: int

    def __str__(self) -> str:
        return f"Seat {self.seat}, {self.score}. Total: {self.total}."
