"""Where each fact lies in an observation.

Trained models depend on this, so any change to it is a new version beside the old.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from trickrules.cards import PACK_54, Suit
from trickrules.rules import Rules
from trickrules.tricks import TrickGame
from trickrules.tricks.details import Phase

VERSION = 1

CARDS = len(PACK_54)
ZONE = CARDS + 1  # The known copies of each card, and then how many cards lie there.
SUITS, PHASES = tuple(Suit), get_args(Phase)
ANY = float(np.finfo(np.float32).max)


class Part(NamedTuple):
    """A named stretch of the observation: first any rows for the seats, then any shared one."""

    name: str
    highs: Sequence[float]  # The largest value in each column.
    low: float = 0
    by_seat: bool = True
    shared: bool = False


def parts_of(rules: Rules, calls: int, zones: Sequence[str]) -> Iterator[Part]:
    """The parts in order. They depend on the number of seats and of calls, and never on a deal."""
    cards = [max(Counter(rules.pack).values(), default=1)] * CARDS
    zone, flag, count = [*cards, len(rules.pack)], [1], [ANY]

    def single(name: str, highs: Sequence[float]) -> Part:
        return Part(name, highs, by_seat=False, shared=True)

    yield single("seat", flag * rules.players)
    yield Part("turn", flag)
    yield Part("scores", count, low=-ANY)
    yield Part("hand", zone)
    yield Part("taken", zone)
    yield Part("trick", zone)
    yield Part("leader", flag)
    yield single("stock", zone)
    yield Part("other", zone, shared=True)
    yield single("top", flag * CARDS)
    if isinstance(rules, TrickGame):
        yield single("phase", flag * len(PHASES))
        yield single("deal", count)
        yield single("trump", flag * len(SUITS))
        for role in ("dealer", "side", "declarer", "to_play", "dummy", "sitting_out", "pass_to"):
            yield Part(role, flag)
        for number in ("bids", "tricks_won", "points", "bonus", "carry"):
            yield Part(number, count, low=-ANY)
        yield single("passed", cards)
        yield single("received", cards)
        yield Part("calls", count * calls)
        yield Part("call_order", count * calls)
        yield Part("played", cards)
        yield single("play_order", count * CARDS)
    for name in zones:
        yield Part(f"zone {name}", zone, shared=True)


class Layout:
    """The parts laid end to end.

    Attributes:
        slices: Where each part lies.
        low: The least that each entry can be.
        high: The most.
        turned: For each seat, the order of entries that puts its own rows first.
    """

    def __init__(self, rules: Rules, calls: int, zones: Sequence[str]) -> None:
        self.slices: dict[str, slice] = {}
        low: list[float] = []
        high: list[float] = []
        turned: list[list[int]] = [[] for _ in range(rules.players)]
        for part in parts_of(rules, calls, zones):
            width, seats = len(part.highs), rules.players * part.by_seat
            start, rows = len(high), seats + part.shared
            high += [*part.highs] * rows
            low += [part.low] * width * rows
            self.slices[part.name] = slice(start, len(high))
            for seat, order in enumerate(turned):
                own, end = start + seat * part.by_seat * width, start + seats * width
                order += [*range(own, end), *range(start, own), *range(end, len(high))]
        self.low, self.high = np.array(low, np.float32), np.array(high, np.float32)
        self.turned: list[NDArray[np.intp]] = [np.array(order, np.intp) for order in turned]
