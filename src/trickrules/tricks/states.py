"""The state of a match: a type for each phase."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

import attrs

from trickrules._support.checks import seat_index
from trickrules._support.tuples import replacing, without
from trickrules.core.cards import Card, Cards, CardsLike, in_order, parse_cards
from trickrules.errors import SetupError
from trickrules.tricks.calls import Auction, Call, Called, Discard, PassCard, bids_in
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.deal import Deal, DeclaredDeal, giver_to
from trickrules.tricks.duties import Duty, allowed_cards
from trickrules.tricks.events import (
    AuctionWon,
    CallSealed,
    CardDiscarded,
    CardPassed,
    CardsReceived,
)
from trickrules.tricks.knowledge import DiscardTerms, forgetting
from trickrules.tricks.moves import Moves
from trickrules.tricks.results import C_co
from trickrules.tricks.terms import PLAIN, read_duties, round_from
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

    def discard(
        self, seat: int, count: int = 1, *, duties: Iterable[Duty] = (), face_up: CardsLike = ()
    ) -> Bidding:
        """Have a seat choose cards to lay out of play, one `Discard` at a time.

        A `draw` that is asked for next waits until the cards are chosen.

        Args:
            seat: Who discards.
            count: How many.
            duties: What it must choose while it can, which is the `lead` cards of each.
            face_up: Cards that everyone is shown, if it chooses them. Any other lies face down.
        """
        held = len(self.hands[self._seat(seat)])
        terms = DiscardTerms(seat, held, read_duties(duties), frozenset(parse_cards(face_up)))
        state = self._noting(discard_terms=(*self.deal._discard_terms, terms)) if count else self
        return state._asking(Discarding, (seat,) * count)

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
        state = self._noting(passed=((),) * players, pass_offset=offset % players)
        return state._asking(Passing, owing, duties=read_duties(duties))

    def seal_calls(self, seats: Iterable[int] | None = None) -> Bidding:
        """Have seats each choose one of the `legal_calls` in secret. Then all are shown together.

        Args:
            seats: Who calls, in turn. By default everyone, from the dealer's left.
        """
        return self._asking(Sealing, tuple(map(self._seat, self._in_turn(seats))))

    def _in_turn(self, seats: Iterable[int] | None) -> Iterable[int]:
        return round_from(self.deal.dealer + 1, len(self.hands), ()) if seats is None else seats

    def _asking(self, phase: type[Owing], owing: tuple[int, ...], **more: Any) -> Bidding:
        """The phase in which these seats each make a choice, if there are any."""
        if not owing:
            return self
        return phase(
            self.deal, self.auction, self.hands, speaker=self._speaker, owing=owing, **more
        )

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        return attrs.evolve(self, hands=replacing(self.hands, seat, hand))


@attrs.frozen
class Owing(Bidding):
    """Some seats must each make a secret choice before the auction goes on.

    Attributes:
        owing: The seat that owes each choice, in turn.
    """

    owing: tuple[int, ...] = attrs.field(kw_only=True)

    @property
    def turn(self) -> int:
        """The seat that owes the next choice."""
        return self.owing[0]

    def _asking(self, phase: type[Owing], owing: tuple[int, ...], **more: Any) -> Bidding:
        raise SetupError(
            "A pass or sealed calls cannot be asked for together with another, or a discard."
        )

    def _back_to_the_auction(self) -> Bidding:
        return Bidding(self.deal, self.auction, self.hands, speaker=self._speaker)


@attrs.frozen
class Sealing(Owing):
    """Seats are making calls in secret. Those join the auction once all are made."""

    _sealed: Auction = attrs.field(default=(), kw_only=True, repr=False)

    def seal(self, call: Call) -> Sealing:
        """The state once the seat to act has chosen."""
        seat = self.turn
        state = attrs.evolve(self, owing=self.owing[1:], sealed=(*self._sealed, Called(seat, call)))
        return state._noting(CallSealed(seat, call), CallSealed(seat, None))


@attrs.frozen
class LayingDown(Owing):
    """Some seats must part with cards.

    Attributes:
        action: The kind of action that lays one down.
    """

    action: ClassVar[type[PassCard | Discard]]

    def __attrs_post_init__(self) -> None:
        for seat in dict.fromkeys(self.owing):
            held, count = len(self.hands[self._seat(seat)]), self.owing.count(seat)
            if count > held:
                raise SetupError(f"Seat {seat} holds {held} cards, so it cannot lay down {count}.")

    @property
    def duties(self) -> tuple[Duty, ...]:
        """What the seat to act must choose while it can."""
        raise NotImplementedError

    def choices(self) -> tuple[PassCard | Discard, ...]:
        """An action for each card that the seat may lay down."""
        cards = allowed_cards(self.hand(self.turn), self.duties, (), PLAIN.ranking)
        return tuple(map(self.action, dict.fromkeys(cards)))

    def lay_down(self, card: Card) -> Bidding:
        """The state once the seat to act has parted with a card."""
        raise NotImplementedError

    def _parting_with(self, card: Card) -> Self:
        hands = replacing(self.hands, self.turn, without(self.hands[self.turn], card))
        return attrs.evolve(self, hands=hands, owing=self.owing[1:])

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self:
        if seat in self.owing:
            raise SetupError(
                f"Seat {seat} would get its new cards before it had chosen those that it owes. "
                "Only a draw after a discard can wait, so give this move a call of its own."
            )
        return super()._holding(seat, hand)


@attrs.frozen
class Discarding(LayingDown):
    """Seats are laying cards out of play."""

    action = Discard

    # The draws that wait for the discards: each seat, its count, and whether they are face up.
    _draws: tuple[tuple[int, int, bool], ...] = attrs.field(default=(), kw_only=True, repr=False)

    @property
    def duties(self) -> tuple[Duty, ...]:
        return self.deal._discard_terms[self._place_of_the_terms()].duties

    def _place_of_the_terms(self) -> int:
        """Where the latest request to the seat to act is, among those of the deal."""
        asked = enumerate(self.deal._discard_terms)
        return max(place for place, terms in asked if terms.seat == self.turn)

    def draw(self, seat: int, count: int = 1, *, face_up: bool = False) -> Self:
        """A seat draws, once every seat that is to discard has done so."""
        if seat not in self.owing and not self._draws:
            return super().draw(seat, count, face_up=face_up)
        return attrs.evolve(self, draws=(*self._draws, (self._seat(seat), count, face_up)))

    def lay_down(self, card: Card) -> Bidding:
        seat, deal = self.turn, self.deal
        is_face_up = card in deal._discard_terms[self._place_of_the_terms()].face_up
        state = self._showing(card) if is_face_up else self._hiding(card)
        state = state._noting(discards=replacing(deal.discards, seat, (*deal.discards[seat], card)))
        state = state._parting_with(card)
        return state if state.owing else state._drawing()

    def _showing(self, card: Card) -> Self:
        asked, place = self.deal._discard_terms, self._place_of_the_terms()
        terms = attrs.evolve(asked[place], shown=(*asked[place].shown, card))
        return self._noting(
            CardDiscarded(self.turn, card, is_face_up=True),
            seen=forgetting(self.deal._seen, self.turn, card),
            discard_terms=replacing(asked, place, terms),
        )

    def _hiding(self, card: Card) -> Self:
        # The others cannot tell which card it was, so it may be any that they had seen.
        seen = tuple(
            attrs.evolve(each, may_be_discarded=True) if each.seat == self.turn else each
            for each in self.deal._seen
        )
        return self._noting(*CardDiscarded._told(self.turn, card), seen=seen)

    def _drawing(self) -> Bidding:
        state = self._back_to_the_auction()
        for seat, count, face_up in self._draws:
            state = state.draw(seat, count, face_up=face_up)
        return state

    def _asking(self, phase: type[Owing], owing: tuple[int, ...], **more: Any) -> Bidding:
        if phase is not Discarding:
            return super()._asking(phase, owing)
        return attrs.evolve(self, owing=self.owing + owing)


@attrs.frozen
class Passing(LayingDown):
    """Seats are choosing cards to pass on. They change hands once all are chosen."""

    action = PassCard

    _duties: tuple[Duty, ...] = attrs.field(default=(), kw_only=True, repr=False)

    @property
    def duties(self) -> tuple[Duty, ...]:
        return self._duties

    def lay_down(self, card: Card) -> Bidding:
        seat, deal = self.turn, self.deal
        # The others cannot tell which card it was, so they lose track of any that they had seen.
        seen = tuple(each for each in deal._seen if each.seat != seat)
        passed = replacing(deal.passed, seat, in_order((*deal.passed[seat], card)))
        state = self._noting(*CardPassed._told(seat, card), passed=passed, seen=seen)
        state = state._parting_with(card)
        return state if state.owing else state._handing_over()

    def _handing_over(self) -> Bidding:
        state = self._back_to_the_auction()
        for seat, hand in enumerate(self.hands):
            if cards := self.deal.passed[giver_to(seat, self.deal)]:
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
        if declarer_of(contract) is not None and contract != self.deal.contract:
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
    _trick_of_the_deal_before: Trick | None = attrs.field(
        default=None, kw_only=True, repr=False, eq=False
    )


State: TypeAlias = Bidding | Playing[C_co] | Finished[C_co]
