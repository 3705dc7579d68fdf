"""The course of a match: deal, auction, play, score, and the next deal.

An action has two halves. The `act_` functions make it, and the `go_on_` functions then do all that
needs no choice, until a seat is to act again or the match is over.
"""

from typing import Any

import attrs

from trickrules import Card, Decks, SetupError
from trickrules._support.checks import checked, listed, one_a_seat
from trickrules.core.actions import listed_actions
from trickrules.tricks import choosing
from trickrules.tricks.calls import Called
from trickrules.tricks.card_play import CardPlay, between_tricks
from trickrules.tricks.contracts import ThrownIn, against_the_rest, declarer_of, makes_sides
from trickrules.tricks.deal import Deal, DeclaredDeal, Secrets, deal_hands
from trickrules.tricks.duties import ruled_out
from trickrules.tricks.results import DealResult, Score
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Finished, Playing, State, laying_down
from trickrules.tricks.tally import Tally
from trickrules.tricks.terms import PLAIN, Terms
from trickrules.tricks.trick import Play
from trickrules.tricks.waiting import Discarding, Passing, Sealing

# The deal.


def deal_cards(rules: AnyRuleBook, deal: Deal, decks: Decks, ending: Any = None) -> State[Any]:
    """Deal the cards of a deal that has none yet, and go on until a seat is to act."""
    size, players = rules.cards_dealt(deal.number), len(deal.scores)
    hands, stock = deal_hands(decks[deal.number], players=players, size=size, dealer=deal.dealer)
    secrets = Secrets(stock, deal.discards, deal.passed, ending=ending)
    state = Bidding(attrs.evolve(deal, secrets=secrets), (), hands)
    return go_on_bidding(rules, checked(rules.after_deal(state), Bidding, "after_deal"), decks)


def _deal_again(
    rules: AnyRuleBook, ended: State[Any], decks: Decks, *, same_dealer: bool = False
) -> State[Any]:
    """The start of the next deal, which keeps the end of this one and nothing further back."""
    deal = ended.deal
    dealer = deal.dealer if same_dealer else checked(rules.next_dealer(deal), int, "next_dealer")
    following = Deal(
        number=deal.number + 1,
        dealer=dealer % len(deal.scores),
        scores=deal.scores,
        last_result=deal.last_result,
        deals_scored=deal.deals_scored,
        carry=deal.carry,
    )
    ending = _with_ending(ended, None)
    state = deal_cards(rules, following, decks, ending)
    # A deal may be over before anyone has acted in it. Then the ending to tell is still this one.
    return state if state.deal.number == following.number else _with_ending(state, ending)


def _with_ending(state: State[Any], ending: State[Any] | None) -> State[Any]:
    deal: Any = attrs.evolve(state.deal, secrets=attrs.evolve(state.deal.secrets, ending=ending))
    return attrs.evolve(state, deal=deal)


def in_the_same_deal(before: State[Any], after: State[Any]) -> State[Any]:
    """The state that an action led to or, if it led to a new deal, the end of its own."""
    ending: State[Any] | None = after.deal.secrets.ending
    return ending if ending and ending.deal.number == before.deal.number else after


# The auction.


def act_before_the_play(rules: AnyRuleBook, state: Bidding, action: Any) -> Bidding:
    """The state once a card is laid down, or a call is made and has had its effect."""
    match state.waiting:
        case None:
            return _after_call(rules, state, Called(state.turn, action))
        case Discarding() as waiting:
            return choosing.after_discard(state, waiting, action.card)
        case Passing() as waiting:
            return choosing.after_pass(state, waiting, action.card)
        case Sealing() as waiting:
            state = choosing.after_seal(state, waiting, action)
            return state if state.waiting else _unsealed(rules, state)


def _unsealed(rules: AnyRuleBook, state: Bidding) -> Bidding:
    """Everyone is told all the sealed calls, and each has its effect in turn."""
    sealed = state.deal.secrets.sealed
    state = state._noting(*sealed, hidden={"sealed": ()})
    for called in sealed:
        state = _after_call(rules, state, called)
    return state


def _after_call(rules: AnyRuleBook, state: Bidding, called: Called) -> Bidding:
    state = Bidding(state.deal, (*state.auction, called), state.hands, waiting=state.waiting)
    return checked(rules.after_call(state, called.call), Bidding, "after_call")


def go_on_bidding(rules: AnyRuleBook, state: Bidding, decks: Decks) -> State[Any]:
    """The same state while a seat has something to do. Then the play begins, or a new deal."""
    if laying_down(state) or listed_actions(rules.legal_calls(state), "legal_calls"):
        return state
    if state.waiting:
        raise SetupError(f"Seat {state.turn} is to seal a call, but legal_calls gives none.")
    contract = rules.contract_of(state)
    if contract is ThrownIn:
        raise TypeError("contract_of gave the class ThrownIn in place of ThrownIn().")
    if isinstance(contract, ThrownIn):
        return _deal_again(rules, state, decks, same_dealer=contract.same_dealer)
    deal = state.deal.declared(state.auction, contract)
    terms, leader = terms_now(rules, deal), _first_leader(rules, deal, state)
    play = between_tricks(state.hands, leader, terms, lacking=_lacking_after_discards(state))
    _require_even_hands(play)
    return go_on_playing(rules, Playing(deal, play), decks)


def _lacking_after_discards(state: Bidding) -> tuple[frozenset[Card], ...]:
    """What each hand is known to lack, since a duty would have kept it from a face-up discard."""
    deal, lacking = state.deal, [frozenset[Card]()] * len(state.hands)
    for terms in deal.known.discard_terms:
        seat = terms.seat
        has_no_new_card = terms.held == len(state.hands[seat] + deal.discards[seat])
        if has_no_new_card and not deal.pass_offset:
            for card in terms.shown:
                lacking[seat] |= ruled_out(card, terms.duties, (), PLAIN.ranking)
    return tuple(lacking)


def _first_leader(rules: AnyRuleBook, deal: DeclaredDeal[Any], state: Bidding) -> int:
    leader = rules.first_leader(deal)
    if not isinstance(leader, Card):
        return checked(leader, int, "first_leader")
    for seat, hand in enumerate(state.hands):
        if leader in hand:
            return seat
    raise SetupError(f"The holder of {leader} is to lead, but nobody holds it.")


# The play.


def terms_now(rules: AnyRuleBook, deal: DeclaredDeal[Any], tally: Tally | None = None) -> Terms:
    """The terms of a deal's first trick or, with a tally, of the trick that follows those."""
    terms = checked(rules.terms_of(deal), Terms, "terms_of")
    for trick in tally.every_trick if tally and terms.then else ():
        terms = terms._after(trick)
    return terms


def may_declare(play: CardPlay) -> bool:
    """Whether the terms let the seat to play declare now."""
    when = play.terms.declarations
    return when == "any turn" or (when == "on lead" and not play.trick)


def act_in_the_play(rules: AnyRuleBook, state: Playing[Any], action: Any) -> Playing[Any]:
    """The state once a card is played or a declaration is made, and it has had its effect."""
    deal, play = state.deal, state.play
    if not isinstance(action, Play):
        state = state._noting(auction=(*deal.auction, Called(play.player, action)))
        after = rules.after_declaration(state, action)
        return on_new_terms(rules, checked(after, Playing, "after_declaration"))
    if deal.known.seen:
        deal = attrs.evolve(deal, known=deal.known.forgetting(play.turn, action.card))
    state = Playing(deal, play.after(action.card))
    is_mid_trick = bool(state.play.trick)
    if is_mid_trick or rules.ends_early(state):
        return state  # No `after_trick` is due. It is `go_on_playing` that ends a deal.
    after = checked(rules.after_trick(state), Playing, "after_trick")
    return state if after is state else on_new_terms(rules, after)


def on_new_terms(rules: AnyRuleBook, state: Playing[Any]) -> Playing[Any]:
    """A state after the game's own moves, which are all that can change what `terms_of` says."""
    play = state.play._on_terms(terms_now(rules, state.deal, state.play.tally))
    _require_even_hands(play)
    return Playing(state.deal, play)


def _require_even_hands(play: CardPlay) -> None:
    """A deal ends when the seat to play has no card, so a short hand would end it in mid-trick."""
    have_played = play.seats[: len(play.trick)]
    sizes = [len(play.hands[seat]) + (seat in have_played) for seat in sorted(play.seats)]
    if min(sizes) != max(sizes):
        raise SetupError(f"The seats in play must hold equally many cards, not {sizes}.")


def go_on_playing(rules: AnyRuleBook, state: Playing[Any], decks: Decks) -> State[Any]:
    """The same state while there is a card to play. Then the score, and the end or a new deal."""
    play = state.play
    is_mid_trick = bool(play.trick)
    # `ends_early` is asked again, since `after_trick` may have changed its answer.
    is_deal_over = not is_mid_trick and (play.is_over or rules.ends_early(state))
    if not is_deal_over:
        return state
    deal = score_deal(rules, state.deal, play)
    if not rules.is_won(deal):
        return _deal_again(rules, Finished(deal, play, winners=()), decks)
    return Finished(deal, play, deal.leaders)


# The score.


def score_deal(rules: AnyRuleBook, deal: DeclaredDeal[Any], play: CardPlay) -> DeclaredDeal[Any]:
    """The deal with its result and the new totals."""
    given = listed(rules.score_play(deal, play), "score_play")
    scores = tuple(checked(score, Score, "score_play") for score in given)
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
        last_trick=play.tally.tricks[-1] if play.tally.tricks else None,
        sides=against_the_rest(declarers, len(scores)) if makes_sides(contract) else (),
    )
    scored = deal.scored(result)
    if tie_break := listed(rules.break_tie(scored, play), "break_tie"):
        return deal.scored(attrs.evolve(result, tie_break=tie_break))
    return scored
