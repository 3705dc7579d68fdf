"""The details of a view of any trick game."""

from __future__ import annotations

from typing import Any, Generic, Literal, Self, TypeAlias

import attrs

from trickrules._support.members import INTERNAL, RARE, fields_of
from trickrules.core.cards import Cards, Suit
from trickrules.messages.facts import WithSides
from trickrules.messages.printing import printed
from trickrules.tricks.calls import Auction, Call, bids_in
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.contracts import Sides
from trickrules.tricks.deal import giver_to
from trickrules.tricks.duties import Duty
from trickrules.tricks.earlier import Earlier
from trickrules.tricks.knowledge import DiscardTerms, Seen, Voids
from trickrules.tricks.results import C_co, DealResult
from trickrules.tricks.states import Bidding, Discarding, Finished, Owing, Passing, Sealing, State
from trickrules.tricks.trick import Trick

Phase: TypeAlias = Literal["auction", "passing", "discard", "play", "over"]


@attrs.frozen(kw_only=True)
class Notes:
    """The rest of what everyone knows, which a sample needs and a front-end does not.

    Attributes:
        speaker: The seat that has been given the next call.
        owing: The seats that are still to pass a card, discard one or seal a call, in turn.
        sealed_by: The seats that have sealed a call; `None` unless calls are being sealed.
        draws: As in `Discarding`.
        pass_duties: The duties of `Passing`.
        pass_counts: How many cards each seat has passed.
        turned_trump: As in the `Deal`, and so are `deals_scored`, `seen` and `discard_terms`.
        voids: As in the `CardPlay`, and so is `earlier`.
    """

    speaker: int | None = None
    owing: tuple[int, ...] = ()
    sealed_by: tuple[int, ...] | None = None
    draws: tuple[tuple[int, int, bool], ...] = ()
    pass_duties: tuple[Duty, ...] = ()
    pass_counts: tuple[int, ...] = ()
    turned_trump: Suit | None = None
    deals_scored: int = 0
    seen: tuple[Seen, ...] = ()
    discard_terms: tuple[DiscardTerms, ...] = ()
    voids: Voids = attrs.field(default=Voids())
    earlier: Earlier | None = None


@attrs.frozen
class Details(WithSides, Generic[C_co]):
    """The facts of the current deal.

    Only `passed`, `received`, `sealed_call` and secret `sides` differ from one seat to another.

    Attributes:
        phase: `auction`, `passing`, `discard`, `play` or `over`.
        deal: Which deck it was dealt from, counted from 0.
        dealer: Who dealt.
        auction: The calls and declarations so far.
        contract: What the calls led to; `None` until the play begins.
        tricks: The finished tricks, less any from before a position that was set up.
        tricks_won: How many tricks each seat has taken in this deal.
        last_result: How the latest scored deal came out; `None` until one has.
        last_trick: The last trick of the deal before this one.
        sides: Who plays with whom in this deal. While the viewer does not know who a secret
            partner is, each seat that it may be stands alone.
        bids: The tricks of each seat's latest bid, or `None`.
        trump: The trump suit, once there is one.
        points: What the cards that each seat has taken are worth.
        bonus: The points that each seat has been awarded in this deal.
        carry: What each seat brings from the last deal, such as bags.
        to_play: The seat whose card comes next, which may be the dummy; `None` outside the play.
        dummy: The seat whose hand lies face up from the opening lead on, if any.
        sitting_out: The seats that play no cards in this deal.
        pass_offset: How many seats to the left cards are passed; 0 if none are.
        passed: The cards that this seat has passed on.
        received: The cards that were passed to it.
        sealed_call: The call that this seat has sealed, until all are shown.
    """

    phase: Phase
    deal: int
    dealer: int
    auction: Auction
    contract: C_co | None
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    last_result: DealResult[C_co] | None
    last_trick: Trick | None = attrs.field(default=None, kw_only=True)
    sides: tuple[tuple[int, ...], ...] = attrs.field(default=(), kw_only=True)
    bids: tuple[int | None, ...] = attrs.field(default=(), kw_only=True)
    trump: Suit | None = attrs.field(default=None, kw_only=True)
    points: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    bonus: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    carry: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    to_play: int | None = attrs.field(default=None, kw_only=True)
    dummy: int | None = attrs.field(default=None, kw_only=True)
    sitting_out: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    pass_offset: int = attrs.field(default=0, kw_only=True)
    passed: Cards = attrs.field(default=(), kw_only=True)
    received: Cards = attrs.field(default=(), kw_only=True)
    sealed_call: Call | None = attrs.field(
        default=None, kw_only=True, repr=False, metadata={RARE: True}
    )
    _notes: Notes = attrs.field(
        default=Notes(), kw_only=True, repr=False, eq=False, metadata={INTERNAL: True}
    )

    @classmethod
    def extend(cls, details: Details[Any], **own: Any) -> Self:
        """For a subclass with facts of its own: the standard details, and values for its fields."""
        return cls(**fields_of(details, Details) | own)

    def __str__(self) -> str:
        return printed(self, Details)


def phase_of(state: State[object]) -> Phase:
    """The name of a state's phase."""
    match state:
        case Passing():
            return "passing"
        case Discarding():
            return "discard"
        case Bidding():
            return "auction"
        case Finished():
            return "over"
    return "play"


def details_of(state: State[Any], play: CardPlay, sides: Sides, seat: int | None) -> Details[Any]:
    """All that a seat may know of a state, apart from its zones and scores."""
    deal, terms, phase = state.deal, play.terms, phase_of(state)
    if isinstance(state, Bidding):
        auction, contract, trump = state.auction, None, deal.turned_trump
    else:
        auction, contract, trump = state.deal.auction, state.deal.contract, terms.ranking.trump
    passed = () if seat is None else deal.passed[seat]
    received = () if seat is None or phase == "passing" else deal.passed[giver_to(seat, deal)]
    sealed = state._sealed if isinstance(state, Sealing) else ()
    return Details(
        phase=phase,
        deal=deal.number,
        dealer=deal.dealer,
        auction=auction,
        contract=contract,
        tricks=play._finished,
        tricks_won=play.tricks_won,
        last_result=deal.last_result,
        # That of the deal before. This deal's are in `tricks`.
        last_trick=state._trick_of_the_deal_before
        if isinstance(state, Finished)
        else deal._last_trick,
        sides=sides,
        bids=bids_in(auction, len(deal.scores)),
        trump=trump,
        points=play.points,
        bonus=deal.bonus,
        carry=deal.carry,
        to_play=play.turn if phase == "play" else None,
        dummy=terms.dummy,
        sitting_out=terms.sitting_out,
        pass_offset=deal.pass_offset,
        passed=passed,
        received=received,
        sealed_call=next((each.call for each in sealed if each.seat == seat), None)
        if sealed
        else None,
        notes=_notes_of(state, play),
    )


def _notes_of(state: State[Any], play: CardPlay) -> Notes:
    return Notes(
        speaker=state._speaker if isinstance(state, Bidding) else None,
        owing=state.owing if isinstance(state, Owing) else (),
        sealed_by=tuple(each.seat for each in state._sealed)
        if isinstance(state, Sealing)
        else None,
        draws=state._draws if isinstance(state, Discarding) else (),
        pass_duties=state.duties if isinstance(state, Passing) else (),
        discard_terms=state.deal._discard_terms,
        pass_counts=tuple(map(len, state.deal.passed)),
        turned_trump=state.deal.turned_trump,
        deals_scored=state.deal.deals_scored,
        seen=state.deal._seen,
        voids=play._voids,
        earlier=play._earlier,
    )


def cards_owed(details: Details[Any], seat: int | None) -> int:
    """How many cards a seat has still to pass or discard."""
    is_due = details.phase in ("passing", "discard") and seat is not None
    return details._notes.owing.count(seat) if is_due else 0
