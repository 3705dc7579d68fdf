"""Euchre: one side names the trump and must take three tricks of five."""

from collections.abc import Sequence
from functools import cache
from itertools import product, starmap

import attrs

from trickrules import PACK_52, Card, Rank, Refusal, Suit, options, rule_module
from trickrules.tricks import (
    Bidding,
    Call,
    CardPlay,
    Contract,
    DeclaredDeal,
    Discard,
    Pass,
    Ranking,
    Score,
    Terms,
    ThrownIn,
    TrickGame,
)

__all__ = ["Euchre", "Making", "NameTrump"]

PACK = tuple(card for card in PACK_52 if card.rank >= Rank.NINE)
SAME_COLOUR = dict(zip(Suit, reversed(Suit), strict=True))


@attrs.frozen
class NameTrump(Call):
    """Make a suit trump, with your partner or without: `trump H`, `trump H alone`."""

    trump: Suit
    alone: bool = False

    def __str__(self) -> str:
        return f"trump {self.trump}{' alone' * self.alone}"

    def deed(self) -> str:
        return f"makes {self.trump.name.lower()} trump{' and goes alone' * self.alone}"


@attrs.frozen
class Making(Contract):
    """Three tricks with the trump that the declarer named, and whether it plays `alone`."""

    trump: Suit
    alone: bool

    def __str__(self) -> str:
        return f"{self.trump.name.capitalize()} by seat {self.declarer}{' alone' * self.alone}"


CALLS: tuple[Pass | NameTrump, ...] = (Pass(), *starmap(NameTrump, product(Suit, (False, True))))


@rule_module
class Euchre(TrickGame[Pass | NameTrump | Discard, Making]):
    """The rules of Euchre."""

    players, partners, pack = 4, True, PACK
    target: int = options.number(10, "the score that wins", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")
    stick_the_dealer: bool = options.flag(True, "the dealer may not pass in the second round")

    extra_counts = ()
    all_calls = (*CALLS, *map(Discard, PACK))

    def cards_dealt(self, number: int) -> int:
        return 5

    def after_deal(self, state: Bidding) -> Bidding:
        return state.turn_up()

    def legal_calls(self, state: Bidding) -> Sequence[Pass | NameTrump]:
        if len(state.auction) == 8 or making(state):
            return ()
        return [call for call in CALLS if not self.explain_call(state, call)]

    def explain_call(self, state: Bidding, call: Pass | NameTrump | Discard) -> Refusal | None:
        turned, is_first_round = state.deal.turned_up[0].suit, len(state.auction) < 4
        name = turned and turned.name.lower()
        if isinstance(call, Pass) and self.stick_the_dealer and len(state.auction) == 7:
            return Refusal(
                "dealer_must_bid", "You must name a trump, since all others passed twice."
            )
        if isinstance(call, NameTrump) and is_first_round and call.trump is not turned:
            message = f"You must name {name}, the suit turned up, or pass."
            return Refusal("must_name_turned_suit", message, {"suit": turned})
        if isinstance(call, NameTrump) and not is_first_round and call.trump is turned:
            message = f"You cannot name {name}, since it was turned down."
            return Refusal("suit_turned_down", message, {"suit": turned})
        return None

    def after_call(self, state: Bidding, call: Pass | NameTrump | Discard) -> Bidding:
        if isinstance(call, NameTrump) and len(state.auction) <= 4:
            # Ruling: the dealer does this even if sitting out, and may discard the same card.
            return state.pick_up(state.deal.dealer).discard(state.deal.dealer)
        return state

    def contract_of(self, state: Bidding) -> Making | ThrownIn:
        return making(state) or ThrownIn()

    def terms_of(self, deal: DeclaredDeal[Making]) -> Terms:
        return terms(deal.contract)

    def score_play(self, deal: DeclaredDeal[Making], play: CardPlay) -> Sequence[Score]:
        makers = self.side(deal.contract.declarer)
        taken = self.by_side(play.tricks_won)[deal.contract.declarer]
        if taken < 3:
            return [Score(0 if seat in makers else 2).because("euchred") for seat in range(4)]
        made = Score(1) if taken < 5 else Score(4 if deal.contract.alone else 2).because("march")
        return [made if seat in makers else Score(0) for seat in range(4)]

    def is_won(self, deal: DeclaredDeal[Making]) -> bool:
        return max(deal.scores) >= self.target


@cache
def terms(contract: Making) -> Terms:
    """Two jacks, the bowers, are the highest trumps. A lone maker's partner sits out."""
    trump, partner = contract.trump, (contract.declarer + 2) % 4
    right, left = Card(Rank.JACK, trump), Card(Rank.JACK, SAME_COLOUR[trump])
    ranking = Ranking(trump, top_trumps=[right, left], names={left: "the left bower"})
    return Terms(ranking, sitting_out=[partner] if contract.alone else [])


def making(state: Bidding) -> Making | None:
    """The first seat to name a trump ends the auction."""
    for called in state.auction:
        if isinstance(called.call, NameTrump):
            return Making(called.seat, 3, called.call.trump, called.call.alone)
    return None
