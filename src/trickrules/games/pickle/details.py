"""Pickle's own facts in a view, and the way back from a view to a state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

import attrs

from trickrules.games.pickle.auction import Auction, Contract
from trickrules.games.pickle.scoring import DealResult
from trickrules.games.pickle.state import Bidding, Deal, Finished, Playing, State
from trickrules.tricks import CardPlay, Trick

if TYPE_CHECKING:
    from random import Random

    from trickrules import View
    from trickrules.games.pickle.rules import Pickle

Phase: TypeAlias = Literal["auction", "play", "over"]


@attrs.frozen
class Details:
    """The facts of the current deal, which are the same for every seat.

    Attributes:
        phase: `auction`, `play` or `over`.
        deal: Which deck it was dealt from, counted from 0.
        dealer: Who dealt.
        auction: The calls so far.
        contract: The winning bid; `None` during the auction.
        tricks: The finished tricks.
        tricks_won: How many of them each seat took.
        last_result: How the latest played deal came out; `None` until one has.
    """

    phase: Phase
    deal: int
    dealer: int
    auction: Auction
    contract: Contract | None
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    last_result: DealResult | None

    def __str__(self) -> str:
        if self.contract:
            won = " / ".join(map(str, self.tricks_won))
            return f"Deal {self.deal + 1}. Contract: {self.contract}. Tricks: {won}."
        calls = ", ".join(str(called.call) for called in self.auction) or "no calls yet"
        return f"Deal {self.deal + 1}, dealt by seat {self.dealer}. Auction: {calls}."


def details_of(state: State) -> Details:
    """All that is public in a state, apart from its zones and scores."""
    number, dealer, last = state.deal.number, state.deal.dealer, state.deal.last_result
    if isinstance(state, Bidding):
        none_won = (0,) * len(state.hands)
        return Details("auction", number, dealer, state.auction, None, (), none_won, last)
    phase: Phase = "play" if isinstance(state, Playing) else "over"
    auction, contract, play = state.deal.auction, state.deal.contract, state.play
    return Details(phase, number, dealer, auction, contract, play.finished, play.tricks_won, last)


def sample_state(view: View[Pickle], rng: Random) -> State:
    """The public facts of a view, with the unseen cards dealt at random."""
    facts = view.details
    play, stock = CardPlay.sample(view, facts.tricks, rng)
    deal = Deal(facts.deal, facts.dealer, stock, view.scores, facts.last_result)
    if facts.contract is None:
        return Bidding(deal, facts.auction, play.hands)
    deal = deal.declared(facts.auction, facts.contract)
    return Playing(deal, play) if facts.phase == "play" else Finished(deal, play, view.winners)
