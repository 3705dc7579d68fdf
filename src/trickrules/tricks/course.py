"""The course of a match: deal, auction, play, score, and the next deal.

An action has two halves. The `act_` functions make it, and the `go_on_` functions then do all that
needs no choice, until a seat is to act again or the match is over.
"""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from trickrules._support.checks import one_a_seat
from trickrules._support.text import quote
from trickrules.cards import Card
from trickrules.errors import SetupError
from trickrules.shuffle import Decks
from trickrules.tricks.calls import Called, Contract, ThrownIn
from trickrules.tricks.card_play import CardPlay, any_play, seats_of_the_trick
from trickrules.tricks.deal import Deal, DeclaredDeal
from trickrules.tricks.dealing import deal_hands
from trickrules.tricks.events import CardsShown
from trickrules.tricks.knowledge import forgetting
from trickrules.tricks.results import DealResult, Score
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Finished, LayingDown, Playing, State
from trickrules.tricks.terms import PLAIN, Terms
from trickrules.tricks.trick import Play

T = TypeVar("T")

# The deal.


def deal_cards(rules: AnyRuleBook, deal: Deal, decks: Decks) -> State[Any]:
    """Deal the cards of a deal that has none yet, and go on until a seat is to act."""
    size, players = rules.cards_dealt(deal.number), len(deal.scores)
    hands, stock = deal_hands(decks[deal.number], players=players, size=size, dealer=deal.dealer)
    state = Bidding(attrs.evolve(deal, stock=stock), (), hands)
    return go_on_bidding(rules, _checked(rules.after_deal(state), Bidding, "after_deal"), decks)


def _deal_after(rules: AnyRuleBook, deal: Deal, *, same_dealer: bool = False) -> Deal:
    """The next deal, with no cards yet."""
    dealer = deal.dealer if same_dealer else _checked(rules.next_dealer(deal), int, "next_dealer")
    return Deal(
        number=deal.number + 1,
        dealer=dealer % len(deal.scores),
        stock=(),
        scores=deal.scores,
        last_result=deal.last_result,
        deals_scored=deal.deals_scored,
        carried=deal._carried,
    )


# The auction.


def act_before_the_play(rules: AnyRuleBook, state: Bidding, action: Any) -> Bidding:
    """The state once a card is laid down, or a call is made and has had its effect."""
    if isinstance(state, LayingDown):
        return state.lay_down(action.card)
    state = Bidding(state.deal, (*state.auction, Called(state.turn, action)), state.hands)
    return _checked(rules.after_call(state, action), Bidding, "after_call")


def go_on_bidding(rules: AnyRuleBook, state: Bidding, decks: Decks) -> State[Any]:
    """The same state while a seat has something to do. Then the play begins, or a new deal."""
    if isinstance(state, LayingDown):
        _require_listed(rules, state.action)
        return state
    if tuple(rules.legal_calls(state)):
        return state
    contract = rules.contract_of(state)
    if isinstance(contract, ThrownIn):
        deal = _deal_after(rules, state.deal, same_dealer=contract.same_dealer)
        return deal_cards(rules, deal, decks)
    deal = state.deal.declared(state.auction, contract)
    terms = _checked(rules.terms_of(deal), Terms, "terms_of")
    play = any_play(state.hands, _first_leader(rules, deal, state), terms)
    _require_even_hands(play)
    return go_on_playing(rules, Playing(deal, play), decks)


def _first_leader(rules: AnyRuleBook, deal: DeclaredDeal[Any], state: Bidding) -> int:
    leader = rules.first_leader(deal)
    if not isinstance(leader, Card):
        return _checked(leader, int, "first_leader")
    for seat, hand in enumerate(state.hands):
        if leader in hand:
            return seat
    raise SetupError(f"The holder of {leader} is to lead, but nobody holds it.")


# The play.


def play_of(rules: AnyRuleBook, state: State[Any]) -> CardPlay:
    """The hands and tricks of any state, on the terms that the rules give its deal.

    The rules are asked every time, since a house rule may have changed the deal or the play.
    """
    if isinstance(state, Bidding):
        return any_play(state.hands, state.turn, PLAIN)
    play, terms = state.play, rules.terms_of(state.deal)
    return play if terms is play.terms else play._on_terms(_checked(terms, Terms, "terms_of"))


def act_in_the_play(rules: AnyRuleBook, state: Playing[Any], action: Any) -> Playing[Any]:
    """The state once a card is played or a declaration is made, and it has had its effect."""
    deal, play = state.deal, play_of(rules, state)
    if not isinstance(action, Play):
        deal = deal.declared((*deal.auction, Called(play.player, action)), deal.contract)
        after = rules.after_declaration(Playing(deal, play), action)
        return _settled(rules, _checked(after, Playing, "after_declaration"))
    if deal._seen:
        deal = attrs.evolve(deal, seen=forgetting(deal._seen, play.turn, action.card))
    state = Playing(deal, play.after(action.card))
    if state.play.trick or rules.ends_early(state):
        return state
    after = _checked(rules.after_trick(state), Playing, "after_trick")
    return state if after is state else _settled(rules, after)


def _settled(rules: AnyRuleBook, state: Playing[Any]) -> Playing[Any]:
    """A state after the game's own moves. They may change the terms, and so show a new dummy."""
    play = play_of(rules, state)
    _require_even_hands(play)
    if (dummy := play._open_hand) not in (None, state.play._open_hand):
        assert dummy is not None
        state = state._noting(CardsShown(dummy, play.hand(dummy)))
    return Playing(state.deal, play)


def go_on_playing(rules: AnyRuleBook, state: Playing[Any], decks: Decks) -> State[Any]:
    """The same state while there is a card to play. Then the score, and the end or a new deal."""
    play = state.play
    if not (play.is_over or (not play.trick and rules.ends_early(state))):
        return state
    deal = score_deal(rules, state.deal, play)
    if rules.is_won(deal):
        return Finished(deal, play, deal.leaders, earlier_trick=state.deal._last_trick)
    return deal_cards(rules, _deal_after(rules, deal), decks)


# The score.


def score_deal(rules: AnyRuleBook, deal: DeclaredDeal[Any], play: CardPlay) -> DeclaredDeal[Any]:
    """The deal with its result and the new totals."""
    scores = tuple(_checked(score, Score, "score_play") for score in rules.score_play(deal, play))
    one_a_seat(scores, "score_play", len(deal.scores))
    contract, won = deal.contract, play.tricks_won
    declarers = rules.side(contract.declarer) if isinstance(contract, Contract) else ()
    result = DealResult(
        contract=contract,
        taken=sum([won[seat] for seat in declarers]),
        tricks_won=won,
        scores=scores,
        tie_break=(),
        last_trick=play._finished[-1] if play._finished else None,
    )
    scored = deal.scored(result)
    if tie_break := tuple(rules.break_tie(scored, play)):
        return deal.scored(attrs.evolve(result, tie_break=tie_break))
    return scored


# Slips in a rule book, each named where it was made.


def _checked(value: T, kind: type, member: str) -> T:
    if isinstance(value, kind):
        return value
    raise TypeError(f"{member} gave {quote(value)} in place of the type {kind.__name__}.")


def _require_listed(rules: AnyRuleBook, kind: type) -> None:
    if not any(isinstance(call, kind) for call in rules.all_calls):
        raise SetupError(f"all_calls must list a {kind.__name__} of each card, or no record loads.")


def _require_even_hands(play: CardPlay) -> None:
    """A deal ends when the seat to play has no card, so a short hand would end it in mid-trick."""
    sizes = [len(play.hands[seat]) for seat in sorted(seats_of_the_trick(play))]
    if min(sizes) != max(sizes):
        raise SetupError(f"The seats in play must hold equally many cards, not {sizes}.")
