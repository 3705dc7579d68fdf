"""A trick game's events, worked out from the states before and after an action."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from trickrules.core.cards import Cards
from trickrules.core.events import Event
from trickrules.tricks.calls import Pass
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.deal import Deal, best
from trickrules.tricks.events import (
    AllPassed,
    AuctionWon,
    CardDrawn,
    CardPickedUp,
    CardTurnedUp,
    DealScored,
    TieBreak,
    deal_events,
)
from trickrules.tricks.states import Bidding, Playing, State


def dealt(deal: Deal, hands: tuple[Cards, ...]) -> Iterator[Event]:
    """The events of a fresh deal: the hands as they were dealt, and what has moved since."""
    held = list(map(Counter, hands))
    for event in deal._log:
        if isinstance(event, CardDrawn | CardPickedUp) and event.card:
            held[event.seat][event.card] -= 1
        elif isinstance(event, CardTurnedUp) and event.seat is not None:
            held[event.seat][event.card] += 1
    yield from deal_events(deal.number, deal.dealer, [tuple(hand.elements()) for hand in held])
    yield from deal._log


def auction_ended(ended: Bidding, after: State[object], is_scored: bool) -> Iterator[Event]:
    """What the last call led to, if it was the last."""
    is_same_deal = after.deal.number == ended.deal.number
    if is_same_deal and isinstance(after, Bidding):
        return
    contract = after.deal.contract if is_same_deal and isinstance(after, Playing) else None
    if declarer_of(contract) is not None:
        yield AuctionWon(contract)
    elif ended.auction and all(isinstance(each.call, Pass) for each in ended.auction):
        yield AllPassed(is_dealt_again=not (is_same_deal or is_scored))


def scored(deal: Deal) -> Iterator[Event]:
    """The result of the deal before, which this one holds with the new totals."""
    if result := deal.last_result:
        yield DealScored(result, deal.scores)
        if result.tie_break:
            tied = best(deal.scores, range(len(deal.scores)))
            yield TieBreak(tied, tuple(result.tie_break[seat] for seat in tied))
