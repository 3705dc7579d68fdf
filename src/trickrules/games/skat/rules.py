"""Skat's rule book."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from trickrules import PACK_52, Rank, Refusal, Suit, options, rule_module
from trickrules.games.skat import auction, scoring
from trickrules.games.skat.auction import AnyCall, NameGame, PlayHand, Take, Yes
from trickrules.games.skat.scoring import JACKS, POINTS, Contract
from trickrules.tricks import (
    Bidding,
    CardPlay,
    DeclaredDeal,
    Discard,
    Pass,
    Playing,
    Ranking,
    Score,
    Terms,
    ThrownIn,
    TrickGame,
)

Deal: TypeAlias = DeclaredDeal[Contract]

PACK = tuple(card for card in PACK_52 if card.rank >= Rank.SEVEN)
NULL = Terms()


@cache
def terms(trump: Suit | None) -> Terms:
    """The jacks are the highest trumps and, in a grand, the only ones."""
    return Terms(Ranking(trump, order="A 10 K Q 9 8 7", top_trumps=JACKS, points=POINTS))


@rule_module
class Skat(TrickGame[AnyCall, Contract]):
    """The rules of Skat. The skat is the `stock`, until it is taken."""

    players, pack = 3, PACK
    deals: int = options.number(12, "how many deals are scored", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")

    extra_counts = ()
    shown_when_scored = ("stock", "discard")
    all_calls = (
        Pass(),
        *auction.BIDS,
        Yes(),
        Take(),
        PlayHand(),
        *auction.GAMES,
        *map(Discard, PACK),
    )
    ranking_before_play = terms(None).ranking

    def after_deal(self, state: Bidding) -> Bidding:
        return state.give_turn(state.deal.dealer + 2)  # Middlehand speaks first.

    def legal_calls(self, state: Bidding) -> Sequence[AnyCall]:
        return auction.legal_calls(state.auction, state.deal.dealer)

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        return auction.explain_call(state.auction, state.deal.dealer, call)

    def after_call(self, state: Bidding, call: AnyCall) -> Bidding:
        seat = auction.standing(state.auction, state.deal.dealer).speaker
        if seat is None:
            return state
        state = state.give_turn(seat)
        if isinstance(call, Take):
            return state.draw(seat, 2).discard(seat, 2)
        if isinstance(call, NameGame) and call.announced == "ouvert":
            return state.show(seat, state.hand(seat))
        return state

    def contract_of(self, state: Bidding) -> Contract | ThrownIn:
        declarer, game = state.auction[-1].seat, state.auction[-1].call
        if not isinstance(game, NameGame):
            return ThrownIn()
        return Contract(
            declarer=declarer,
            trump=None if game.kind in ("grand", "null") else Suit(game.kind),
            partners=[],
            kind=game.kind,
            announced=game.announced,
            is_hand=state.auction[-2].call == PlayHand(),
            bid=auction.standing(state.auction, state.deal.dealer).bid,
        )

    def terms_of(self, deal: Deal) -> Terms:
        return NULL if deal.contract.kind == "null" else terms(deal.contract.trump)

    def ends_early(self, state: Playing[Contract]) -> bool:
        contract = state.deal.contract
        return contract.kind == "null" and state.play.tricks_won[contract.declarer] > 0

    def score_play(self, deal: Deal, play: CardPlay) -> Sequence[Score]:
        score = declarers_score(deal, play)
        return [score if seat == deal.contract.declarer else Score(0) for seat in range(3)]

    def is_won(self, deal: Deal) -> bool:
        return deal.deals_scored >= self.deals


def declarers_score(deal: Deal, play: CardPlay) -> Score:
    """The skat counts for the declarer, for card points and for matadors."""
    contract, declarer = deal.contract, deal.contract.declarer
    tricks = play.tricks_won[declarer]
    if contract.kind == "null":
        return scoring.score_null(contract, tricks)
    skat = deal.stock if contract.is_hand else deal.discards[declarer]
    points = play.points[declarer] + sum([POINTS.get(card.rank, 0) for card in skat])
    trumps = scoring.trumps_of(contract)
    matadors = scoring.matadors(card in skat or declarer in play.holders(card) for card in trumps)
    return scoring.score_game(contract, matadors, points, tricks)
