"""The state of a match: a type for each phase."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, Self, TypeAlias, TypeVar

import attrs

from trickrules import Cards, CardsLike, SetupError, parse_cards
from trickrules._support.checks import seat_index
from trickrules._support.tuples import replacing
from trickrules.core.cards import in_order
from trickrules.tricks.calls import Auction, bids_in
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.deal import Deal, DeclaredDeal
from trickrules.tricks.duties import Duty
from trickrules.tricks.events import AuctionWon
from trickrules.tricks.knowledge import DiscardTerms
from trickrules.tricks.moves import Moves
from trickrules.tricks.results import C_co
from trickrules.tricks.tally import Tally
from trickrules.tricks.terms import PLAIN, read_duties, round_from
from trickrules.tricks.waiting import Discarding, LayingDown, Passing, Sealing, Waiting

C = TypeVar("C")


@attrs.frozen
class Bidding(Moves):
    """All that comes before the first lead: calls, and passing or discarding cards.

    Attributes:
        deal: The deal.
        auction: The calls so far.
        hands: Each seat's cards.
        waiting: Internal: the passes, discards or sealed calls that are still to be made.
    """

    deal: Deal
    auction: Auction
    hands: tuple[Cards, ...]
    _speaker: int | None = attrs.field(default=None, kw_only=True, repr=False)  # By `give_turn`.
    waiting: Waiting | None = attrs.field(default=None, kw_only=True, repr=False)

    @property
    def turn(self) -> int:
        """The seat to act. Calls go round from the dealer's left, unless `give_turn` steps in."""
        if self.waiting:
            return self.waiting.owing[0]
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

    def discard(
        self, seat: int, count: int = 1, *, duties: Iterable[Duty] = (), face_up: CardsLike = ()
    ) -> Bidding:
        """Have a seat choose cards to lay out of play, one `Discard` at a time.

        A `draw` that is asked for next waits until the cards are chosen.

        Args:
            seat: Who discards.
            count: How many.
            duties: What it must choose while it can, which is the `lead` cards of each. Like the
                terms, they are public, so do not make them from its hand.
            face_up: Cards that everyone is shown, if it chooses them. Any other lies face down.
        """
        held = len(self.hands[self._seat(seat)])
        terms = DiscardTerms(seat, held, read_duties(duties), frozenset(parse_cards(face_up)))
        if not count:
            return self
        known = self.deal.known
        known = attrs.evolve(known, discard_terms=(*known.discard_terms, terms))
        state = self._noting(known=known)
        if isinstance(earlier := self.waiting, Discarding):
            both = Discarding(earlier.owing + (seat,) * count, earlier.draws)
            return attrs.evolve(state, waiting=None)._waiting_for(both)
        return state._waiting_for(Discarding((seat,) * count))

    def pass_cards(
        self,
        count: int,
        offset: int,
        seats: Iterable[int] | None = None,
        *,
        duties: Iterable[Duty] = (),
    ) -> Bidding:
        """Have seats choose cards to pass, one `PassCard` at a time. Nobody looks until all have.

        Args:
            count: How many each passes.
            offset: How many seats to the left they go. With 0, nothing is passed.
            seats: Who passes, in turn. By default everyone, from the dealer's left.
            duties: What each must choose while it can, as for `discard`.
        """
        players = len(self.hands)
        if not offset % players:
            return self
        owing = tuple(seat for seat in self._in_turn(seats) for _ in range(count))
        known = attrs.evolve(self.deal.known, passers=owing)
        hidden = {"passed": ((),) * players}
        state = self._noting(hidden=hidden, pass_offset=offset % players, known=known)
        return state._waiting_for(Passing(owing, read_duties(duties)))

    def seal_calls(self, seats: Iterable[int] | None = None) -> Bidding:
        """Have seats each choose one of the `legal_calls` in secret. Then all are shown together.

        Args:
            seats: Who calls, in turn. By default everyone, from the dealer's left.
        """
        return self._waiting_for(Sealing(self._in_turn(seats)))

    def _in_turn(self, seats: Iterable[int] | None) -> tuple[int, ...]:
        if seats is None:
            return round_from(self.deal.dealer + 1, len(self.hands), ())
        return tuple(map(self._seat, seats))

    def _waiting_for(self, waiting: Waiting) -> Bidding:
        if not waiting.owing:
            return self
        if self.waiting:
            raise SetupError(
                "A pass or sealed calls cannot be asked for together with another, or a discard."
            )
        for seat in dict.fromkeys(waiting.owing) if isinstance(waiting, LayingDown) else ():
            held, count = len(self.hands[seat]), waiting.owing.count(seat)
            if count > held:
                raise SetupError(f"Seat {seat} holds {held} cards, so it cannot lay down {count}.")
        return attrs.evolve(self, waiting=waiting)

    def _draw_one(self, seat: int, face_up: bool) -> Self:
        """A draw waits for that seat's discards, and for any draw that is already waiting."""
        waiting = self.waiting
        if isinstance(waiting, Discarding) and (seat in waiting.owing or waiting.draws):
            draws = (*waiting.draws, (seat, face_up))
            return attrs.evolve(self, waiting=Discarding(waiting.owing, draws))
        return super()._draw_one(seat, face_up)

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        if isinstance(self.waiting, LayingDown) and seat in self.waiting.owing:
            raise SetupError(
                f"Seat {seat} would get its new cards before it had chosen those that it owes. "
                "Only a draw after a discard can wait, so give this move a call of its own."
            )
        return attrs.evolve(self, hands=replacing(self.hands, seat, hand))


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
        state: Playing[Any] = self._noting(contract=contract)
        if declarer_of(contract) is not None and contract != self.deal.contract:
            return state._noting(AuctionWon(contract))
        return state

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        return attrs.evolve(self, play=self.play._holding(seat, hand, is_unknown=is_unknown))


@attrs.frozen
class Finished(Generic[C_co]):
    """`deal` is scored, and has its result. A `Game` stops here only when the match ends."""

    deal: DeclaredDeal[C_co]
    play: CardPlay
    winners: tuple[int, ...]


State: TypeAlias = Bidding | Playing[C_co] | Finished[C_co]


def card_play_of(state: State[Any]) -> CardPlay:
    """The hands and tricks of any state. Before the play there are no tricks, on plain terms."""
    if not isinstance(state, Bidding):
        return state.play
    hands, players = tuple(map(in_order, state.hands)), len(state.hands)
    return CardPlay(hands, round_from(state.turn, players, ()), (), PLAIN, Tally.empty(players))


def laying_down(state: object) -> LayingDown | None:
    """The pass or the discards that any state waits for, if it does."""
    waiting = state.waiting if isinstance(state, Bidding) else None
    return waiting if isinstance(waiting, LayingDown) else None
