"""The course of a match: deal, auction, play, score, and the next deal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import add
from typing import TYPE_CHECKING, Any, TypeVar

from trickrules._checks import one_a_seat
from trickrules._masks import mask_of
from trickrules._quick import builder, changed, changer
from trickrules._text import quote
from trickrules.actions import Action
from trickrules.cards import Card
from trickrules.errors import SetupError
from trickrules.shuffle import Decks
from trickrules.tricks.calls import Called, Contract, Discard, PassCard, ThrownIn
from trickrules.tricks.card_play import CardPlay, _resume
from trickrules.tricks.deal import Deal, DeclaredDeal, fresh_deal
from trickrules.tricks.dealing import deal_hands
from trickrules.tricks.events import CardsShown
from trickrules.tricks.moves import forgetting
from trickrules.tricks.results import DealResult, Score
from trickrules.tricks.rule_book import RuleBook
from trickrules.tricks.states import Bidding, Finished, Playing, _new_bidding, _new_playing
from trickrules.tricks.terms import PLAIN, Terms
from trickrules.tricks.trick import Play

if TYPE_CHECKING:
    from typing import TypeAlias

    from trickrules.tricks.states import State

    Book: TypeAlias = RuleBook[Any, Any, Any]

T = TypeVar("T")

_new_called, _new_result = builder(Called), builder(DealResult)
_other_deal: Callable[..., DeclaredDeal[Any]] = changer(DeclaredDeal)


def new_deal(
    rules: Book,
    decks: Decks,
    number: int,
    dealer: int,
    scores: tuple[int, ...],
    last: DealResult[Any] | None,
    carried: tuple[int, ...] = (),
) -> State[Any]:
    """Deal deck `number`, and go on until somebody is to act."""
    size = rules.cards_dealt(number)
    hands, stock = deal_hands(decks[number], players=len(scores), size=size, dealer=dealer)
    deal = fresh_deal(number, dealer, stock, scores, last)
    state = _new_bidding(changed(deal, carried=carried) if carried else deal, (), hands, None, None)
    return go_on_bidding(rules, _given(rules.after_deal(state), Bidding, "after_deal"), decks)


def after_call(rules: Book, state: Bidding, action: Any) -> Bidding:
    """The auction, one action on."""
    if state._owed:
        return state._laying_down(action.card)
    auction = state.auction + (_new_called(state.turn, action),)
    after = rules.after_call(_new_bidding(state.deal, auction, state.hands, None, None), action)
    return after if type(after) is Bidding else _given(after, Bidding, "after_call")


def calls_of(rules: Book, state: Bidding) -> Sequence[Action]:
    """What may be done before the play."""
    if not state._owed:
        return rules.legal_calls(state)
    kind = PassCard if state._owed.is_passing else Discard
    return [kind(card) for card in dict.fromkeys(state.hand(state.turn))]


def go_on_bidding(rules: Book, state: Bidding, decks: Decks) -> State[Any]:
    """The same state while there is a call to make. Then the play begins, or a new deal."""
    if state._owed:
        kind = PassCard if state._owed.is_passing else Discard
        if not any(isinstance(call, kind) for call in rules.all_calls):
            raise SetupError(
                f"all_calls must list a {kind.__name__} of each card, or no record loads."
            )
        return state
    if tuple(rules.legal_calls(state)):
        return state
    this, contract = state.deal, rules.contract_of(state)
    if isinstance(contract, ThrownIn):
        dealer = this.dealer if contract.same_dealer else _next_dealer(rules, this)
        return new_deal(
            rules, decks, this.number + 1, dealer, this.scores, this.last_result, this._carried
        )
    deal = this.declared(state.auction, contract)
    leader = rules.first_leader(deal)
    if isinstance(leader, Card):
        leader = _holder(leader, state)
    leader, terms = _given(leader, int, "first_leader"), _terms(rules, deal)
    play = _resume(tuple(map(mask_of, state.hands)), leader, (), (), terms, source=deal)
    playing = _new_playing(deal, _even(play))
    return go_on_playing(rules, playing, rules.ends_early(playing), decks)


def _holder(card: Card, state: Bidding) -> int:
    for seat, hand in enumerate(state.hands):
        if card in hand:
            return seat
    raise SetupError(f"The holder of {card} is to lead, but nobody holds it.")


def play_of(rules: Book, state: State[Any]) -> CardPlay:
    """The hands and tricks of any state, on the terms of its deal as that now stands."""
    if isinstance(state, Bidding):
        return _resume(tuple(map(mask_of, state.hands)), state.turn, (), (), PLAIN)
    deal, play = state.deal, state.play
    return play if play._setting.source is deal else play._on_terms(_terms(rules, deal), deal)


def after_action(rules: Book, state: Playing[Any], action: Any) -> tuple[Playing[Any], bool]:
    """The play, one card or declaration on, and whether the deal ends early there."""
    deal, play = state.deal, play_of(rules, state)
    if not isinstance(action, Play):
        deal = deal.declared((*deal.auction, Called(play.player, action)), deal.contract)
        after = rules.after_declaration(_new_playing(deal, play), action)
        state = _fitted(rules, _given(after, Playing, "after_declaration"))
        return state, rules.ends_early(state)
    state = _new_playing(deal, play.after(action.card))
    if deal._seen and (seen := forgetting(deal._seen, play.turn, action.card)) is not deal._seen:
        state = _fitted(rules, _new_playing(changed(deal, seen=seen), state.play))
    return (state, False) if state.play._trick else after_trick(rules, state)


def after_trick(rules: Book, state: Playing[Any]) -> tuple[Playing[Any], bool]:
    """The play once a trick is gathered, and whether the deal ends early there."""
    if rules.ends_early(state):
        return state, True
    if (after := rules.after_trick(state)) is state:
        return state, False
    after = _fitted(rules, _given(after, Playing, "after_trick"))
    return after, rules.ends_early(after)


def _fitted(rules: Book, state: Playing[Any]) -> Playing[Any]:
    """A state on the terms that its deal now has, which may lay a new dummy face up."""
    play = _even(play_of(rules, state))
    if (dummy := play._open_hand) is not None and dummy != state.play._open_hand:
        state = state._noting(CardsShown(dummy, play.hand(dummy)))
    fitted: Playing[Any] = _new_playing(state.deal, play)
    return fitted


def _even(play: CardPlay) -> CardPlay:
    """A deal ends when the seat to play has no card, so a short hand would end it in mid-trick."""
    hands, in_play = play._hands, play._setting.rounds[0]
    for seat in () if play._trick else in_play:
        if hands[seat].bit_count() != hands[play._turn].bit_count():
            sizes = [hands[each].bit_count() for each in in_play]
            raise SetupError(f"The seats in play must hold equally many cards, not {sizes}.")
    return play


def go_on_playing(rules: Book, state: Playing[Any], ends_early: bool, decks: Decks) -> State[Any]:
    """The same state while there is a card to play. Then the score, and the end or a new deal."""
    if not (ends_early or state.play.is_over):
        return state
    deal = _scored(rules, state.deal, state.play)
    if rules.is_won(deal):
        return Finished(deal, state.play, deal.leaders, earlier_trick=state.deal._last_trick)
    dealer = _next_dealer(rules, deal)
    return new_deal(rules, decks, deal.number + 1, dealer, deal.scores, deal.last_result)


def _scored(rules: Book, deal: DeclaredDeal[Any], play: CardPlay) -> DeclaredDeal[Any]:
    """The deal with its result and the new totals."""
    scores, contract, won = tuple(rules.score_play(deal, play)), deal.contract, play.tricks_won
    if len(scores) != len(won):
        one_a_seat(scores, "score_play", len(won))
    points = [_given(score, Score, "score_play").points for score in scores]
    declarers = rules.side(contract.declarer) if isinstance(contract, Contract) else ()
    last_trick = play._finished[-1] if play._finished else None
    result = _new_result(
        contract, sum([won[seat] for seat in declarers]), won, scores, (), last_trick
    )
    totals = tuple(map(add, deal.scores, points))
    deal = _other_deal(deal, scores=totals, last_result=result, carried=())
    if tie_break := tuple(rules.break_tie(deal, play)):
        return changed(deal, last_result=changed(result, tie_break=tie_break))
    return deal


def _next_dealer(rules: Book, deal: Deal) -> int:
    return _given(rules.next_dealer(deal), int, "next_dealer") % len(deal.scores)


def _terms(rules: Book, deal: DeclaredDeal[Any]) -> Terms:
    return _given(rules.terms_of(deal), Terms, "terms_of")


def _given(value: T, kind: type, member: str) -> T:
    """What a member of the rule book gave, so that a slip is named where it was made."""
    if isinstance(value, kind):
        return value
    raise TypeError(f"{member} gave {quote(value)} in place of the type {kind.__name__}.")
