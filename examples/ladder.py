"""Ladder, a small invented game in a file of its own. Try: trickrules play examples/ladder.py"""

import trickrules as tr
from trickrules import options
from trickrules.tricks import (
    Bid,
    Bidding,
    CardPlay,
    Contract,
    DeclaredDeal,
    Pass,
    Score,
    ThrownIn,
    TrickGame,
)


@tr.rule_module
class Ladder(TrickGame):
    """Three players get five cards each. Each bids once, and the highest bidder leads."""

    players = 3
    pack = tuple(card for card in tr.PACK_52 if (card.rank or 0) >= 10)
    all_calls = (Pass(), *(Bid(n, None) for n in range(1, 6)))

    lowest_bid: int = options.number(1, "The fewest tricks that may be bid.", low=1, high=5)

    def cards_dealt(self, number: int) -> int:
        return 5

    def legal_calls(self, state: Bidding) -> list[Pass | Bid]:
        if len(state.auction) == self.players:
            return []
        bids = [each.call.tricks for each in state.auction if isinstance(each.call, Bid)]
        lowest = bids[-1] + 1 if bids else self.lowest_bid
        return [Pass(), *(Bid(tricks, None) for tricks in range(lowest, 6))]

    def contract_of(self, state: Bidding) -> Contract | ThrownIn:
        for each in reversed(state.auction):
            if isinstance(each.call, Bid):
                return Contract(each.seat, each.call.tricks, None)
        return ThrownIn()

    def first_leader(self, deal: DeclaredDeal) -> int:
        return deal.contract.declarer

    def score_play(self, deal: DeclaredDeal, play: CardPlay) -> list[Score]:
        declarer, bid = deal.contract.declarer, deal.contract.tricks
        points = bid if play.tricks_won[declarer] >= bid else -bid
        return [Score(points if seat == declarer else 0) for seat in range(self.players)]

    def is_won(self, deal: DeclaredDeal) -> bool:
        return deal.deals_scored == 6
