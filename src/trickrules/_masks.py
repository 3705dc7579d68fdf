"""Cards as the bits of an int, so that picking out a suit is one `&`.

Bit n is `PACK_54[n]`. A second copy of that card is bit n + 54, a third is n + 108, and so on.
"""

from collections.abc import Iterable

from trickrules.cards import PACK_54, Card, Cards

WIDTH = len(PACK_54)
ANY_CARD = 2**WIDTH - 1
BITS = tuple(1 << index for index in range(WIDTH))
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = tuple((2**13 - 1) << (13 * suit) for suit in range(4))
JOKERS = ANY_CARD - sum(SUITS)


class _Holdings(dict[int, Cards]):
    """The cards of a mask that lies within one suit. There are 8,192 at most for each."""

    def __missing__(self, mask: int) -> Cards:
        cards = self[mask] = tuple(card for card in PACK_54 if mask & BITS[card.index])
        return cards


_HOLDINGS = _Holdings()


def mask_of(cards: Iterable[Card]) -> int:
    """The mask of some cards, with each copy."""
    mask = 0
    for card in cards:
        bit = BITS[card.index]
        while mask & bit:
            bit <<= WIDTH
        mask |= bit
    return mask


def cards_of(mask: int) -> Cards:
    """The cards of a mask, sorted."""
    cards = (
        _HOLDINGS[mask & CLUBS]
        + _HOLDINGS[mask & DIAMONDS]
        + _HOLDINGS[mask & HEARTS]
        + _HOLDINGS[mask & SPADES]
    )
    if mask < BITS[-2]:
        return cards
    cards += _HOLDINGS[mask & JOKERS]
    return cards if mask <= ANY_CARD else tuple(sorted(cards + cards_of(mask >> WIDTH)))


def last_copy(mask: int, bit: int) -> int:
    """The bit of a card's last copy in a mask, which is the one to take out."""
    while mask & (bit << WIDTH):
        bit <<= WIDTH
    return bit


def every_copy(mask: int, among: int) -> int:
    """Those of `among` that are a copy of a card in `mask`."""
    copies = among & mask
    return copies if among <= ANY_CARD else copies | every_copy(mask, among >> WIDTH) << WIDTH
