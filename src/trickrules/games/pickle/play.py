"""The play: Pickle's jokers. Following suit is as in any trick game."""

from collections.abc import Sequence

from trickrules import Card, Suit, tricks

JOKER_HEIGHT = 9.5


def height(card: Card) -> float:
    """A card's rank, with the jokers between the 9 and the 10."""
    return JOKER_HEIGHT if card.suit is None else card.rank


def trick_winner(cards: Sequence[Card], trump: Suit | None) -> int:
    """The place of the winning card.

    A joker in a trick without a trump makes suits count for nothing. Any other trick goes the
    usual way.
    """
    for card in cards:
        if card.suit is None and not holds_trump(cards, trump):
            return highest_rank(cards)
    return tricks.trick_winner(cards, trump)


def holds_trump(cards: Sequence[Card], trump: Suit | None) -> bool:
    """A joker is never a trump, even when there is no trump suit."""
    return trump is not None and any(card.suit == trump for card in cards)


def highest_rank(cards: Sequence[Card]) -> int:
    """The place of the highest rank, whatever its suit; of equal ranks, the last."""
    return max(range(len(cards)), key=lambda place: (height(cards[place]), place))
