"""Pickle's `Ranking`. No order of the cards can say what a joker does, so it asks the rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import attrs

from trickrules import PACK_54, Card, Suit
from trickrules.tricks import Ranking

JOKERS = PACK_54[-2:]
ONE_OF_EACH_RANK = PACK_54[-15:]  # The spades and both jokers.


@attrs.frozen(cache_hash=True)
class JokerRanking(Ranking):
    """A ranking whose winner is that of `Pickle.trick_winner`.

    Attributes:
        rules: Pickle, or a house rule of it.
        is_by_the_book: Whether no house rule changes who wins.
    """

    rules: Any = attrs.field(kw_only=True)
    is_by_the_book: bool = attrs.field(kw_only=True)

    def winner(self, cards: Sequence[Card]) -> int:
        place: int = self.rules.trick_winner(cards, self.trump)
        return place

    def wild_cards(self) -> Sequence[Card]:
        return JOKERS if self.is_by_the_book else self.cards

    def reason(self, cards: Sequence[Card]) -> str | None:
        if not self.is_by_the_book:
            return None
        best, height = cards[self.winner(cards)], self.rules.height
        if self.is_trump(best) or not any(card.is_joker for card in cards):
            return super().reason(cards)
        if [*map(height, cards)].count(height(best)) > 1:
            return "last_of_equals"
        return "joker" if best.is_joker else "any_suit"


@lru_cache(maxsize=64)
def ranking_of(rules: Any, trump: Suit | None, is_by_the_book: bool) -> JokerRanking:
    """The ranking of a deal, with its ranks in the order of their `height`."""
    order = [card.rank for card in sorted(ONE_OF_EACH_RANK, key=rules.height, reverse=True)]
    return JokerRanking(trump, order=order, rules=rules, is_by_the_book=is_by_the_book)
