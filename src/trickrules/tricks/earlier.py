"""The tricks before a position that was set up, of which only the outcome is known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from trickrules.core.cards import Card, Cards
from trickrules.errors import SetupError
from trickrules.tricks.trick import Trick


@attrs.frozen
class Earlier:
    """What everyone knows of them.

    Attributes:
        tricks_won: How many each seat took.
        points: What each seat's cards are worth.
        taken: Each seat's cards, or `None` if the position does not say.
        out: Cards of those tricks, of which it is not known who took them.
        gone: The cards that count as played, when a duty lasts `until` one of them is.
        played: By seat, those of its cards that the position names, in the order played.
        tricks: The first of those tricks, as far as `played` gives every card of them.
    """

    tricks_won: tuple[int, ...]
    points: tuple[int, ...]
    taken: tuple[Cards, ...] | None
    out: Cards
    gone: frozenset[Card]
    played: tuple[Cards, ...]
    tricks: tuple[Trick, ...]

    def require_player_of(self, card: Card, seats_in_play: int) -> None:
        """Raise `SetupError` if some seat may have played this card, and it is not known which."""
        cards = sum(self.taken or (), self.out)
        if len(cards) < sum(self.tricks_won) * seats_in_play:
            raise SetupError(
                f"These rules go by who was dealt {card}, so give taken, or name the discards."
            )
        if cards.count(card) > sum(self.played, ()).count(card):
            raise SetupError(f"These rules go by who was dealt {card}, so list it in played.")

    def with_every_player(self, seats: Sequence[int], rng: Random) -> Earlier:
        """For a sample: the cards whose players are not known are shared among these seats."""
        left = [
            *(Counter(sum(self.taken or (), self.out)) - Counter(sum(self.played, ()))).elements()
        ]
        played, count = [*self.played], sum(self.tricks_won)
        if len(left) < sum([count - len(played[seat]) for seat in seats]):
            return self
        rng.shuffle(left)
        for seat in seats:
            played[seat] += tuple([left.pop() for _ in range(count - len(played[seat]))])
        return attrs.evolve(self, played=tuple(played))


class PartlyKnown(Sequence[Any]):
    """A sequence whose first `unknown` items raise, so that no rule goes by a made-up value."""

    def __init__(
        self, what: str, unknown: int, known: Sequence[Any] = (), way_out: str = ""
    ) -> None:
        self.what, self.unknown, self.known, self.way_out = what, unknown, known, way_out

    def __len__(self) -> int:
        return self.unknown + len(self.known)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, range):
            return tuple(self[place] for place in places)
        if places < self.unknown:
            raise SetupError(
                f"These rules go by {self.what}, which a position does not hold.{self.way_out}"
            )
        return self.known[places - self.unknown]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and self[:] == tuple(other)

    def __hash__(self) -> int:
        return hash(self[:])

    def __add__(self, other: Any) -> Any:
        return self[:] + other

    def __radd__(self, other: Any) -> Any:
        return other + self[:]
