"""The state of a match: a type for each phase."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, Self, TypeAlias, TypeVar

import attrs

from trickrules._checks import seat_index
from trickrules._quick import builder, changed
from trickrules.cards import Card, Cards
from trickrules.errors import SetupError
from trickrules.tricks.calls import Auction, Contract, bids_in
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.deal import Deal, DeclaredDeal
from trickrules.tricks.events import AuctionWon, CardDiscarded, CardPassed, CardsReceived
from trickrules.tricks.moves import Moves, replacing, without
from trickrules.tricks.results import C_co
from trickrules.tricks.trick import Trick

C = TypeVar("C")


@attrs.frozen
class Owed:
    """Cards that must be laid face down before the auction goes on: one for each of `seats`."""

    seats: tuple[int, ...]
    is_passing: bool


@attrs.frozen
class Bidding(Moves):
    """All that comes before the first lead: calls, and passing or discarding cards.

    Attributes:
        deal: The deal.
        auction: The calls so far.
        hands: Each seat's cards.
    """

    deal: Deal
    auction: Auction
    hands: tuple[Cards, ...]
    _speaker: int | None = attrs.field(default=None, kw_only=True, repr=False)
    _owed: Owed | None = attrs.field(default=None, kw_only=True, repr=False)

    @property
    def turn(self) -> int:
        """The seat to act. Calls go round from the dealer's left, unless `give_turn` steps in."""
        if self._owed:
            return self._owed.seats[0]
        if self._speaker is not None:
            return self._speaker
        return ((self.auction[-1].seat if self.auction else self.deal.dealer) + 1) % len(self.hands)

    @property
    def bids(self) -> tuple[int, ...]:
        """The tricks of each seat's latest bid; 0 if it has made none."""
        return tuple([bid or 0 for bid in bids_in(self.auction, len(self.hands))])

    def hand(self, seat: int) -> Cards:
        """The cards that a seat holds, sorted."""
        return tuple(sorted(self.hands[seat_index(seat, len(self.hands))]))

    def give_turn(self, seat: int) -> Self:
        """Let a seat make the next call, out of the usual order."""
        return changed(self, speaker=seat % len(self.hands))

    def discard(self, seat: int, count: int = 1) -> Self:
        """Have a seat choose cards to lay face down, one `Discard` at a time."""
        return self._owing(Owed((seat,) * count, is_passing=False))

    def pass_cards(self, count: int, offset: int, seats: Iterable[int] | None = None) -> Self:
        """Have seats choose cards to pass, one `PassCard` at a time. Nobody looks until all have.

        Args:
            count: How many each passes.
            offset: How many seats to the left they go. With 0, nothing is passed.
            seats: Who passes, in turn. By default everyone, from the dealer's left.
        """
        players = len(self.hands)
        if not offset % players:
            return self
        if seats is None:
            seats = ((self.deal.dealer + 1 + each) % players for each in range(players))
        owed = Owed(tuple(seat for seat in seats for _ in range(count)), is_passing=True)
        return self._noting(passed=((),) * players, pass_offset=offset % players)._owing(owed)

    def _owing(self, owed: Owed) -> Self:
        if self._owed:
            if self._owed.is_passing or owed.is_passing:
                raise SetupError("A pass cannot be asked for together with another, or a discard.")
            owed = Owed(self._owed.seats + owed.seats, is_passing=False)
        for seat in dict.fromkeys(owed.seats):
            held, count = len(self.hands[self._seat(seat)]), owed.seats.count(seat)
            if count > held:
                raise SetupError(f"Seat {seat} holds {held} cards, so it cannot lay down {count}.")
        return changed(self, owed=owed if owed.seats else None)

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        if self._owed and seat in self._owed.seats:
            raise SetupError(
                f"Seat {seat} would get its new cards before it had chosen those that it owes. "
                "To discard and then draw, give the draw a call of its own."
            )
        return changed(self, hands=replacing(self.hands, seat, hand))

    def _laying_down(self, card: Card) -> Self:
        """After the seat to act has chosen a card that it owes."""
        assert self._owed
        seat, deal, (_, *seats) = self.turn, self.deal, self._owed.seats
        state = changed(
            self,
            hands=replacing(self.hands, seat, without(self.hands[seat], card)),
            owed=Owed(tuple(seats), self._owed.is_passing) if seats else None,
        )
        # What the others know must not depend on which card it was.
        if not self._owed.is_passing:
            return state._noting(
                *CardDiscarded._told(seat, card),
                discards=replacing(deal.discards, seat, (*deal.discards[seat], card)),
                seen=tuple(
                    changed(each, may_be_discarded=True) if each.seat == seat else each
                    for each in deal._seen
                ),
            )
        state = state._noting(
            *CardPassed._told(seat, card),
            passed=replacing(deal.passed, seat, tuple(sorted((*deal.passed[seat], card)))),
            seen=tuple(each for each in deal._seen if each.seat != seat),
        )
        return state if seats else state._handing_over()

    def _handing_over(self) -> Self:
        state = self
        for seat in range(len(self.hands)):
            if cards := self.deal.passed[seat - self.deal.pass_offset]:
                state = state._holding(seat, self.hands[seat] + cards)
                state = state._noting(CardsReceived(seat, cards))
        return state


@attrs.frozen(weakref_slot=False)
class Playing(Moves, Generic[C_co]):
    """The tricks are being played. Each card replaces `play` alone."""

    deal: DeclaredDeal[C_co]
    play: CardPlay

    def hand(self, seat: int) -> Cards:
        """The cards that a seat holds, sorted."""
        return self.play.hand(seat)

    def amend(self, contract: C) -> Playing[C]:
        """Replace the contract, as when a declaration changes the trump or the duties."""
        state = Playing(self.deal.declared(self.deal.auction, contract), self.play)
        if isinstance(contract, Contract) and contract != self.deal.contract:
            return state._noting(AuctionWon(contract))
        return state

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        return changed(self, play=self.play._holding(seat, hand, is_unknown=is_unknown))


@attrs.frozen
class Finished(Generic[C_co]):
    """The match is over. `deal` holds the final scores and the last result."""

    deal: DeclaredDeal[C_co]
    play: CardPlay
    winners: tuple[int, ...]
    # The last trick of the deal before, which `deal.last_result` no longer has.
    _earlier_trick: Trick | None = attrs.field(default=None, kw_only=True, repr=False, eq=False)


if TYPE_CHECKING:
    State: TypeAlias = Bidding | Playing[C_co] | Finished[C_co]

_new_bidding, _new_playing = builder(Bidding), builder(Playing)
