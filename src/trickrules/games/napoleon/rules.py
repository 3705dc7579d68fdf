"""Napoleon's rule book."""

from collections.abc import Sequence
from typing import TypeAlias

from trickrules import Refusal, options, rule_module
from trickrules.games.napoleon import auction
from trickrules.games.napoleon.auction import AnyCall, CallCard, Contract
from trickrules.games.napoleon.play import PACK, PICTURES, terms
from trickrules.tricks import (
    Bidding,
    CardPlay,
    DeclaredDeal,
    Discard,
    Pass,
    Score,
    Terms,
    ThrownIn,
    TrickGame,
)

Deal: TypeAlias = DeclaredDeal[Contract]


@rule_module
class Napoleon(TrickGame[AnyCall, Contract]):
    """The rules of Napoleon. The widow is the `stock`, and a picture card is one of `points`."""

    players, pack = 5, PACK
    deals: int = options.number(5, "how many deals are scored", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")
    yoromeki: bool = options.flag(False, "the queen of hearts beats the ace of spades")

    extra_counts = ()
    shown_when_scored = ("discard",)
    all_calls = (Pass(), *auction.BIDS, *auction.CALLS_OF_A_CARD, *map(Discard, PACK))

    def legal_calls(self, state: Bidding) -> Sequence[AnyCall]:
        return auction.legal_calls(state.auction)

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        return auction.explain_call(state.auction, call)

    def after_call(self, state: Bidding, call: AnyCall) -> Bidding:
        if not isinstance(call, CallCard):
            return state
        napoleon = state.auction[-1].seat
        return state.draw(napoleon, 3).discard(napoleon, 3, face_up=PICTURES)

    def contract_of(self, state: Bidding) -> Contract | ThrownIn:
        last, bid = state.auction[-1], auction.standing_bid(state.auction)
        if not (bid and isinstance(last.call, CallCard)):
            return ThrownIn()
        return Contract(
            declarer=last.seat, trump=bid.trump, partners=[last.call.card], pictures=bid.pictures
        )

    def first_leader(self, deal: Deal) -> int:
        return deal.contract.declarer

    def terms_of(self, deal: Deal) -> Terms:
        return terms(deal.contract.trump, self.yoromeki)

    def score_play(self, deal: Deal, play: CardPlay) -> Sequence[Score]:
        contract, army = deal.contract, deal.contract.side(play)
        # The discarded picture cards go to the allies, so only those in tricks count.
        taken = sum([play.points[seat] for seat in army])
        sign = 1 if taken >= contract.pictures else -1
        points = [1 if seat in army else -1 for seat in range(5)]
        points[contract.declarer] = 2 if len(army) == 2 else 4
        return [Score(sign * each).because("pictures", taken=taken) for each in points]

    def is_won(self, deal: Deal) -> bool:
        return deal.deals_scored >= self.deals
