"""Cards as the bits of an int, so that picking out a suit is one `&`.

Bit n is `PACK_54[n]`. A second copy of that card is bit n + 54, a third is n + 108, and so on.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from trickrules.cards import PACK_54, Card, Cards

T = TypeVar("T")

WIDTH = len(PACK_54)
ANY_CARD = 2**WIDTH - 1
BITS = tuple(1 << index for index in range(WIDTH))
SUITS = CLUBS, DIAMONDS, HEARTS, SPADES = tuple((2**13 - 1) << (13 * suit) for suit in range(4))
JOKERS = ANY_CARD - sum(SUITS)


class _Holdings(dict[int, tuple[T, ...]]):
    """For a mask within one suit, the values of its cards. Each suit has 8,192 masks at most."""

    def __init__(self, by_index: Sequence[T]) -> None:
        self._by_bit = tuple(zip(BITS, by_index, strict=True))

    def __missing__(self, mask: int) -> tuple[T, ...]:
        values = self[mask] = tuple([value for bit, value in self._by_bit if mask & bit])
        return values


def lister(by_index: Sequence[T]) -> Callable[[int], tuple[T, ...]]:
    """A function that lists a value for each card of a mask, leaving out further copies."""
    held = _Holdings(by_index)

    def values_of(mask: int) -> tuple[T, ...]:
        values = (
            held[mask & CLUBS] + held[mask & DIAMONDS] + held[mask & HEARTS] + held[mask & SPADES]
        )
        return values + held[mask & JOKERS] if mask & JOKERS else values

    return values_of


_cards_of, _bits_of = lister(PACK_54), lister(BITS)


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
    if mask <= ANY_CARD:
        return _cards_of(mask)
    return tuple(sorted(_cards_of(mask) + cards_of(mask >> WIDTH)))


def bits_of(mask: int) -> list[int]:
    """The bits of a mask, lowest first."""
    bits = [*_bits_of(mask)]
    return bits if mask <= ANY_CARD else bits + [bit << WIDTH for bit in bits_of(mask >> WIDTH)]


def cards_at(bits: Iterable[int]) -> Cards:
    """The card of each bit, in the order given."""
    return tuple([PACK_54[(bit.bit_length() - 1) % WIDTH] for bit in bits])


def last_copy(mask: int, bit: int) -> int:
    """The bit of a card's last copy in a mask, which is the one to take out."""
    while mask & (bit << WIDTH):
        bit <<= WIDTH
    return bit


def every_copy(mask: int, among: int) -> int:
    """Those of `among` that are a copy of a card in `mask`."""
    copies = among & mask
    return copies if among <= ANY_CARD else copies | every_copy(mask, among >> WIDTH) << WIDTH
