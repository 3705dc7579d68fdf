"""The play: who wins a trick. Following suit is as in any trick game."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Protocol

import attrs

from trickrules import PACK_54, Card, Cards, Suit, tricks
from trickrules.tricks import Ranking, Terms

JOKERS = PACK_54[-2:]
ORDER = "A K Q J 10 RJ BJ 9 8 7 6 5 4 3 2"
JOKER_HEIGHT = 9.5


def height(card: Card) -> float:
    """A card's rank, with the jokers between the 9 and the 10."""
    return JOKER_HEIGHT if card.suit is None else card.rank


def trick_winner(cards: Sequence[Card], trump: Suit | None) -> int:
    """The place of the winning card. A joker has no suit, and is never a trump."""
    suits = [card.suit for card in cards]
    is_trumped = trump is not None and trump in suits
    if None in suits and not is_trumped:
        return highest_of_any_suit(cards)
    return tricks.trick_winner(cards, trump)


def reason(cards: Sequence[Card], trump: Suit | None) -> str:
    """Which of those rules decided the trick."""
    best = cards[trick_winner(cards, trump)]
    if trump and best.suit is trump:
        return "trump"
    if not any(card.is_joker for card in cards):
        return "suit_led"
    is_tied = [height(card) for card in cards].count(height(best)) > 1
    return "last_of_equals" if is_tied else "joker" if best.is_joker else "any_suit"


def highest_of_any_suit(cards: Sequence[Card]) -> int:
    """The place of the highest rank; of equal ranks, the last."""
    return max(range(len(cards)), key=lambda place: (height(cards[place]), place))


class Judge(Hashable, Protocol):
    """Pickle, or a house rule of it."""

    def trick_winner(self, cards: Sequence[Card], trump: Suit | None) -> int: ...

    @property
    def _has_own_winner(self) -> bool: ...


@attrs.frozen(kw_only=True, cache_hash=True)
class JokerRanking(Ranking):
    """No order of the cards can say what a joker does, so the rules judge each trick."""

    judge: Judge

    def winner(self, cards: Sequence[Card]) -> int:
        return self.judge.trick_winner(cards, self.trump)

    def wild_cards(self) -> Cards:
        return PACK_54 if self.judge._has_own_winner else JOKERS

    def reason(self, cards: Sequence[Card]) -> str | None:
        return None if self.judge._has_own_winner else reason(cards, self.trump)


@lru_cache(maxsize=64)
def terms(trump: Suit | None, judge: Judge) -> Terms:
    """Everyone plays, and follows suit."""
    return Terms(JokerRanking(trump=trump, order=ORDER, judge=judge))
