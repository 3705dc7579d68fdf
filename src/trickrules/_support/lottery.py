"""Share tickets among places that may each bar some, with every way of doing so equally likely.

A ticket is a number that stands for one unseen card, and a place is a hand or a pile.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import accumulate
from math import comb, floor, prod
from operator import sub
from typing import TYPE_CHECKING, TypeAlias

from trickrules.errors import SetupError

if TYPE_CHECKING:
    from random import Random

# Tickets that the same places may hold form a heap. `_Counts` has a number for each heap, and a
# `_Need` is how many tickets a place takes and which heaps it may take them from.
_Counts: TypeAlias = tuple[int, ...]
_Need: TypeAlias = tuple[int, tuple[bool, ...]]

TRIES = 20


class Lottery:
    """For each place, how many tickets it takes and which it bars. They are numbered from 0."""

    def __init__(self, sizes: Sequence[int], barred: Sequence[Set[int]]) -> None:
        self._tickets, self._sizes, self._barred = frozenset(range(sum(sizes))), sizes, barred
        self._free = [place for place, tickets in enumerate(barred) if not tickets]
        # The places that bar some pick first, the choosiest of all before the rest.
        choosy = [place for place, tickets in enumerate(barred) if tickets]
        self._choosy = sorted(choosy, key=lambda place: -len(barred[place]))
        self._most_ways = [*self._count_most_ways()]

    def _count_most_ways(self) -> Iterator[int]:
        """For each choosy place, the most ways to pick that those before it can leave it."""
        open_so_far, taken_so_far = set[int](), 0
        for place in self._choosy:
            allowed = self._tickets - self._barred[place]
            surely_gone = max(0, taken_so_far - len(open_so_far - allowed))
            yield comb(max(0, len(allowed) - surely_gone), self._sizes[place])
            open_so_far, taken_so_far = open_so_far | allowed, taken_so_far + self._sizes[place]

    def draw(self, rng: Random) -> list[list[int]]:
        """The tickets of each place, in random order. Raises `SetupError` if there is no way."""
        for _ in range(TRIES):
            if (drawn := self._pick_in_turn(rng)) is not None:
                break
        else:
            drawn = self._pick_by_counting(rng)
        left = sorted(self._tickets.difference(*drawn.values()))
        for place in self._free:
            drawn[place] = _pick(left, self._sizes[place], rng)
        return [drawn[place] for place in range(len(drawn))]

    def _pick_in_turn(self, rng: Random) -> dict[int, list[int]] | None:
        """Let the choosy places pick one after another, or else give up.

        Picking in turn favours the deals that leave a later place few ways to pick. Giving up
        more often the fewer they are makes up for that exactly.
        """
        drawn: dict[int, list[int]] = {}
        for place, most_ways in zip(self._choosy, self._most_ways, strict=True):
            allowed = self._tickets.difference(self._barred[place], *drawn.values())
            if comb(len(allowed), self._sizes[place]) <= rng.random() * most_ways:
                return None
            drawn[place] = _pick(sorted(allowed), self._sizes[place], rng)
        return drawn

    def _pick_by_counting(self, rng: Random) -> dict[int, list[int]]:
        """The same, by counting the deals. That is slower, but no slower when very few fit."""
        heaps = [self._tickets]
        for barred in (self._barred[place] for place in self._choosy):
            heaps = [part for heap in heaps for part in (heap & barred, heap - barred) if part]
        needs = tuple(
            (self._sizes[place], tuple(heap.isdisjoint(self._barred[place]) for heap in heaps))
            for place in self._choosy
        )
        pools, drawn = [sorted(heap) for heap in heaps], {}
        for done, place in enumerate(self._choosy):
            share = _draw_share(tuple(map(len, pools)), needs[done:], rng)
            picks = [_pick(pool, count, rng) for pool, count in zip(pools, share, strict=True)]
            mixed = [ticket for tickets in picks for ticket in tickets]
            drawn[place] = _pick(mixed, len(mixed), rng)
        return drawn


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
    """Every way to take `size` tickets from the allowed heaps, as a count from each."""
    most = min(left[0], size) if allowed[0] else 0
    if len(left) == 1:
        if most == size:
            yield (size,)
        return
    for first in range(most + 1):
        for rest in _shares(left[1:], size - first, allowed[1:]):
            yield (first, *rest)
