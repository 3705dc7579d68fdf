"""Share tickets among places that may each bar some, with every way of doing so equally likely.

A ticket is a number that stands for one unseen card, and a place is a hand or a pile.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from math import comb, factorial, floor, prod
from random import Random
from typing import TypeAlias, TypeVar

from trickrules._support.tuples import replacing
from trickrules.errors import SetupError

T = TypeVar("T")

_Room: TypeAlias = tuple[int, ...]
"""How many more tickets each choosy place takes, and last how many all the free ones do."""

TRIES = 40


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
        *earlier, last = self._ways
        if not last:
            raise SetupError("No deal agrees with this view and the cards said to be lacking.")
        # Choose what room the awkward tickets leave, and then go back to see where each one went.
        room = _weighted({room: ways * _ways_to_fill(room) for room, ways in last.items()}, rng)
        rest = sorted(self._tickets.difference(self._awkward))
        piles = [_pick(rest, size, rng) for size in room]
        for ticket, ways in zip(reversed(self._awkward), reversed(earlier), strict=True):
            before = {n: replacing(room, n, room[n] + 1) for n in self._open_to(ticket)}
            place = _weighted({n: ways[each] for n, each in before.items()}, rng)
            piles[place].append(ticket)
            room = before[place]
        return {place: _pick(piles[n], len(piles[n]), rng) for n, place in enumerate(self._choosy)}

    @cached_property
    def _awkward(self) -> list[int]:
        """The tickets that some place bars, with the fewest places open to them first."""
        barred = set[int]().union(*self._barred)
        return sorted(
            barred, key=lambda ticket: (len(places := self._open_to(ticket)), places, ticket)
        )

    def _open_to(self, ticket: int) -> list[int]:
        """The entries of a `_Room` that may take a ticket."""
        places = [n for n, place in enumerate(self._choosy) if ticket not in self._barred[place]]
        return [*places, len(self._choosy)]

    @cached_property
    def _ways(self) -> list[Counter[_Room]]:
        """Before and after each awkward ticket, in how many ways each room can have been left."""
        sizes = [self._sizes[place] for place in self._choosy]
        ways = [Counter({(*sizes, len(self._tickets) - sum(sizes)): 1})]
        for ticket in self._awkward:
            places, after = self._open_to(ticket), Counter[_Room]()
            for room, count in ways[-1].items():
                for place in places:
                    if room[place]:
                        after[replacing(room, place, room[place] - 1)] += count
            ways.append(after)
        return ways


def _pick(pool: list[int], count: int, rng: Random) -> list[int]:
    """Take some out of a pool at random, in a fraction of the time that `rng.sample` needs."""
    chance, size = rng.random, len(pool)
    return [pool.pop(floor(chance() * left)) for left in range(size, size - count, -1)]


def _ways_to_fill(room: _Room) -> int:
    """In how many ways tickets that may go anywhere can fill this room."""
    return factorial(sum(room)) // prod(map(factorial, room))


def _weighted(weights: Mapping[T, int], rng: Random) -> T:
    """One of the keys, each as likely as its weight. `rng.choices` would round large weights."""
    left = rng.randrange(sum(weights.values()))
    return next(key for key, weight in weights.items() if (left := left - weight) < 0)
