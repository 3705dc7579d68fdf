"""What a deal may wait for before its auction goes on. Everyone knows who owes what."""

from typing import ClassVar, TypeAlias

import attrs

from trickrules.tricks.calls import Discard, PassCard
from trickrules.tricks.duties import Duty


@attrs.frozen
class Discarding:
    """Seats are laying cards out of play.

    Attributes:
        owing: The seat that owes each card, in turn.
        draws: For each card that is drawn once they have: its seat, and whether it is face up.
    """

    action: ClassVar[type[Discard]] = Discard

    owing: tuple[int, ...]
    draws: tuple[tuple[int, bool], ...] = ()


@attrs.frozen
class Passing:
    """Seats are choosing cards to pass on, which change hands once all are chosen.

    Attributes:
        owing: The seat that owes each card, in turn.
        duties: What each must choose while it can.
    """

    action: ClassVar[type[PassCard]] = PassCard

    owing: tuple[int, ...]
    duties: tuple[Duty, ...]


@attrs.frozen
class Sealing:
    """Seats are making calls in secret, which join the auction once all are made.

    Attributes:
        owing: The seat that owes each call, in turn.
        sealed_by: The seats that have made theirs.
    """

    owing: tuple[int, ...]
    sealed_by: tuple[int, ...] = ()


LayingDown: TypeAlias = Discarding | Passing
Waiting: TypeAlias = Discarding | Passing | Sealing
