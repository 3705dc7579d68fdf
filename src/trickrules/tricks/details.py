"""The details of a view of any trick game."""

from __future__ import annotations

from typing import Any, Generic, Literal, Self, TypeAlias

import attrs

from trickrules import Cards, Suit, View
from trickrules._support.members import INTERNAL, fields_of
from trickrules.core.events import Worded
from trickrules.tricks.calls import Auction, Call, bids_in
from trickrules.tricks.contracts import Sides
from trickrules.tricks.results import C_co, DealResult
from trickrules.tricks.states import Bidding, Finished, State, card_play_of, laying_down
from trickrules.tricks.terms import PLAIN
from trickrules.tricks.trick import Trick
from trickrules.tricks.waiting import Discarding, Passing

Phase: TypeAlias = Literal["auction", "passing", "discard", "play", "over"]


@attrs.frozen(slots=False)  # Every view makes one, which is quicker without slots.
class Details(Worded, Generic[C_co]):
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
        last_trick: The last trick of that deal.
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
    sealed_call: Call | None = attrs.field(default=None, kw_only=True, repr=False)
    # The state less its secrets, from which a sample starts.
    _public: Any = attrs.field(
        default=None, kw_only=True, repr=False, eq=False, metadata={INTERNAL: True}
    )

    @property
    def pass_direction(self) -> str | None:
        # Only for the catalogues: where cards are now being passed, by the shorter way round.
        if self.phase != "passing":
            return None
        left, right = self.pass_offset, len(self.tricks_won) - self.pass_offset
        return "across" if left == right else f"{left} left" if left < right else f"{right} right"

    @classmethod
    def extend(cls, details: Details[Any], **own: Any) -> Self:
        """For a subclass with facts of its own: the standard details, and values for its fields."""
        return cls(**fields_of(details, Details) | own)


def phase_of(state: State[object]) -> Phase:
    """The name of a state's phase."""
    match state:
        case Bidding(waiting=Passing()):
            return "passing"
        case Bidding(waiting=Discarding()):
            return "discard"
        case Bidding():
            return "auction"
        case Finished():
            return "over"
    return "play"


def details_of(state: State[Any], sides: Sides, seat: int | None) -> Details[Any]:
    """All that a seat may know of a state, apart from its zones and scores."""
    deal, play, phase = state.deal, card_play_of(state), phase_of(state)
    if isinstance(state, Bidding):
        auction, bids = state.auction, bids_in(state.auction, len(deal.scores))
        contract, trump = None, deal.turned_trump
    else:
        auction, bids = state.deal.auction, state.deal._bids
        contract, trump = state.deal.contract, play.terms.ranking.trump
    passed = () if seat is None else deal.passed[seat]
    received = () if seat is None or phase == "passing" else deal.passed[seat - deal.pass_offset]
    sealed = [each.call for each in deal.secrets.sealed if each.seat == seat]
    return Details(
        phase=phase,
        deal=deal.number,
        dealer=deal.dealer,
        auction=auction,
        contract=contract,
        tricks=play.tally.tricks,
        tricks_won=play.tricks_won,
        last_result=deal.last_result,
        last_trick=deal.last_result.last_trick if deal.last_result else None,
        sides=sides,
        bids=bids,
        trump=trump,
        points=play.points,
        bonus=deal.bonus,
        carry=deal.carry,
        to_play=play.turn if phase == "play" else None,
        dummy=play.terms.dummy,
        sitting_out=play.terms.sitting_out,
        pass_offset=deal.pass_offset,
        passed=passed,
        received=received,
        sealed_call=sealed[0] if sealed else None,
        public=_public_part(state),
    )


def _public_part(state: State[Any]) -> State[Any]:
    """What everyone knows of a state: all but the hands and the deal's `Secrets`.

    The terms go too, since a function among them could hold anything. So do the auction and the
    contract. A sample takes those from the view's details, where a game may have hidden some.
    """
    deal: Any = state.deal._without_secrets
    hands: tuple[Cards, ...] = ((),) * len(deal.scores)
    if isinstance(state, Bidding):
        return attrs.evolve(state, deal=deal, auction=(), hands=hands)
    return attrs.evolve(state, deal=deal, play=state.play._with(hands, PLAIN))


def cards_owed(view: View[Any]) -> int:
    """How many cards the viewer has still to pass or discard, in any game."""
    waiting = laying_down(view.details._public) if isinstance(view.details, Details) else None
    return waiting.owing.count(view.seat) if waiting else 0
