"""Share cards among places that may each bar some, with every way of doing so equally likely."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import comb, prod
from operator import sub
from typing import TYPE_CHECKING, TypeAlias

from trickrules._masks import cards_of
from trickrules.cards import Card
from trickrules.errors import SetupError

if TYPE_CHECKING:
    from random import Random

# Cards that the same places may hold form a heap. `_Counts` has a number for each heap, and a
# `_Need` is how many cards a place takes and which heaps it may take them from.
_Counts: TypeAlias = tuple[int, ...]
_Need: TypeAlias = tuple[int, tuple[bool, ...]]


class Lottery:
    """The cards of a mask, and for each place how many it takes and a mask of those it bars."""

    def __init__(self, cards: int, sizes: tuple[int, ...], barred: tuple[int, ...]) -> None:
        heaps = [cards]
        for mask in filter(None, barred):
            heaps = [part for heap in heaps for part in (heap & mask, heap & ~mask) if part]
        self._heaps = [cards_of(heap) for heap in heaps]
        self._sizes = sizes
        self._choosy = [place for place, mask in enumerate(barred) if mask]
        self._needs = tuple(
            (sizes[place], tuple([not heap & barred[place] for heap in heaps]))
            for place in self._choosy
        )

    def draw(self, rng: Random) -> list[list[Card]]:
        """The cards of each place, in random order. Raises `SetupError` if there is no way."""
        chance = rng.random

        def by_lot(card: Card) -> float:
            return chance()

        heaps = [sorted(heap, key=by_lot) for heap in self._heaps]
        places: list[list[Card]] = [[] for _ in self._sizes]
        for done, place in enumerate(self._choosy):
            share = _draw_share(tuple(map(len, heaps)), self._needs[done:], rng)
            for heap, count in zip(heaps, share, strict=True):
                places[place] += heap[:count]
                del heap[:count]
            places[place].sort(key=by_lot)
        rest = heaps[0] if len(heaps) == 1 else sorted(sum(heaps, []), key=by_lot)  # noqa: RUF017
        for cards, size in zip(places, self._sizes, strict=True):
            if not cards:
                cards += rest[:size]
                del rest[:size]
        return places


def _draw_share(left: _Counts, needs: tuple[_Need, ...], rng: Random) -> _Counts:
    """The first place's share of each heap, as likely as the deals that it leads to are many."""
    shares, totals = _weighted_shares(left, needs)
    if not totals or not totals[-1]:
        raise SetupError("No deal agrees with this view and the cards said to be lacking.")
    return shares[bisect(totals, rng.randrange(totals[-1]))]


@lru_cache(maxsize=1024)
def _weighted_shares(left: _Counts, needs: tuple[_Need, ...]) -> tuple[list[_Counts], list[int]]:
    shares = list(_shares(left, *needs[0]))
    weights = (
        prod(map(comb, left, share)) * _deals(tuple(map(sub, left, share)), needs[1:])
        for share in shares
    )
    return shares, list(accumulate(weights))


@lru_cache(maxsize=8192)
def _deals(left: _Counts, needs: tuple[_Need, ...]) -> int:
    """In how many ways these needs can be met from what is left."""
    if not needs:
        return 1
    if len(needs) == 1:
        size, allowed = needs[0]
        return comb(sum(n for n, fits in zip(left, allowed, strict=True) if fits), size)
    _, totals = _weighted_shares(left, needs)
    return totals[-1] if totals else 0


def _shares(left: _Counts, size: int, allowed: tuple[bool, ...]) -> Iterator[_Counts]:
    """Every way to take `size` cards from the allowed heaps, as a count from each."""
    most = min(left[0], size) if allowed[0] else 0
    if len(left) == 1:
        if most == size:
            yield (size,)
        return
    for first in range(most + 1):
        for rest in _shares(left[1:], size - first, allowed[1:]):
            yield (first, *rest)
