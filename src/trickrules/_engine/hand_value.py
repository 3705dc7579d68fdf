"""How many tricks a hand looks worth, under any ranking."""

from __future__ import annotations

from functools import lru_cache

from trickrules._engine.tables import Tables

LOW_TRUMP = 0.5  # What any trump is worth, since it can take a trick in another suit.
FADING = 0.72  # What a card loses for each one above it, if the others hold all the rest.
MOST_FOR_TRUMPS = 0.7  # The largest share of the tricks that trumps are taken to win.


@lru_cache(maxsize=128)
def card_weights(tables: Tables, players: int, size: int) -> dict[int, float]:
    """By a card's index, the tricks that it may hope for in a hand of `size`.

    A card is worth less for each card above it in its suit, the more so the more of the pack the
    others hold. The weights are scaled so that all hands together take the tricks that there are.
    """
    numbers, share = range(1, len(tables.cards)), size / (len(tables.cards) - 1)
    fading = 1 - FADING * min(1, share * (players - 1))
    trumps, others = {}, {}
    for number in numbers:
        bit, weight = tables.bits[number], fading ** tables.above[number].bit_count()
        if bit & tables.bosses:
            trumps[number] = 1 + weight / 2
        elif bit & tables.trumps:
            trumps[number] = LOW_TRUMP + (1 - LOW_TRUMP) * weight
        else:
            others[number] = weight * bool(tables.cards[number].suit)
    tricks = len(numbers) / players
    for_trumps = min(sum(trumps.values()), MOST_FOR_TRUMPS * tricks)
    weights: dict[int, float] = {}
    for cards, total in ((trumps, for_trumps), (others, tricks - for_trumps)):
        scale = total / (sum(cards.values()) or 1)
        weights |= {tables.cards[number].index: weight * scale for number, weight in cards.items()}
    return weights
