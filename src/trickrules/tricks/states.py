"""The state of a match: a type for each phase."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Generic, Self, TypeAlias, TypeVar

import attrs

from trickrules._support.checks import seat_index
from trickrules._support.tuples import replacing, without
from trickrules.cards import Card, Cards, in_order
from trickrules.errors import SetupError
from trickrules.tricks.calls import Auction, Contract, Discard, PassCard, bids_in
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.deal import Deal, DeclaredDeal
from trickrules.tricks.events import AuctionWon, CardDiscarded, CardPassed, CardsReceived
from trickrules.tricks.moves import Moves
from trickrules.tricks.results import C_co
from trickrules.tricks.trick import Trick

C = TypeVar("C")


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
    _speaker: int | None = attrs.field(default=None, kw_only=True, repr=False)  # By `give_turn`.

    @property
    def turn(self) -> int:
        """The seat to act. Calls go round from the dealer's left, unless `give_turn` steps in."""
        if self._speaker is not None:
            return self._speaker
        return ((self.auction[-1].seat if self.auction else self.deal.dealer) + 1) % len(self.hands)

    @property
    def bids(self) -> tuple[int, ...]:
        """The tricks of each seat's latest bid; 0 if it has made none."""
        return tuple([bid or 0 for bid in bids_in(self.auction, len(self.hands))])

    def hand(self, seat: int) -> Cards:
        """The cards that a seat holds, sorted."""
        return in_order(self.hands[seat_index(seat, len(self.hands))])

    def give_turn(self, seat: int) -> Self:
        """Let a seat make the next call, out of the usual order."""
        return attrs.evolve(self, speaker=seat % len(self.hands))

    def discard(self, seat: int, count: int = 1) -> Bidding:
        """Have a seat choose cards to lay face down, one `Discard` at a time."""
        return self._asking(Discarding, (seat,) * count)

    def pass_cards(self, count: int, offset: int, seats: Iterable[int] | None = None) -> Bidding:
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
        state = self._noting(passed=((),) * players, pass_offset=offset % players)
        return state._asking(Passing, tuple(seat for seat in seats for _ in range(count)))

    def _asking(self, phase: type[LayingDown], owing: tuple[int, ...]) -> Bidding:
        """The phase in which these seats each lay down a card, if there are any."""
        for seat in dict.fromkeys(owing):
            held, count = len(self.hands[self._seat(seat)]), owing.count(seat)
            if count > held:
                raise SetupError(f"Seat {seat} holds {held} cards, so it cannot lay down {count}.")
        if not owing:
            return self
        return phase(self.deal, self.auction, self.hands, speaker=self._speaker, owing=owing)

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        return attrs.evolve(self, hands=replacing(self.hands, seat, hand))


@attrs.frozen
class LayingDown(Bidding):
    """Some seats must lay cards face down before the auction goes on.

    Attributes:
        owing: The seat that owes each card, in turn.
        action: The kind of action that lays one down.
    """

    owing: tuple[int, ...] = attrs.field(kw_only=True)
    action: ClassVar[type[PassCard | Discard]]

    @property
    def turn(self) -> int:
        """The seat that owes the next card."""
        return self.owing[0]

    def choices(self) -> tuple[PassCard | Discard, ...]:
        """An action for each card that the seat may lay down."""
        return tuple(map(self.action, dict.fromkeys(self.hand(self.turn))))

    def lay_down(self, card: Card) -> Bidding:
        """The state once the seat to act has parted with a card. A subclass says where it goes."""
        hands = replacing(self.hands, self.turn, without(self.hands[self.turn], card))
        if still_owing := self.owing[1:]:
            return attrs.evolve(self, hands=hands, owing=still_owing)
        return Bidding(self.deal, self.auction, hands, speaker=self._speaker)

    def _asking(self, phase: type[LayingDown], owing: tuple[int, ...]) -> Bidding:
        if not (isinstance(self, Discarding) and phase is Discarding):
            raise SetupError("A pass cannot be asked for together with another, or a discard.")
        return super()._asking(phase, self.owing + owing)

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        if seat in self.owing:
            raise SetupError(
                f"Seat {seat} would get its new cards before it had chosen those that it owes. "
                "To discard and then draw, give the draw a call of its own."
            )
        return super()._holding(seat, hand)


@attrs.frozen
class Discarding(LayingDown):
    """Seats are laying cards out of play."""

    action = Discard

    def lay_down(self, card: Card) -> Bidding:
        seat, deal = self.turn, self.deal
        # The others cannot tell which card it was, so it may be any that they had seen.
        seen = tuple(
            attrs.evolve(each, may_be_discarded=True) if each.seat == seat else each
            for each in deal._seen
        )
        discards = replacing(deal.discards, seat, (*deal.discards[seat], card))
        state = super().lay_down(card)
        return state._noting(*CardDiscarded._told(seat, card), discards=discards, seen=seen)


@attrs.frozen
class Passing(LayingDown):
    """Seats are choosing cards to pass on. They change hands once all are chosen."""

    action = PassCard

    def lay_down(self, card: Card) -> Bidding:
        seat, deal = self.turn, self.deal
        # The others cannot tell which card it was, so they lose track of any that they had seen.
        seen = tuple(each for each in deal._seen if each.seat != seat)
        passed = replacing(deal.passed, seat, in_order((*deal.passed[seat], card)))
        state = super().lay_down(card)
        state = state._noting(*CardPassed._told(seat, card), passed=passed, seen=seen)
        return state if isinstance(state, Passing) else _handing_over(state)


def _handing_over(state: Bidding) -> Bidding:
    for seat, hand in enumerate(state.hands):
        if cards := state.deal.passed[seat - state.deal.pass_offset]:
            state = state._holding(seat, hand + cards)._noting(CardsReceived(seat, cards))
    return state


@attrs.frozen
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
        return attrs.evolve(self, play=self.play._holding(seat, hand, is_unknown=is_unknown))


@attrs.frozen
class Finished(Generic[C_co]):
    """The match is over. `deal` holds the final scores and the last result."""

    deal: DeclaredDeal[C_co]
    play: CardPlay
    winners: tuple[int, ...]
    # The last trick of the deal before, which `deal.last_result` no longer has.
    _earlier_trick: Trick | None = attrs.field(default=None, kw_only=True, repr=False, eq=False)


State: TypeAlias = Bidding | Playing[C_co] | Finished[C_co]
