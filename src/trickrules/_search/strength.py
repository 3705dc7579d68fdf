"""How many tricks a hand looks worth, under any ranking, and what a bid says of a hand."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from trickrules._masks import ANY_CARD, WIDTH, adder
from trickrules._search.layout import Layout

_UNIT = 1000
LOW_TRUMP = 0.5  # What any trump is worth, since it can take a trick in another suit.


@lru_cache(maxsize=256)
def likely_tricks(layout: Layout, players: int, size: int) -> Callable[[int], float]:
    """A function from a hand of `size`, as a `_masks` mask, to the tricks that it may hope for.

    A card is worth less for each card above it in its suit, the more so the more of the pack the
    others hold. The weights are scaled so that all hands together take the tricks that there are.
    """
    numbers, share = range(1, len(layout.cards)), size / (len(layout.cards) - 1)
    fading = 1 - 0.72 * min(1, share * (players - 1))
    trumps, others = {}, {}
    for number in numbers:
        weight = fading ** layout.above[number].bit_count()
        if layout.bits[number] & layout.trumps:
            trumps[number] = LOW_TRUMP + (1 - LOW_TRUMP) * weight
        else:
            others[number] = weight * (not layout.bits[number] & layout.wild)
    tricks = len(numbers) / players
    for_trumps = min(sum(trumps.values()), 0.7 * tricks)
    weights = [0] * WIDTH
    for cards, total in ((trumps, for_trumps), (others, tricks - for_trumps)):
        for number, weight in cards.items():
            scale = total / (sum(cards.values()) or 1)
            weights[layout.cards[number].index] = round(_UNIT * weight * scale)
    add_up = adder(weights, 0)

    def worth(hand: int) -> float:
        return add_up(hand) / _UNIT + (worth(hand >> WIDTH) if hand > ANY_CARD else 0)

    return worth
