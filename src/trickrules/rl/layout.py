"""Where each fact lies in an observation: a block for each seat, and then one for the table.

Trained models depend on this, so any change to it is a new version beside the old.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickrules.core.cards import PACK_54, Cards, Suit, in_order
from trickrules.core.rules import Rules
from trickrules.tricks import TrickGame

PHASES = ("auction", "passing", "discard", "play", "over")
COUNTS = ("bids", "tricks_won", "points", "bonus", "carry")  # Details with a number for each seat.
ANY = float(np.finfo(np.float32).max)


class Part(NamedTuple):
    """A named row of entries, which each seat has, or the table, or both."""

    name: str
    of: Literal["seats", "table", "both"]
    highs: Sequence[float]  # The largest value of each entry.
    low: float = 0


def versions_for(rules: Rules) -> tuple[int, ...]:
    """The layouts that can hold a game, oldest first. Version 1 has only the standard cards."""
    return (1, 2) if set(rules.pack) <= set(PACK_54) else (2,)


def cards_of(rules: Rules, version: int) -> Cards:
    """The cards that have an entry in each row, in order."""
    return PACK_54 if version == 1 else in_order(set(rules.pack))


def suits_of(rules: Rules, version: int) -> tuple[object, ...]:
    """The suits that have an entry: the standard four, and then any of the game's own."""
    in_the_pack = (card.suit for card in cards_of(rules, version) if card.suit)
    return tuple(dict.fromkeys([*Suit, *in_the_pack]))


def parts_of(rules: Rules, calls: int, zones: Sequence[str], version: int) -> Iterator[Part]:
    """The parts in order. They depend on the number of seats and of calls, and never on a deal."""
    width = len(cards_of(rules, version))
    cards = [max(Counter(rules.pack).values(), default=1)] * width
    zone = [*cards, len(rules.pack)]  # The known copies of each card, and how many cards lie there.
    flag, count = [1], [ANY]

    yield Part("turn", "seats", flag)
    yield Part("scores", "seats", count, low=-ANY)
    yield from (Part(name, "seats", zone) for name in ("hand", "taken", "trick"))
    yield Part("leader", "seats", flag)
    yield Part("seat", "table", flag * rules.players)
    yield Part("stock", "table", zone)
    yield Part("top", "table", flag * width)
    yield Part("other", "both", zone)
    if isinstance(rules, TrickGame):
        roles = ("dealer", "declarer", "to_play", "dummy", "sitting_out")
        yield from (Part(name, "seats", flag) for name in roles)
        yield from (Part(name, "seats", count, low=-ANY) for name in COUNTS)
        yield from (Part(name, "seats", count * calls) for name in ("calls", "call_order"))
        yield Part("played", "seats", cards)
        yield Part("play_order", "table", count * width)
        yield Part("phase", "table", flag * len(PHASES))
        yield Part("deal", "table", count)
        yield Part("trump", "table", flag * len(suits_of(rules, version)))
        yield Part("pass_offset", "table", [rules.players])
        yield from (Part(name, "table", cards) for name in ("passed", "received"))
        if version > 1:
            for name in ("side", "with_declarer", "vulnerable"):
                yield Part(name, "seats", flag)
            yield Part("sealed_call", "table", flag * calls)
    yield from (Part(f"zone {name}", "both", zone) for name in zones)


class Layout:
    """The parts laid end to end.

    Attributes:
        starts: Where each part's row begins for each seat, and under `None` for the table.
        block: The length of a seat's block.
        low: The least that each entry can be.
        high: The most.
    """

    def __init__(self, rules: Rules, calls: int, zones: Sequence[str], version: int) -> None:
        self._parts = parts = [*parts_of(rules, calls, zones, version)]
        self.starts: dict[str, dict[int | None, int]] = {part.name: {} for part in parts}
        self.block = sum(len(part.highs) for part in parts if part.of != "table")
        low: list[float] = []
        high: list[float] = []
        for owner in (*range(rules.players), None):
            for part in parts:
                if part.of in ("both", "table" if owner is None else "seats"):
                    self.starts[part.name][owner] = len(high)
                    high += part.highs
                    low += [part.low] * len(part.highs)
        self.low, self.high = np.array(low, np.float32), np.array(high, np.float32)

    def places(self) -> dict[str, NDArray[np.intp]]:
        """The indices of each part, with a row for each of its owners."""
        return {
            part.name: np.add.outer([*self.starts[part.name].values()], np.arange(len(part.highs)))
            for part in self._parts
        }
