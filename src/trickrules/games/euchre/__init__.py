"""Euchre: one side names the trump and must take three tricks of five."""

from collections.abc import Sequence
from functools import cache
from itertools import product, starmap

import attrs

from trickrules import PACK_52, Card, Rank, Refusal, Suit, options, rule_module, tricks
from trickrules.tricks import Bidding, CardPlay, DeclaredDeal, Discard, Pass, Score, Terms, ThrownIn

__all__ = ["Euchre", "Making", "NameTrump"]

PACK = tuple(card for card in PACK_52 if card.rank >= Rank.NINE)
SAME_COLOUR = dict(zip(Suit, reversed(Suit), strict=True))


@attrs.frozen
class NameTrump(tricks.Call):
    """Make a suit trump, with your partner or without: `trump H`, `trump H alone`."""

    trump: Suit
    alone: bool = False

    def __str__(self) -> str:
        return f"trump {self.trump}{' alone' * self.alone}"


@attrs.frozen
class Making(tricks.Contract):
    """Three tricks with the trump that the declarer named, and whether it plays `alone`."""

    trump: Suit
    alone: bool


CALLS: tuple[Pass | NameTrump, ...] = (Pass(), *starmap(NameTrump, product(Suit, (False, True))))


@rule_module
class Euchre(tricks.TrickGame[Pass | NameTrump | Discard, Making]):
    """The rules of Euchre."""

    players, partners, pack = 4, True, PACK
    target: int = options.number(10, "the score that wins", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")
    stick_the_dealer: bool = options.flag(True, "the dealer may not pass in the second round")

    counts_kept = ()
    all_calls = (*CALLS, *map(Discard, PACK))

    def cards_dealt(self, number: int) -> int:
        return 5

    def after_deal(self, state: Bidding) -> Bidding:
        return state.turn_up()

    def legal_calls(self, state: Bidding) -> Sequence[Pass | NameTrump]:
        is_named = any(isinstance(called.call, NameTrump) for called in state.auction)
        if is_named or len(state.auction) == 2 * self.players:
            return ()
        return [call for call in CALLS if not self.explain_call(state, call)]

    def explain_call(self, state: Bidding, call: Pass | NameTrump | Discard) -> Refusal | None:
        turned, calls = state.deal.turned_up[0].suit, len(state.auction)
        name, is_first_round = turned and turned.name.lower(), calls < self.players
        if isinstance(call, Pass) and self.stick_the_dealer and calls == 2 * self.players - 1:
            message = "You must name a trump, since all others passed twice."
            return Refusal("dealer_must_bid", message)
        if isinstance(call, NameTrump) and is_first_round and call.trump is not turned:
            message = f"You must name {name}, the suit turned up, or pass."
            return Refusal("must_name_turned_suit", message, {"suit": turned})
        if isinstance(call, NameTrump) and not is_first_round and call.trump is turned:
            message = f"You cannot name {name}, since it was turned down."
            return Refusal("suit_turned_down", message, {"suit": turned})
        return None

    def after_call(self, state: Bidding, call: Pass | NameTrump | Discard) -> Bidding:
        if isinstance(call, NameTrump) and len(state.auction) <= self.players:
            # Ruling: the dealer does this even if sitting out, and may discard the same card.
            return state.pick_up(state.deal.dealer).discard(state.deal.dealer)
        return state

    def contract_of(self, state: Bidding) -> Making | ThrownIn:
        """The first seat to name a trump ends the auction."""
        for called in state.auction:
            if isinstance(call := called.call, NameTrump):
                most = self.cards_dealt(state.deal.number) // 2 + 1
                return Making(called.seat, most, call.trump, call.alone)
        return ThrownIn()

    def terms_of(self, deal: DeclaredDeal[Making]) -> Terms:
        partners = frozenset(self.side(deal.contract.declarer)) - {deal.contract.declarer}
        return terms(deal.contract.trump, partners if deal.contract.alone else frozenset())

    def score_play(self, deal: DeclaredDeal[Making], play: CardPlay) -> Sequence[Score]:
        makers, seats = self.side(deal.contract.declarer), range(self.players)
        taken = self.by_side(play.tricks_won)[deal.contract.declarer]
        if taken < deal.contract.tricks:
            return [Score(0 if seat in makers else 2).because("euchred") for seat in seats]
        march = Score(4 if deal.contract.alone else 2).because("march")
        made = march if taken == sum(play.tricks_won) else Score(1)
        return [made if seat in makers else Score(0) for seat in seats]

    def is_won(self, deal: DeclaredDeal[Making]) -> bool:
        return max(deal.scores) >= self.target


@cache
def terms(trump: Suit, sitting_out: frozenset[int]) -> Terms:
    """Two jacks, the bowers, are the highest trumps. A lone maker's partner sits out."""
    right, left = Card(Rank.JACK, trump), Card(Rank.JACK, SAME_COLOUR[trump])
    ranking = tricks.Ranking(trump, top_trumps=[right, left], names={left: "the left bower"})
    return Terms(ranking, sitting_out=sorted(sitting_out))
