"""The course of a match: deal, auction, play, score, and the next deal.

An action has two halves. The `act_` functions make it, and the `go_on_` functions then do all that
needs no choice, until a seat is to act again or the match is over.
"""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from trickrules._support.checks import listed, one_a_seat
from trickrules._support.text import quote
from trickrules.core.actions import listed_actions
from trickrules.core.cards import Card, in_order
from trickrules.core.shuffle import Decks
from trickrules.errors import SetupError
from trickrules.tricks.calls import Called
from trickrules.tricks.card_play import CardPlay, any_play, seats_of_the_trick, terms_now
from trickrules.tricks.contracts import ThrownIn, against_the_rest, declarer_of, makes_sides
from trickrules.tricks.deal import Deal, DeclaredDeal
from trickrules.tricks.dealing import deal_hands
from trickrules.tricks.duties import ruled_out
from trickrules.tricks.events import CardsShown
from trickrules.tricks.knowledge import Voids, forgetting
from trickrules.tricks.results import DealResult, Score
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Finished, LayingDown, Playing, Sealing, State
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
    if isinstance(state, Sealing):
        state = state.seal(action)
        return state if state.owing else _unsealed(rules, state)
    return _after_call(rules, state, Called(state.turn, action))


def _unsealed(rules: AnyRuleBook, sealing: Sealing) -> Bidding:
    """Everyone is told all the sealed calls, and each has its effect in turn."""
    state = sealing._back_to_the_auction()._noting(*sealing._sealed)
    for called in sealing._sealed:
        state = _after_call(rules, state, called)
    return state


def _after_call(rules: AnyRuleBook, state: Bidding, called: Called) -> Bidding:
    state = attrs.evolve(state, auction=(*state.auction, called), speaker=None)
    return _checked(rules.after_call(state, called.call), Bidding, "after_call")


def go_on_bidding(rules: AnyRuleBook, state: Bidding, decks: Decks) -> State[Any]:
    """The same state while a seat has something to do. Then the play begins, or a new deal."""
    if isinstance(state, LayingDown):
        _require_listed(rules, state.action)
        return state
    if listed_actions(rules.legal_calls(state), "legal_calls"):
        return state
    if isinstance(state, Sealing):
        raise SetupError(f"Seat {state.turn} is to seal a call, but legal_calls gives none.")
    contract = rules.contract_of(state)
    if contract is ThrownIn:
        raise TypeError("contract_of gave the class ThrownIn in place of ThrownIn().")
    if isinstance(contract, ThrownIn):
        deal = _deal_after(rules, state.deal, same_dealer=contract.same_dealer)
        return deal_cards(rules, deal, decks)
    deal = state.deal.declared(state.auction, contract)
    terms = _checked(rules.terms_of(deal), Terms, "terms_of")
    leader, voids = _first_leader(rules, deal, state), _voids_from_discards(state)
    play = any_play(state.hands, leader, terms, voids=voids)
    _require_even_hands(play)
    return go_on_playing(rules, Playing(deal, play), decks)


def _voids_from_discards(state: Bidding) -> Voids:
    """What each hand is known to lack, since a duty would have kept it from a face-up discard."""
    deal, lacking = state.deal, [frozenset[Card]()] * len(state.hands)
    for terms in deal._discard_terms:
        seat = terms.seat
        has_no_new_card = terms.held == len(state.hands[seat] + deal.discards[seat])
        for card in terms.shown if has_no_new_card and not deal.pass_offset else ():
            lacking[seat] |= ruled_out(card, terms.duties, (), PLAIN.ranking)
    return Voids(0, tuple(lacking)) if any(lacking) else Voids()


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
        return CardPlay(tuple(map(in_order, state.hands)), state.turn, (), (), PLAIN)
    play, terms = state.play, _checked(rules.terms_of(state.deal), Terms, "terms_of")
    if terms.then:  # They change from trick to trick.
        terms = terms_now(terms, play._finished, play._earlier)
    return play if terms is play.terms else play._on_terms(terms)


def may_declare(play: CardPlay) -> bool:
    """Whether the terms let the seat to play declare now."""
    when = play.terms.declarations
    return when == "any turn" or (when == "on lead" and not play.trick)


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
    is_mid_trick = bool(state.play.trick)
    if is_mid_trick or rules.ends_early(state):
        return state  # No `after_trick` is due. It is `go_on_playing` that ends a deal.
    after = _checked(rules.after_trick(state), Playing, "after_trick")
    return state if after is state else _settled(rules, after)


def _settled(rules: AnyRuleBook, state: Playing[Any]) -> Playing[Any]:
    """A state after the game's own moves. They may change the terms, and so show a new dummy."""
    play = play_of(rules, state)
    _require_even_hands(play)
    if (dummy := play._exposed_dummy) not in (None, state.play._exposed_dummy):
        assert dummy is not None
        state = state._noting(CardsShown(dummy, play.hand(dummy)))
    return Playing(state.deal, play)


def go_on_playing(rules: AnyRuleBook, state: Playing[Any], decks: Decks) -> State[Any]:
    """The same state while there is a card to play. Then the score, and the end or a new deal."""
    play = state.play
    is_mid_trick = bool(play.trick)
    is_deal_over = not is_mid_trick and (play.is_over or rules.ends_early(state))
    if not is_deal_over:
        return state
    deal = score_deal(rules, state.deal, play)
    if rules.is_won(deal):
        return Finished(deal, play, deal.leaders, trick_of_the_deal_before=state.deal._last_trick)
    return deal_cards(rules, _deal_after(rules, deal), decks)


# The score.


def score_deal(rules: AnyRuleBook, deal: DeclaredDeal[Any], play: CardPlay) -> DeclaredDeal[Any]:
    """The deal with its result and the new totals."""
    given = listed(rules.score_play(deal, play), "score_play")
    scores = tuple(_checked(score, Score, "score_play") for score in given)
    one_a_seat(scores, "score_play", len(deal.scores))
    contract, won = deal.contract, play.tricks_won
    declarers: tuple[int, ...] = ()
    if makes_sides(contract):
        declarers = contract.side(play)
    elif (declarer := declarer_of(contract)) is not None:
        declarers = rules.side(declarer)
    result = DealResult(
        contract=contract,
        taken=sum([won[seat] for seat in declarers]),
        tricks_won=won,
        scores=scores,
        tie_break=(),
        last_trick=play._finished[-1] if play._finished else None,
        sides=against_the_rest(declarers, len(scores)) if makes_sides(contract) else (),
    )
    scored = deal.scored(result)
    if tie_break := listed(rules.break_tie(scored, play), "break_tie"):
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
    seats = seats_of_the_trick(play)
    have_played = seats[: len(play.trick)]
    sizes = [len(play.hands[seat]) + (seat in have_played) for seat in sorted(seats)]
    if min(sizes) != max(sizes):
        raise SetupError(f"The seats in play must hold equally many cards, not {sizes}.")
