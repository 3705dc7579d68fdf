"""What happened, told to those who may know it."""

from abc import ABC, abstractmethod

import attrs

from trickrules._support.text import seats
from trickrules.core.zones import EVERYONE, Audience


class Event(ABC):
    """Something that an action caused. Subclass it as a frozen attrs class."""

    __slots__ = ()

    @property
    @abstractmethod
    def seen_by(self) -> Audience:
        """Who may know of it: `EVERYONE`, or a tuple of seats."""

    @abstractmethod
    def __str__(self) -> str:
        """The event as an English sentence."""


class PublicEvent(Event):
    """An event that everyone sees."""

    __slots__ = ()

    @property
    def seen_by(self) -> Audience:
        """`EVERYONE`."""
        return EVERYONE


@attrs.frozen
class Acted(PublicEvent):
    """A seat acted. It does not say how, since an action may be secret."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} acts."


@attrs.frozen
class GameEnded(PublicEvent):
    """The last event of every match."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]

    def __str__(self) -> str:
        who = seats(self.winners).capitalize() if self.winners else "Nobody"
        verb = "win" if len(self.winners) > 1 else "wins"
        return f"{who} {verb}. Final scores: {' / '.join(map(str, self.scores))}."
