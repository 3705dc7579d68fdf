"""The tricks before a position that was set up, of which only the outcome is known."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from trickrules.cards import Card, Cards
from trickrules.errors import SetupError


@attrs.frozen
class Earlier:
    """What everyone knows of them.

    Attributes:
        tricks_won: How many each seat took.
        points: What each seat's cards are worth.
        taken: Each seat's cards, or `None` if the position does not say.
        out: The cards of those tricks, if it is known which they are but not who took them.
        played: The cards that count as played, when a duty lasts `until` one of them is.
    """

    tricks_won: tuple[int, ...]
    points: tuple[int, ...]
    taken: tuple[Cards, ...] | None
    out: Cards
    played: frozenset[Card]


class PartlyKnown(Sequence[Any]):
    """A sequence whose first `unknown` items raise, so that no rule goes by a made-up value."""

    def __init__(self, what: str, unknown: int, known: Sequence[Any] = ()) -> None:
        self.what, self.unknown, self.known = what, unknown, known

    def __len__(self) -> int:
        return self.unknown + len(self.known)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, range):
            return tuple(self[place] for place in places)
        if places < self.unknown:
            raise SetupError(f"These rules go by {self.what}, which a position does not hold.")
        return self.known[places - self.unknown]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and self[:] == tuple(other)

    def __hash__(self) -> int:
        return hash(self[:])

    def __add__(self, other: Any) -> Any:
        return self[:] + other

    def __radd__(self, other: Any) -> Any:
        return other + self[:]
