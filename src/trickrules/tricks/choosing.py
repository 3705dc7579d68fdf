"""A seat makes one of the secret choices that the deal waits for: a card, or a sealed call."""

import attrs

from trickrules._support.tuples import replacing, without
from trickrules.core.cards import Card, in_order
from trickrules.tricks.calls import Call, Called, Discard, PassCard
from trickrules.tricks.duties import Duty, allowed_cards
from trickrules.tricks.events import CallSealed, CardDiscarded, CardPassed, CardsReceived
from trickrules.tricks.states import Bidding
from trickrules.tricks.terms import PLAIN
from trickrules.tricks.waiting import Discarding, LayingDown, Passing, Sealing


def duties_in_laying_down(state: Bidding, waiting: LayingDown) -> tuple[Duty, ...]:
    """What the seat to act must choose while it can."""
    if isinstance(waiting, Passing):
        return waiting.duties
    return state.deal.known.terms_for(state.turn).duties


def choices(state: Bidding, waiting: LayingDown) -> tuple[PassCard | Discard, ...]:
    """An action for each card that the seat to act may lay down."""
    duties = duties_in_laying_down(state, waiting)
    cards = allowed_cards(state.hand(state.turn), duties, (), PLAIN.ranking)
    return tuple([waiting.action(card) for card in dict.fromkeys(cards)])


def after_discard(state: Bidding, waiting: Discarding, card: Card) -> Bidding:
    """The seat to act lays a card away. After the last, the draws that waited are made."""
    seat, deal = state.turn, state.deal
    hidden = {"discards": replacing(deal.discards, seat, (*deal.discards[seat], card))}
    if card in deal.known.terms_for(seat).face_up:
        known = deal.known.after_open_discard(seat, card)
        state = state._noting(
            CardDiscarded(seat, card, is_face_up=True), hidden=hidden, known=known
        )
    else:
        known = deal.known.after_hidden_discard(seat)
        state = state._noting(*CardDiscarded._told(seat, card), hidden=hidden, known=known)
    state = _parting_with(state, waiting, card)
    for drawer, face_up in () if state.waiting else waiting.draws:
        state = state.draw(drawer, face_up=face_up)
    return state


def after_pass(state: Bidding, waiting: Passing, card: Card) -> Bidding:
    """The seat to act chooses a card to pass. After the last, all the cards change hands."""
    seat, deal = state.turn, state.deal
    passed = replacing(deal.passed, seat, in_order((*deal.passed[seat], card)))
    known = deal.known.after_pass(seat)
    state = state._noting(*CardPassed._told(seat, card), hidden={"passed": passed}, known=known)
    state = _parting_with(state, waiting, card)
    for receiver, hand in () if state.waiting else enumerate(state.hands):
        if cards := passed[receiver - deal.pass_offset]:
            state = state._holding(receiver, hand + cards)._noting(CardsReceived(receiver, cards))
    return state


def _parting_with(state: Bidding, waiting: LayingDown, card: Card) -> Bidding:
    seat, *owing = waiting.owing
    hands = replacing(state.hands, seat, without(state.hands[seat], card))
    still = attrs.evolve(waiting, owing=tuple(owing)) if owing else None
    return attrs.evolve(state, hands=hands, waiting=still)


def after_seal(state: Bidding, waiting: Sealing, call: Call) -> Bidding:
    """The seat to act makes its call in secret."""
    seat, *owing = waiting.owing
    sealed = (*state.deal.secrets.sealed, Called(seat, call))
    state = state._noting(CallSealed(seat, call), CallSealed(seat, None), hidden={"sealed": sealed})
    still = Sealing(tuple(owing), (*waiting.sealed_by, seat)) if owing else None
    return attrs.evolve(state, waiting=still)
