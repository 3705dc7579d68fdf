"""How a bidder sees a hand: its own exactly, and another's as far as its calls have told."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import attrs

from trickrules import Cards, Rank, Suit

MOST_POINTS = 37


class Hand:
    """Thirteen cards, with their high-card `points`: 4 for an ace, down to 1 for a jack."""

    def __init__(self, cards: Cards) -> None:
        self.cards, self.lengths = cards, dict.fromkeys(Suit, 0)
        for card in cards:
            if card.suit:
                self.lengths[card.suit] += 1
        self.points = sum([card.rank - 10 for card in cards if card.rank > Rank.TEN])

    @cached_property
    def is_balanced(self) -> bool:
        """No void or singleton, and one doubleton at most."""
        return sorted(self.lengths.values())[:2] in ([3, 3], [2, 3], [2, 4])

    def strength(self, trump: Suit | None) -> int:
        """Its points, with more for short suits if there is a trump, and else for long ones."""
        if trump is None:
            return self.points + sum([length - 4 for length in self.lengths.values() if length > 4])
        others = [length for suit, length in self.lengths.items() if suit is not trump]
        return self.points + sum([3 - length for length in others if length < 3])

    def stops(self, suit: Suit) -> bool:
        """Whether it has an honour in a suit, with enough small cards to guard it."""
        ranks = [card.rank for card in self.cards if card.suit is suit]
        return any(rank + len(ranks) > Rank.ACE for rank in ranks)


@attrs.frozen
class Picture:
    """What a call shows, or all of a seat's calls together.

    Attributes:
        low: The least strength.
        high: The most.
        trump: The suit that the strength is counted for, if the partners have found one.
        at_least: Suits of so many cards or more.
        at_most: Suits of so many or fewer.
        stopped: Suits that it stops.
        is_balanced: Whether the hand must be balanced. Its points alone are then its strength.
        is_forcing: Whether the partner must bid again.
    """

    low: int = 0
    high: int = MOST_POINTS
    trump: Suit | None = None
    at_least: Mapping[Suit, int] = attrs.field(factory=dict)
    at_most: Mapping[Suit, int] = attrs.field(factory=dict)
    stopped: Sequence[Suit] = ()
    is_balanced: bool = False
    is_forcing: bool = False

    def fits(self, hand: Hand) -> bool:
        strength = hand.points if self.is_balanced else hand.strength(self.trump)
        return (
            self.low <= strength <= self.high
            and not self.cards_short(hand)
            and all(hand.lengths[suit] <= most for suit, most in self.at_most.items())
            and all(map(hand.stops, self.stopped))
            and (hand.is_balanced or not self.is_balanced)
        )

    def cards_short(self, hand: Hand) -> int:
        return sum([max(0, least - hand.lengths[suit]) for suit, least in self.at_least.items()])

    def misfit(self, hand: Hand) -> float:
        """How far a hand is from the picture, where 1 is two points or one card of a long suit."""
        points = max(0, self.low - hand.strength(self.trump), hand.points - self.high)
        return points / 2 + self.cards_short(hand)

    def length(self, suit: Suit) -> int:
        """The fewest cards that it has in a suit."""
        return max(self.at_least.get(suit, 0), 2 * self.is_balanced)

    def after(self, later: "Picture") -> "Picture":
        """This picture, with what a later call adds."""
        low = max(self.low, later.low)
        return Picture(
            low,
            max(low, min(self.high, later.high)),
            later.trump or self.trump,
            {suit: max(self.length(suit), later.length(suit)) for suit in Suit},
            stopped=(*self.stopped, *later.stopped),
            is_forcing=later.is_forcing,
        )
