"""Pickle's events, worked out from the states before and after an action."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from trickrules import Event, PublicEvent
from trickrules.games.pickle.auction import Call, Called, Contract
from trickrules.games.pickle.scoring import DealResult, best
from trickrules.games.pickle.state import Bidding, Playing, State
from trickrules.tricks import Play, deal_events

if TYPE_CHECKING:
    from trickrules.games.pickle.rules import Pickle


@attrs.frozen
class AllPassed(PublicEvent):
    """Nobody bid, so the same dealer deals again."""

    def __str__(self) -> str:
        return "All pass, so the cards are dealt again."


@attrs.frozen
class AuctionWon(PublicEvent):
    """The auction ends in a contract."""

    contract: Contract

    def __str__(self) -> str:
        return f"The contract is {self.contract}."


@attrs.frozen
class DealScored(PublicEvent):
    """A deal is scored. `scores` holds the new running totals."""

    result: DealResult
    scores: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.result} Totals: {' / '.join(map(str, self.scores))}."


@attrs.frozen
class TieBreak(PublicEvent):
    """`seats` are tied for the match, and count `points`, one each, in the cards they captured."""

    seats: tuple[int, ...]
    points: tuple[int, ...]

    def __str__(self) -> str:
        pairs = zip(self.seats, self.points, strict=True)
        counts = ", ".join(f"seat {seat} counts {points}" for seat, points in pairs)
        return f"The lead is tied, so the captured cards decide: {counts}."


def dealt(state: State) -> Iterator[Event]:
    """The events of a fresh deal, if that is what this state is."""
    if isinstance(state, Bidding) and not state.auction:
        yield from deal_events(state.deal.number, state.deal.dealer, state.hands)


def caused(rules: Pickle, before: State, action: Call | Play, after: State) -> Iterator[Event]:
    """The events of one action."""
    if isinstance(before, Bidding) and not isinstance(action, Play):
        yield Called(before.turn, action)
        if isinstance(after, Playing):
            yield AuctionWon(after.deal.contract)
        elif after.deal.number > before.deal.number:
            yield AllPassed()
    elif isinstance(before, Playing) and isinstance(action, Play):
        yield from before.play.events(action.card, before.deal.contract.trump, rules.trick_winner)
        result, scores = after.deal.last_result, after.deal.scores
        if result and not isinstance(after, Playing):
            yield DealScored(result, scores)
            if result.tie_break:
                tied = best(scores, among=range(rules.players))
                yield TieBreak(tied, tuple(result.tie_break[seat] for seat in tied))
    yield from dealt(after)
