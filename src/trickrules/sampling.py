"""Deal the cards that a seat has not seen, in any way that agrees with what it knows."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from math import comb, prod
from operator import sub
from typing import TYPE_CHECKING, TypeAlias

from trickrules.cards import Card, Cards, Suit
from trickrules.errors import SetupError
from trickrules.view import View

if TYPE_CHECKING:
    from random import Random

ZoneKey: TypeAlias = tuple[str, int | None]

# Cards that the same zones may hold form a heap. `_Counts` has a number for each heap, and a
# `_Need` is how many cards a zone takes and which heaps it may take them from.
_Counts: TypeAlias = tuple[int, ...]
_Need: TypeAlias = tuple[int, tuple[bool, ...]]


def sample_zones(
    view: View, rng: Random, *, lacking: Mapping[ZoneKey, Collection[Suit]] | None = None
) -> dict[ZoneKey, Cards]:
    """Fill every zone of a view: its known cards first, and then cards that the seat has not seen.

    Every consistent deal is equally likely. Deals are counted, not tried and thrown away, so a
    position with a single consistent deal is as quick as any.

    Args:
        view: What the seat knows.
        rng: The source of chance.
        lacking: Suits that the unseen cards of a zone cannot be, by the zone's name and owner.

    Returns:
        The cards of each zone, by name and owner.

    Raises:
        SetupError: No deal is consistent.
    """
    zones = {(zone.name, zone.owner): zone.cards for zone in view.zones}
    gaps = {(zone.name, zone.owner): zone.count - len(zone.cards) for zone in view.zones}
    unseen = _unseen(view)
    if len(unseen) != sum(gaps.values()):
        raise SetupError("The zones of this view do not add up to the pack.")
    rng.shuffle(unseen)

    barred = {key: suits for key, suits in (lacking or {}).items() if suits and gaps.get(key)}
    if barred:
        fits = {suit: tuple(suit not in each for each in barred.values()) for suit in (*Suit, None)}
        heaps: dict[tuple[bool, ...], list[Card]] = {fit: [] for fit in fits.values()}
        for card in unseen:
            heaps[fits[card.suit]].append(card)
        needs = tuple(zip(map(gaps.pop, barred), zip(*heaps, strict=True), strict=True))
        for done, key in enumerate(barred):
            share = _draw_share(tuple(map(len, heaps.values())), needs[done:], rng)
            taken = [
                heap.pop() for heap, n in zip(heaps.values(), share, strict=True) for _ in range(n)
            ]
            rng.shuffle(taken)
            zones[key] += tuple(taken)
        unseen = [card for heap in heaps.values() for card in heap]
        rng.shuffle(unseen)

    for key, gap in gaps.items():
        zones[key] += tuple(unseen[:gap])
        del unseen[:gap]
    return zones


def _unseen(view: View) -> list[Card]:
    seen = Counter([card.index for zone in view.zones for card in zone.cards])
    unseen = []
    for card in view.rules.pack:
        if seen.get(card.index):
            seen[card.index] -= 1
        else:
            unseen.append(card)
    return unseen


def _draw_share(left: _Counts, needs: tuple[_Need, ...], rng: Random) -> _Counts:
    """The first zone's share of each heap, as likely as the deals that it leads to are many."""
    shares, totals = _weighted_shares(left, needs)
    if not totals or not totals[-1]:
        raise SetupError("No deal agrees with this view and the suits said to be lacking.")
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
