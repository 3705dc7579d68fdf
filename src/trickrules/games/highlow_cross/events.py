"""The events of a round."""

import attrs

from trickrules import Cards, PublicEvent
from trickrules.games.highlow_cross.scoring import RoundResult, Score, value, wrap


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
    """Every card on the table is turned up.

    Attributes:
        hands: Each seat's cards.
        centre: The cards of the centre pile.
        centre_value: What the centre is worth.
        counts: What each of its cards counts; empty if a house rule counts in another way.
        total: Their sum.
        wraps: How many times 13 was taken from that.
    """

    hands: tuple[Cards, ...]
    centre: Cards
    centre_value: int
    counts: tuple[int, ...] = attrs.field(default=(), kw_only=True, eq=False)
    total: int = attrs.field(default=0, kw_only=True, eq=False)
    wraps: int = attrs.field(default=0, kw_only=True, eq=False)

    def __str__(self) -> str:
        centre, *hands = (" ".join(map(str, cards)) for cards in (self.centre, *self.hands))
        return f"The centre is {centre}, worth {self.centre_value}, against {' / '.join(hands)}."


def turned_up(result: RoundResult) -> TurnedUp:
    """The event for a round, with how the centre came to its value."""
    event = TurnedUp(result.hands, result.centre, result.centre_value)
    counts = tuple(map(value, result.centre))
    if wrap(total := sum(counts)) != result.centre_value:
        return event
    return attrs.evolve(event, counts=counts, total=total, wraps=(total - wrap(total)) // 13)


@attrs.frozen
class RoundScored(PublicEvent):
    """One seat's cards are scored. `total` is its new running total."""

    seat: int
    score: Score
    total: int

    def __str__(self) -> str:
        return f"Seat {self.seat}, {self.score}. Total: {self.total}."
