"""How many tricks a hand looks worth, under any ranking."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from trickrules._engine.tables import Tables
from trickrules.cards import Cards

_UNIT = 1000
LOW_TRUMP = 0.5  # What any trump is worth, since it can take a trick in another suit.


@lru_cache(maxsize=128)
def likely_tricks(tables: Tables, players: int, size: int) -> Callable[[Cards], float]:
    """A function from a hand of `size` to the tricks that it may hope for.

    A card is worth less for each card above it in its suit, the more so the more of the pack the
    others hold. The weights are scaled so that all hands together take the tricks that there are.
    """
    numbers, share = range(1, len(tables.cards)), size / (len(tables.cards) - 1)
    fading = 1 - 0.72 * min(1, share * (players - 1))
    trumps, others = {}, {}
    for number in numbers:
        weight = fading ** tables.above[number].bit_count()
        if tables.bits[number] & tables.trumps:
            trumps[number] = LOW_TRUMP + (1 - LOW_TRUMP) * weight
        else:
            others[number] = weight * (not tables.bits[number] & tables.wild)
    tricks = len(numbers) / players
    for_trumps = min(sum(trumps.values()), 0.7 * tricks)
    weights = {}
    for cards, total in ((trumps, for_trumps), (others, tricks - for_trumps)):
        for number, weight in cards.items():
            scale = total / (sum(cards.values()) or 1)
            weights[tables.cards[number].index] = round(_UNIT * weight * scale)
    return lambda hand: sum([weights[card.index] for card in hand]) / _UNIT
