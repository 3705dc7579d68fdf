"""A trick game's events, worked out from the states before and after an action."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from trickrules import Event
from trickrules.tricks import events
from trickrules.tricks.calls import Called, Pass
from trickrules.tricks.card_play import card_events, dummy_events
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.deal import Deal, best
from trickrules.tricks.states import Bidding, Playing, State, card_play_of
from trickrules.tricks.trick import Play


def dealt(state: State[Any]) -> Iterator[Event]:
    """The events of a fresh deal: the hands as they were dealt, and what has moved since."""
    deal, held = state.deal, list(map(Counter, card_play_of(state).hands))
    for event in deal.secrets.moves:
        if isinstance(event, events.CardDrawn | events.CardPickedUp) and event.card:
            held[event.seat][event.card] -= 1
        elif isinstance(event, events.CardTurnedUp) and event.seat is not None:
            held[event.seat][event.card] += 1
    hands = [tuple(hand.elements()) for hand in held]
    yield from events.deal_events(deal.number, deal.dealer, hands)
    yield from deal.secrets.moves


def before_the_play(
    before: Bidding, action: Any, after: State[Any], *, is_thrown_in: bool
) -> Iterator[Event]:
    """A call or a secret choice, and what it led to in its own deal."""
    if not before.waiting:
        yield Called(before.turn, action)
    yield from _moves_between(before, after)
    if isinstance(after, Bidding):
        if is_thrown_in and _are_all_passes(after.auction):
            yield events.AllPassed(is_dealt_again=True)
    elif declarer_of(after.deal.contract) is not None:
        yield events.AuctionWon(after.deal.contract)
    elif _are_all_passes(after.deal.auction):
        yield events.AllPassed(is_dealt_again=False)


def _are_all_passes(auction: tuple[Called, ...]) -> bool:
    return bool(auction) and all(isinstance(each.call, Pass) for each in auction)


def in_the_play(before: Playing[Any], action: Any, after: State[Any]) -> Iterator[Event]:
    """A card or a declaration, and what it led to in its own deal."""
    if isinstance(action, Play):
        yield from card_events(before.play, action.card, card_play_of(after))
    else:
        yield Called(before.play.player, action)
    yield from _moves_between(before, after)
    yield from dummy_events(before.play, card_play_of(after))


def _moves_between(before: State[Any], after: State[Any]) -> tuple[Event, ...]:
    return after.deal.secrets.moves[len(before.deal.secrets.moves) :]


def scored(deal: Deal) -> Iterator[Event]:
    """The result of the deal before, which this one holds with the new totals."""
    if result := deal.last_result:
        yield events.DealScored(result, deal.scores)
        if result.tie_break:
            tied = best(deal.scores, range(len(deal.scores)))
            yield events.TieBreak(tied, tuple(result.tie_break[seat] for seat in tied))
