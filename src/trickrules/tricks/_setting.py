"""What stays the same from one card of a deal to the next."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from trickrules._checks import whole_number
from trickrules.errors import SetupError
from trickrules.tricks._law import Law
from trickrules.tricks.earlier import Earlier
from trickrules.tricks.terms import Terms


class Learnt(NamedTuple):
    """By seat, a mask of the cards that it was known to lack when trick number `since` began.

    What later tricks reveal can be worked out from the terms. What earlier ones did cannot, if a
    card has been drawn or the terms have changed. If the deal began at a position that was set up,
    `earlier` stands for the tricks before it, and `since` does not count them.
    """

    since: int = 0
    lacking: tuple[int, ...] = ()
    earlier: Earlier | None = None


class Setting:
    """Terms, with what follows from them. Positions share it."""

    __slots__ = ("law", "learnt", "memo", "rounds", "size", "source", "terms")

    def __init__(self, terms: Terms, law: Law, players: int, learnt: Learnt, source: object):
        if terms.dummy is not None:
            whole_number(terms.dummy, "dummy", 0, players - 1)
            whole_number(terms._player(terms.dummy), "dummy_player", 0, players - 1)
        self.terms = terms
        self.law = law  # Without the duties that have lapsed.
        self.rounds = _rounds(players, terms.sitting_out)
        self.size = len(self.rounds[0])  # Of a trick.
        self.learnt = learnt
        self.source = source  # The deal that a `TrickGame` worked the terms out from.
        self.memo: Any = None  # What the views of one trick have in common.


@lru_cache(maxsize=256)
def _rounds(players: int, sitting_out: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """For each seat, the seats in play from it round the table."""
    seats = [*range(players)] * 2
    if not set(sitting_out) < set(seats):
        raise SetupError(f"sitting_out must be some of the seats, but not all: not {sitting_out}.")
    return tuple(
        tuple(seat for seat in seats[first : first + players] if seat not in sitting_out)
        for first in range(players)
    )
