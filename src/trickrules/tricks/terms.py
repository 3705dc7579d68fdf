"""The terms on which one deal's cards are played."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

import attrs

from trickrules import Cards, CustomCard, SetupError
from trickrules._support.checks import checked, require_one_of, whole_number
from trickrules._support.members import meaning_of
from trickrules._support.text import listing, quote
from trickrules.tricks.duties import FOLLOW_SUIT, Duty
from trickrules.tricks.ranking import Ranking
from trickrules.tricks.trick import Trick

Declarations: TypeAlias = Literal["on lead", "any turn", "never"]
Gather: TypeAlias = Callable[[Trick, tuple[int, ...]], Trick]


def read_duties(duties: Iterable[Duty]) -> tuple[Duty, ...]:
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
        declarations: When the seat to play may declare: `on lead`, at `any turn`, or `never`.
        gather: A function for a trick that may not end as usual. It is given the usual `Trick` and
            how many each seat had won before it, and returns the trick as it is to stand.
        then: The terms from the next trick on, or a function that gives them from this `Trick`.
    """

    ranking: Ranking = attrs.field(factory=Ranking)
    duties: tuple[Duty, ...] = attrs.field(
        default=(FOLLOW_SUIT,), converter=read_duties, kw_only=True
    )
    sitting_out: tuple[int, ...] = attrs.field(default=(), converter=_read_seats, kw_only=True)
    dummy: int | None = attrs.field(default=None, kw_only=True)
    dummy_player: int | None = attrs.field(default=None, kw_only=True)
    declarations: Declarations = attrs.field(default="on lead", kw_only=True, repr=False)
    gather: Gather | None = attrs.field(
        default=None, kw_only=True, repr=False, eq=meaning_of, hash=False
    )
    then: Terms | Callable[[Trick], Terms] | None = attrs.field(
        default=None, kw_only=True, repr=False, eq=meaning_of, hash=False
    )

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.ranking, Ranking):
            given = quote(self.ranking)
            raise SetupError(f"Terms takes a Ranking, as in Terms(Ranking(trump)), not {given}.")
        require_one_of(self.declarations, "declarations", get_args(Declarations))
        if not (self.gather is None or callable(self.gather)):
            raise SetupError(f"gather must be a function, not {quote(self.gather)}.")

    # The rest is for `CardPlay` and the engine, which play on these terms.

    def _player_of(self, hand: int) -> int:
        # The seat that chooses a hand's cards.
        return self.dummy_player if hand == self.dummy and self.dummy_player is not None else hand

    def gathered(self, usual: Trick, tricks_won: tuple[int, ...]) -> Trick:
        # A trick as these terms have it end. `tricks_won` does not count it yet.
        if not self.gather:
            return usual
        trick = checked(self.gather(usual, tricks_won), Trick, "gather")
        if (trick.cards, trick.played_by) != (usual.cards, usual.played_by):
            raise SetupError("gather may not change which cards were played, or by whom.")
        named = {trick.winner, trick.next_leader, *trick.kept_by}
        if strangers := named - {None, *usual.played_by}:
            raise SetupError(f"gather names seat {listing(strangers)}, which is not in the trick.")
        return trick

    def _after(self, trick: Trick) -> Terms:
        # The terms of the trick that follows one played on these.
        then = self.then(trick) if callable(self.then) else self.then or self
        return checked(then, Terms, "then")

    def _require_fit(self, hands: Sequence[Cards]) -> None:
        # Raise `SetupError` unless these hands can be played on them.
        if not set(self.sitting_out) < set(range(len(hands))):
            given = self.sitting_out
            raise SetupError(f"sitting_out must be some of the seats, but not all: not {given}.")
        if self.dummy is not None:
            whole_number(self.dummy, "dummy", 0, len(hands) - 1)
            whole_number(self._player_of(self.dummy), "dummy_player", 0, len(hands) - 1)
        own = {card for hand in hands for card in hand if isinstance(card, CustomCard)}
        if strangers := own.difference(self.ranking.custom_cards):  # Each duty would miss them.
            raise SetupError(
                f"The Ranking does not know {min(strangers)}. Give it the pack, as custom_cards."
            )


PLAIN = Terms()


@lru_cache(maxsize=64)
def plain_terms(pack: Cards) -> Terms:
    """No trump, and all follow suit."""
    return Terms(Ranking(custom_cards=pack))


@lru_cache(maxsize=1024)
def round_from(first: int, players: int, sitting_out: tuple[int, ...]) -> tuple[int, ...]:
    """The seats in play, once round the table from `first`."""
    seats = ((first + step) % players for step in range(players))
    return tuple(seat for seat in seats if seat not in sitting_out)
