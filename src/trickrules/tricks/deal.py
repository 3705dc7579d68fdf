"""One deal, apart from the hands and the tricks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

import attrs

from trickrules._support.members import fields_of
from trickrules.core.cards import Cards, Suit
from trickrules.core.events import Event
from trickrules.tricks.calls import Auction, bids_in
from trickrules.tricks.knowledge import DiscardTerms, Seen
from trickrules.tricks.results import C_co, DealResult
from trickrules.tricks.trick import Trick

C = TypeVar("C")

_NO_CARDS: Any = attrs.Factory(lambda deal: ((),) * len(deal.scores), takes_self=True)
_NO_POINTS: Any = attrs.Factory(lambda deal: (0,) * len(deal.scores), takes_self=True)


@attrs.frozen
class Deal:
    """A deal's place in the match, and the cards that lie outside the hands and the tricks.

    Attributes:
        number: Which deck it was dealt from, counted from 0. A redeal takes the next.
        dealer: Who dealt.
        stock: The undealt cards, top first.
        scores: The running totals, by seat.
        last_result: How the latest scored deal came out; `None` until one has.
        turned_up: The card that lies face up beside the stock, if one does.
        turned_trump: The suit of the card that was turned up for trump, if one was.
        discards: The cards that each seat has laid out of play.
        passed: The cards that each seat has passed on.
        pass_offset: How many seats to the left they go; 0 if there is no passing.
        bonus: The points that each seat has been awarded in this deal, as for melds.
        deals_scored: How many deals of the match have been scored. One that is thrown in is not.
    """

    number: int
    dealer: int
    stock: Cards
    scores: tuple[int, ...]
    last_result: DealResult[Any] | None
    turned_up: Cards = attrs.field(default=(), kw_only=True, repr=False)
    turned_trump: Suit | None = attrs.field(default=None, kw_only=True, repr=False)
    discards: tuple[Cards, ...] = attrs.field(default=_NO_CARDS, kw_only=True, repr=False)
    passed: tuple[Cards, ...] = attrs.field(default=_NO_CARDS, kw_only=True, repr=False)
    pass_offset: int = attrs.field(default=0, kw_only=True, repr=False)
    bonus: tuple[int, ...] = attrs.field(default=_NO_POINTS, kw_only=True, repr=False)
    deals_scored: int = attrs.field(default=0, kw_only=True, repr=False)
    # What everyone knows of the hidden cards.
    _seen: tuple[Seen, ...] = attrs.field(default=(), kw_only=True, repr=False)
    _discard_terms: tuple[DiscardTerms, ...] = attrs.field(default=(), kw_only=True, repr=False)
    # The carry of a position that was set up, which has no `last_result` to hold it.
    _carried: tuple[int, ...] = attrs.field(default=(), kw_only=True, repr=False)
    # How cards have moved other than by being played. Events come from it, and no rule reads it.
    _log: tuple[Event, ...] = attrs.field(default=(), kw_only=True, repr=False, eq=False)

    @property
    def carry(self) -> tuple[int, ...]:
        """What each seat brings from the last scored deal, as its `Score.carry`."""
        if self.last_result is None:
            return self._carried or (0,) * len(self.scores)
        return tuple(score.carry for score in self.last_result.scores)

    @property
    def _last_trick(self) -> Trick | None:
        return self.last_result.last_trick if self.last_result else None

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats with the highest total or, of those, the best in the last deal's tie-break."""
        seats = best(self.scores, range(len(self.scores)))
        tie_break = self.last_result.tie_break if self.last_result else ()
        return best(tie_break, seats) if tie_break else seats

    def declared(self, auction: Auction, contract: C) -> DeclaredDeal[C]:
        """This deal, once its auction is over."""
        return DeclaredDeal(**fields_of(self, Deal), auction=auction, contract=contract)


@attrs.frozen
class DeclaredDeal(Deal, Generic[C_co]):
    """A deal whose auction is over.

    Attributes:
        auction: The calls, and after them any declarations.
        contract: What they led to: the game's own public facts about this deal.
    """

    auction: Auction
    contract: C_co

    @property
    def bids(self) -> tuple[int, ...]:
        """The tricks of each seat's latest bid; 0 if it made none."""
        return tuple([bid or 0 for bid in bids_in(self.auction, len(self.scores))])

    def scored(self, result: DealResult[Any]) -> Self:
        """This deal, once it has come out so: with its `last_result`, and the new totals."""
        totals = (
            total + score.points for total, score in zip(self.scores, result.scores, strict=True)
        )
        return attrs.evolve(
            self,
            scores=tuple(totals),
            last_result=result,
            deals_scored=self.deals_scored + 1,
            carried=(),
        )


def cards_seen(deal: Deal) -> tuple[Seen, ...]:
    """The cards that everyone knows to be with a seat."""
    return deal._seen


def discard_terms(deal: Deal) -> tuple[DiscardTerms, ...]:
    """How seats have been asked to discard, in order."""
    return deal._discard_terms


def giver_to(seat: int, deal: Deal) -> int:
    """The seat whose passed cards go to this one."""
    return (seat - deal.pass_offset) % len(deal.scores)


def moves_made(deal: Deal) -> tuple[Event, ...]:
    """The events of every move in this deal, whoever may know of them."""
    return deal._log


def best(points: Sequence[int], among: Iterable[int]) -> tuple[int, ...]:
    """Those of some seats that have the most points."""
    seats = tuple(among)
    most = max(points[seat] for seat in seats)
    return tuple(seat for seat in seats if points[seat] == most)
