"""Share cards among places that may each bar some, with every way of doing so equally likely."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb, floor, prod
from operator import sub
from typing import TYPE_CHECKING, TypeAlias

from trickrules._masks import bits_of
from trickrules.errors import SetupError

if TYPE_CHECKING:
    from random import Random

# Cards that the same places may hold form a heap. `_Counts` has a number for each heap, and a
# `_Need` is how many cards a place takes and which heaps it may take them from.
_Counts: TypeAlias = tuple[int, ...]
_Need: TypeAlias = tuple[int, tuple[bool, ...]]

TRIES = 20


class Lottery:
    """The cards of a mask, and for each place how many it takes and a mask of those it bars."""

    def __init__(self, cards: int, sizes: Sequence[int], barred: Sequence[int]) -> None:
        self._cards, self._sizes, self._barred = cards, sizes, barred
        self._free = [place for place, mask in enumerate(barred) if not mask]
        # For each place that bars some, the most ways that those before it can leave it to choose.
        self._choosy: list[tuple[int, int]] = []
        open_so_far = taken_so_far = 0
        for place in sorted(range(len(barred)), key=lambda place: -barred[place].bit_count()):
            if barred[place]:
                allowed = cards & ~barred[place]
                surely_gone = max(0, taken_so_far - (open_so_far & ~allowed).bit_count())
                ways = comb(max(0, allowed.bit_count() - surely_gone), sizes[place])
                self._choosy.append((place, ways))
                open_so_far, taken_so_far = open_so_far | allowed, taken_so_far + sizes[place]

    def draw(self, rng: Random) -> list[list[int]]:
        """The bits of each place, in random order. Raises `SetupError` if there is no way."""
        places: list[list[int]] = [[]] * len(self._sizes)
        for _ in range(TRIES):
            if (left := self._try(places, rng)) is not None:
                break
        else:
            left = self._count(places, rng)
        pool = bits_of(left)
        for place in self._free:
            places[place] = _pick(pool, self._sizes[place], rng)
        return places

    def _try(self, places: list[list[int]], rng: Random) -> int | None:
        """Let the places that bar cards pick in turn, and give what is left, or else give up.

        Picking in turn favours the deals that leave a later place few ways to choose. Giving up
        more often the fewer they are makes up for that exactly.
        """
        left = self._cards
        for place, most_ways in self._choosy:
            allowed, size = left & ~self._barred[place], self._sizes[place]
            if comb(allowed.bit_count(), size) <= rng.random() * most_ways:
                return None
            places[place] = _pick(bits_of(allowed), size, rng)
            left -= sum(places[place])
        return left

    def _count(self, places: list[list[int]], rng: Random) -> int:
        """As `_try`, by counting the deals. That is slower, but as quick when very few fit."""
        choosy, heaps = [place for place, _ in self._choosy], [self._cards]
        for mask in (self._barred[place] for place in choosy):
            heaps = [part for heap in heaps for part in (heap & mask, heap & ~mask) if part]
        needs = tuple(
            (self._sizes[place], tuple([not heap & self._barred[place] for heap in heaps]))
            for place in choosy
        )
        pools = list(map(bits_of, heaps))
        for done, place in enumerate(choosy):
            share = _draw_share(tuple(map(len, pools)), needs[done:], rng)
            bits = [
                bit for pool, n in zip(pools, share, strict=True) for bit in _pick(pool, n, rng)
            ]
            places[place] = _pick(bits, len(bits), rng)
        return sum(map(sum, pools))


def _pick(pool: list[int], count: int, rng: Random) -> list[int]:
    """Take some out of a pool at random, in a fraction of the time that `rng.sample` needs."""
    chance, size = rng.random, len(pool)
    return [pool.pop(floor(chance() * left)) for left in range(size, size - count, -1)]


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
