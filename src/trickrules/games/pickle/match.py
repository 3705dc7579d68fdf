"""The course of a match: deal, auction, play, score, and the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from trickrules import Decks
from trickrules.games.pickle.auction import TRICKS, Call, Called, standing_bid
from trickrules.games.pickle.scoring import DealResult, best
from trickrules.games.pickle.state import Bidding, Deal, DeclaredDeal, Finished, Playing, State
from trickrules.tricks import CardPlay, deal_hands

if TYPE_CHECKING:
    from trickrules.games.pickle.rules import Pickle


def deal(
    decks: Decks, number: int, dealer: int, scores: tuple[int, ...], last: DealResult | None
) -> Bidding:
    """Ten cards each from deck `number`. The rest stay out of play."""
    hands, stock = deal_hands(decks[number], players=len(scores), size=TRICKS, dealer=dealer)
    return Bidding(Deal(number, dealer, stock, scores, last), (), hands)


def after_call(state: Bidding, call: Call, decks: Decks) -> State:
    """Each seat speaks once. Then the declarer leads or, if all passed, the cards are redealt."""
    this, auction = state.deal, (*state.auction, Called(state.turn, call))
    if len(auction) < len(state.hands):
        return Bidding(this, auction, state.hands)
    contract = standing_bid(auction)
    if contract is None:
        # Ruling: the same dealer deals again.
        return deal(decks, this.number + 1, this.dealer, this.scores, this.last_result)
    return Playing(this.declared(auction, contract), CardPlay.start(state.hands, contract.declarer))


def after_last_trick(rules: Pickle, this: DeclaredDeal, play: CardPlay, decks: Decks) -> State:
    """Score the deal. A side that is ahead at the target wins; otherwise the deal moves left."""
    contract, won, seats = this.contract, play.tricks_won, range(rules.players)
    scored = rules.score_deal(declarer=contract.declarer, bid=contract.tricks, tricks_won=won)
    scores = tuple([this.scores[seat] + scored[seat].points for seat in seats])

    leaders = best(scores, among=seats) if max(scores) >= rules.target else ()
    tie_break: tuple[int, ...] = ()
    if leaders and not is_one_side(rules, leaders):
        tie_break = rules.tie_break([play.taken(seat) for seat in seats], trump=contract.trump)
        leaders = best(tie_break, among=leaders)

    taken = sum([won[seat] for seat in rules.side(contract.declarer)])
    result = DealResult(contract, taken, won, scored, tie_break, play.finished[-1])
    if leaders and is_one_side(rules, leaders):
        return Finished(attrs.evolve(this, scores=scores, last_result=result), play, leaders)
    # Ruling: everybody plays the extra deal after an unbroken tie, and anyone may still win.
    return deal(decks, this.number + 1, (this.dealer + 1) % rules.players, scores, result)


def is_one_side(rules: Pickle, seats: tuple[int, ...]) -> bool:
    """Whether these seats are one player, or partners."""
    return set(seats) <= set(rules.side(seats[0]))
