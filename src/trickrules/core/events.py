"""What happened, told to those who may know it."""

from abc import ABC, abstractmethod

import attrs

from trickrules.core.zones import EVERYONE, Audience


class Worded:
    """A value whose `str` is its English in the message catalogue, `words/en.toml`."""

    __slots__ = ()

    def __str__(self) -> str:
        from trickrules.messages.speaker import Printer  # Playing needs no words.

        return Printer().text(self)


class Event(Worded, ABC):
    """Something that an action caused. Subclass it as a frozen attrs class.

    Its sentence comes from a message catalogue, or a `__str__`, or else from its name and fields.
    """

    __slots__ = ()

    @property
    @abstractmethod
    def seen_by(self) -> Audience:
        """Who may know of it: `EVERYONE`, or a tuple of seats."""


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


@attrs.frozen
class GameEnded(PublicEvent):
    """The last event of every match."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
