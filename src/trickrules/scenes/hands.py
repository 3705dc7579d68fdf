"""A hand as a player holds it."""

from __future__ import annotations

from collections import Counter

from trickrules.core.cards import Card, Cards, Suit
from trickrules.core.custom_cards import look_of
from trickrules.tricks.ranking import Ranking

_USUAL_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_TRUMPS = "trumps"


def sorted_hand(cards: Cards, ranking: Ranking) -> tuple[Cards, ...]:
    """A tuple for each suit in play, from its highest card down. Cards of no suit come last."""
    suits: dict[object, list[Card]] = {_TRUMPS: [], **{suit: [] for suit in _USUAL_ORDER}}
    for card in sorted(cards, reverse=True):
        suits.setdefault(_TRUMPS if ranking.is_trump(card) else card.suit, []).append(card)
    suitless = [tuple(suits.pop(None))] if None in suits else []
    held = [_highest_first(suit, ranking) for suit in suits.values() if suit]
    return (*_alternating(held), *suitless)


def _highest_first(suit: list[Card], ranking: Ranking) -> Cards:
    """It asks who would win, since a game's own `winner` may lift a card above its rank."""
    beaten = {
        card: sum([ranking.winner((led, card)) for led in suit if led != card]) for card in suit
    }
    return tuple(sorted(suit, key=lambda card: -beaten[card]))


def _alternating(suits: list[Cards]) -> list[Cards]:
    """As far as can be, no two of a colour side by side. Otherwise they keep their order."""
    left, held = [(look_of(suit[-1])[2], suit) for suit in suits], list[Cards]()
    last = None
    while left:
        counts = Counter(colour for colour, _ in left)
        merits = [(colour != last, counts[colour]) for colour, _ in left]
        last, suit = left.pop(merits.index(max(merits)))
        held.append(suit)
    return held
