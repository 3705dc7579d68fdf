"""The terms on which one deal's cards are played."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from trickrules._checks import whole_number
from trickrules._text import quote
from trickrules.errors import SetupError
from trickrules.tricks._law import Law, law_of
from trickrules.tricks.duties import FOLLOW_SUIT, Duty
from trickrules.tricks.ranking import Ranking

_USUAL_DUTIES = (FOLLOW_SUIT,)


def _read_duties(duties: Iterable[Duty]) -> tuple[Duty, ...]:
    if duties is _USUAL_DUTIES:
        return _USUAL_DUTIES
    listed = tuple(duties) if isinstance(duties, Iterable) else (None,)
    if not all(isinstance(duty, Duty) for duty in listed):
        raise SetupError("duties must list values of Duty, as in duties=[FOLLOW_SUIT].")
    return listed


def _read_seats(seats: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(seats, Iterable):
        raise SetupError(f"sitting_out must list seats, as in sitting_out=[2], not {quote(seats)}.")
    return tuple([whole_number(seat, "Each of sitting_out", 0) for seat in seats])


@attrs.frozen(cache_hash=True)
class Terms:
    """How the cards of one deal rank, what must be played, and who plays.

    Attributes:
        ranking: The order of the cards. By default, aces are high and there is no trump.
        duties: What must be played, in order. By default, `FOLLOW_SUIT` alone.
        sitting_out: Seats that keep their cards face down and play none.
        dummy: A seat whose hand is laid face up after the opening lead.
        dummy_player: The seat that chooses the dummy's cards. By default, the dummy itself.
    """

    ranking: Ranking = attrs.field(factory=Ranking)
    duties: tuple[Duty, ...] = attrs.field(
        default=_USUAL_DUTIES, converter=_read_duties, kw_only=True
    )
    sitting_out: tuple[int, ...] = attrs.field(default=(), converter=_read_seats, kw_only=True)
    dummy: int | None = attrs.field(default=None, kw_only=True)
    dummy_player: int | None = attrs.field(default=None, kw_only=True)

    _law: Law = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.ranking, Ranking):
            given = quote(self.ranking)
            raise SetupError(f"Terms takes a Ranking, as in Terms(Ranking(trump)), not {given}.")
        object.__setattr__(self, "_law", law_of(self.ranking, self.duties))

    def _player(self, hand: int) -> int:
        """The seat that chooses this hand's cards."""
        return hand if hand != self.dummy or self.dummy_player is None else self.dummy_player


PLAIN = Terms()
