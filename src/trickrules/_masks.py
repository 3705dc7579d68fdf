"""Cards as the bits of an int, so that picking out a suit is one `&`.

Bit n is `PACK_54[n]`. A second copy of that card is bit n + 54, a third is n + 108, and so on.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from trickrules.cards import PACK_54, Card, Cards

T = TypeVar("T")

WIDTH = len(PACK_54)
ANY_CARD = 2**WIDTH - 1
BITS = tuple(1 << index for index in range(WIDTH))


def adder(values: Sequence[T], nothing: T) -> Callable[[int], T]:
    """A function that adds up a number or a tuple for each card of a mask, further copies apart."""
    tables = []
    for first in range(0, WIDTH, 9):
        table: list[Any] = [nothing]
        for value in values[first : first + 9]:
            table += [each + value for each in table]
        tables.append(table)
    a, b, c, d, e, f = tables

    def total(mask: int) -> Any:
        low, high = mask & 0x7FFFFFF, mask >> 27
        return (
            a[low & 511] + b[low >> 9 & 511] + c[low >> 18]
            + (d[high & 511] + e[high >> 9 & 511] + f[high >> 18 & 511])
        )  # fmt: skip

    return total


def lister(values: Sequence[T]) -> Callable[[int], tuple[T, ...]]:
    """A function that lists a value for each card of a mask, further copies apart."""
    return adder([(value,) for value in values], tuple[T, ...]())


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
