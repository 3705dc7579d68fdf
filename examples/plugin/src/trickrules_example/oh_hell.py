"""Oh Hell: say how many tricks you will take, and take exactly that many."""

from collections.abc import Sequence
from functools import cache

import attrs

import trickrules as tr
from trickrules import options, tricks
from trickrules.tricks import Bidding, CardPlay, DeclaredDeal, Ranking, Score, Terms, TrickGame

__all__ = ["Bid", "OhHell"]


@attrs.frozen
class Bid(tricks.Call):
    tricks: int

    def __str__(self) -> str:
        return f"bid {self.tricks}"


@tr.rule_module
class OhHell(TrickGame[Bid, None]):
    players: int = options.number(4, "3 to 7", low=3, high=7)
    first_dealer: int = options.seat(0, "the seat that deals first")
    hand_sizes: tuple[int, ...] = options.numbers(
        lambda rules: tuple(range(min(10, 51 // rules.players), 0, -1)),
        "one for each deal; by default from the largest, at most 10, down to 1",
        low=1,
        high=lambda rules: 51 // rules.players,  # One card must be left to turn up.
    )
    all_calls = tuple(map(Bid, range(18)))  # Three players can hold 17 cards each.

    def cards_dealt(self, number: int) -> int:
        return self.hand_sizes[number]

    def after_deal(self, state: Bidding) -> Bidding:
        return state.turn_up(for_trump=True)

    def legal_calls(self, state: Bidding) -> Sequence[Bid]:
        if len(state.auction) == self.players:
            return ()
        size = self.hand_sizes[state.deal.number]
        barred = size - sum(state.bids) if state.turn == state.deal.dealer else None
        return [bid for bid in self.all_calls[: size + 1] if bid.tricks != barred]

    def explain_call(self, state: Bidding, call: Bid) -> tr.Refusal:
        size = self.hand_sizes[state.deal.number]
        if call.tricks > size:
            return tr.Refusal("bid_too_high", f"You must bid {size} or less.", {"highest": size})
        message = f"You cannot bid {call.tricks}: the dealer may not make the bids total {size}."
        return tr.Refusal("bids_would_add_up", message, {"barred": call.tricks})

    def terms_of(self, deal: DeclaredDeal[None]) -> Terms:
        return terms(deal.turned_trump)

    def score_play(self, deal: DeclaredDeal[None], play: CardPlay) -> Sequence[Score]:
        pairs = zip(play.tricks_won, deal.bids, strict=True)
        return [Score.sum_of(won, 10 if won == bid else 0) for won, bid in pairs]

    def is_won(self, deal: DeclaredDeal[None]) -> bool:
        return deal.number + 1 == len(self.hand_sizes)


@cache  # Optional: bots ask for the terms of many deals, and this saves making them again.
def terms(trump: tr.Suit | None) -> Terms:
    return Terms(Ranking(trump))
