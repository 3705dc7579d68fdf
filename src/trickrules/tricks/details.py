"""The details of a view of any trick game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias

import attrs

from trickrules._quick import builder, extender
from trickrules.cards import Cards, Suit
from trickrules.tricks._setting import Learnt
from trickrules.tricks.calls import Auction, Contract, bids_in
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.deal import Seen
from trickrules.tricks.results import C_co, DealResult
from trickrules.tricks.states import Bidding, Finished, Owed, Playing
from trickrules.tricks.trick import Trick

Phase: TypeAlias = Literal["auction", "passing", "discard", "play", "over"]


class Notes(NamedTuple):
    """Public facts that a sample needs and a front-end does not."""

    speaker: int | None = None
    owed: Owed | None = None
    turned_trump: Suit | None = None
    pass_counts: tuple[int, ...] = ()
    seen: tuple[Seen, ...] = ()
    learnt: Learnt = Learnt()


@attrs.frozen
class Details(Generic[C_co]):
    """The facts of the current deal. All but `passed` and `received` are the same for every seat.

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
        sides: Who plays with whom.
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
    _notes: Notes = attrs.field(
        default=Notes(), kw_only=True, repr=False, eq=False, metadata={"trickrules.internal": True}
    )

    @classmethod
    def extend(cls, details: Details[Any], **own: Any) -> Self:
        """For a subclass with facts of its own: the standard details, and values for its fields."""
        extended: Self = extender(Details, cls, tuple(own))(details, *own.values())
        return extended

    def __str__(self) -> str:
        if self.phase == "passing":
            players = len(self.tricks_won)
            ways = {players / 2: "across", players - 1: "to the right", 1: "to the left"}
            way = ways.get(self.pass_offset, f"{self.pass_offset} seats to the left")
            return f"Deal {self.deal + 1}. Pass cards {way}, one at a time."
        if self.phase in ("auction", "discard"):
            calls = ", ".join(str(called.call) for called in self.auction) or "no calls yet"
            status = f"Deal {self.deal + 1}, dealt by seat {self.dealer}. Auction: {calls}."
            return status + " Discard a card." * (self.phase == "discard")
        return " ".join(f"{fact}." for fact in self._facts_of_the_play())

    def _facts_of_the_play(self) -> Iterable[str]:
        def by_seat(values: Iterable[int | None]) -> str:
            return " / ".join("-" if value is None else str(value) for value in values)

        yield f"Deal {self.deal + 1}"
        if isinstance(self.contract, Contract):
            yield f"Contract: {self.contract}"
        else:
            if self.trump:
                yield f"Trump: {self.trump.name.lower()}"
            if self.contract is not None:
                yield str(self.contract)
            if any(bid is not None for bid in self.bids):
                yield f"Bids: {by_seat(self.bids)}"
        yield f"Tricks: {by_seat(self.tricks_won)}"
        counts = {"Points taken": self.points, "Bonus": self.bonus, "Carried": self.carry}
        yield from (f"{name}: {by_seat(values)}" for name, values in counts.items() if any(values))


_new_details = builder(Details)
_new_notes = tuple.__new__


def phase_of(state: Bidding | Playing[object] | Finished[object]) -> Phase:
    if not isinstance(state, Bidding):
        return "play" if isinstance(state, Playing) else "over"
    return "auction" if not state._owed else "passing" if state._owed.is_passing else "discard"


def details_of(
    state: Bidding | Playing[object] | Finished[object],
    play: CardPlay,
    sides: tuple[tuple[int, ...], ...],
    seat: int | None,
) -> Details[Any]:
    """All that a seat may know of a state, apart from its zones and scores."""
    deal, terms, phase = state.deal, play.terms, phase_of(state)
    last_trick = deal._last_trick
    if isinstance(state, Bidding):
        auction, contract, trump = state.auction, None, deal.turned_trump
        speaker, owed = state._speaker, state._owed
    else:
        auction, contract, trump = state.deal.auction, state.deal.contract, terms.ranking.trump
        speaker = owed = None
        if isinstance(state, Finished):
            last_trick = state._earlier_trick
    counts = tuple(map(len, deal.passed)) if deal.pass_offset else ()
    notes = speaker, owed, deal.turned_trump, counts, deal._seen, play._setting.learnt
    details: Details[Any] = _new_details(
        phase,
        deal.number,
        deal.dealer,
        auction,
        contract,
        play._finished,
        play.tricks_won,
        deal.last_result,
        last_trick,
        sides,
        bids_in(auction, len(deal.scores)),
        trump,
        play.points,
        deal.bonus,
        deal.carry,
        play.turn if phase == "play" else None,
        terms.dummy,
        terms.sitting_out,
        deal.pass_offset,
        () if seat is None else deal.passed[seat],
        () if seat is None or phase == "passing" else deal.passed[seat - deal.pass_offset],
        _new_notes(Notes, notes),
    )
    return details
