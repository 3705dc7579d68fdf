"""The terms on which one deal's cards are played."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import attrs

from trickrules._support.checks import whole_number
from trickrules._support.text import quote
from trickrules.errors import SetupError
from trickrules.tricks.duties import FOLLOW_SUIT, Duty
from trickrules.tricks.ranking import Ranking


def _read_duties(duties: Iterable[Duty]) -> tuple[Duty, ...]:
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
        default=(FOLLOW_SUIT,), converter=_read_duties, kw_only=True
    )
    sitting_out: tuple[int, ...] = attrs.field(default=(), converter=_read_seats, kw_only=True)
    dummy: int | None = attrs.field(default=None, kw_only=True)
    dummy_player: int | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.ranking, Ranking):
            given = quote(self.ranking)
            raise SetupError(f"Terms takes a Ranking, as in Terms(Ranking(trump)), not {given}.")


PLAIN = Terms()


def player_of(terms: Terms, hand: int) -> int:
    """The seat that chooses a hand's cards."""
    return terms.dummy_player if hand == terms.dummy and terms.dummy_player is not None else hand


def require_seats(terms: Terms, players: int) -> None:
    """Raise `SetupError` unless the terms name only seats that there are, and leave one in play."""
    if not set(terms.sitting_out) < set(range(players)):
        given = terms.sitting_out
        raise SetupError(f"sitting_out must be some of the seats, but not all: not {given}.")
    if terms.dummy is not None:
        whole_number(terms.dummy, "dummy", 0, players - 1)
        whole_number(player_of(terms, terms.dummy), "dummy_player", 0, players - 1)


@lru_cache(maxsize=1024)
def round_from(first: int, players: int, sitting_out: tuple[int, ...]) -> tuple[int, ...]:
    """The seats in play, once round the table from `first`."""
    seats = ((first + step) % players for step in range(players))
    return tuple(seat for seat in seats if seat not in sitting_out)
