"""Tarot's rule book."""

from collections.abc import Sequence
from typing import TypeAlias

import attrs

from trickrules import Refusal, options, rule_module, tricks
from trickrules.games.tarot import scoring
from trickrules.games.tarot.calls import (
    BIDS,
    HANDFULS,
    Bid,
    Contract,
    Handful,
    standing_bid,
    trumps_to_show,
)
from trickrules.games.tarot.pack import PACK, RANKING, TRUMP_CARDS, TRUMPS
from trickrules.games.tarot.play import CHIEN, DISCARDING, TRICKS, terms
from trickrules.tricks import (
    Bidding,
    CardPlay,
    DeclaredDeal,
    Discard,
    Finished,
    Pass,
    Playing,
    Score,
    Terms,
    ThrownIn,
    TrickGame,
)

AnyCall: TypeAlias = Pass | Bid | Discard | Handful
Deal: TypeAlias = DeclaredDeal[Contract]
State: TypeAlias = Bidding | Playing[Contract] | Finished[Contract]


@attrs.frozen(kw_only=True)
class Details(tricks.Details[Contract]):
    """The standard details, whose `points` are halves, and what each side has won in tricks.

    Attributes:
        takers_points: As players count them, such as `12½`, without the chien or the discards.
        defenders_points: The same, for the three defenders together.
    """

    takers_points: str
    defenders_points: str


@rule_module
class Tarot(TrickGame[AnyCall, Contract, Details]):
    """The rules of French Tarot for four. The chien is the `stock`, until it is taken."""

    players, pack = 4, PACK
    deals: int = options.number(4, "how many deals are scored", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")

    extra_counts = ()
    shown_when_scored = ("stock", "discard")
    all_calls = (Pass(), *BIDS, *map(Discard, PACK))
    all_declarations = HANDFULS
    ranking_before_play = RANKING

    def cards_dealt(self, number: int) -> int:
        return TRICKS

    def legal_calls(self, state: Bidding) -> Sequence[Pass | Bid]:
        if len(state.auction) == 4:
            return ()
        standing = standing_bid(state.auction)
        return (Pass(), *BIDS[BIDS.index(standing[1]) + 1 if standing else 0 :])

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        if not (standing := standing_bid(state.auction)):
            return None
        message = f"That bid is not higher than {standing[1]}."
        return Refusal("bid_not_higher", message, {"standing": standing[1]})

    def after_call(self, state: Bidding, call: AnyCall) -> Bidding:
        if len(state.auction) < 4 or not (standing := standing_bid(state.auction)):
            return state
        taker, bid = standing
        if bid.level not in ("petite", "garde"):
            return state
        state = state.draw(taker, CHIEN, face_up=True)
        return state.discard(taker, CHIEN, duties=DISCARDING, face_up=TRUMP_CARDS)

    def contract_of(self, state: Bidding) -> Contract | ThrownIn:
        if not (standing := standing_bid(state.auction)):
            return ThrownIn()
        taker, bid = standing
        return Contract(declarer=taker, trump=TRUMPS, partners=[], level=bid.level)

    def terms_of(self, deal: Deal) -> Terms:
        return terms(deal.contract.declarer)

    def legal_declarations(self, state: Playing[Contract]) -> Sequence[Handful]:
        return [call for call in HANDFULS if not self.explain_declaration(state, call)]

    def explain_declaration(self, state: Playing[Contract], call: AnyCall) -> Refusal | None:
        seat, last = state.play.turn, state.deal.auction[-1]
        has_declared = last.seat == seat and isinstance(last.call, Handful)
        if has_declared or len(state.hand(seat)) < TRICKS:
            message = "You can declare one handful only, just before your first card."
            return Refusal("handful_too_late", message)
        held = len(trumps_to_show(state.hand(seat)))
        if isinstance(call, Handful) and held < call.trumps:
            message = f"You need {call.trumps} trumps for that, and have {held}."
            return Refusal("too_few_trumps", message, {"needed": call.trumps, "held": held})
        return None

    def after_declaration(self, state: Playing[Contract], call: AnyCall) -> Playing[Contract]:
        assert isinstance(call, Handful)
        seat = state.play.turn
        return state.show(seat, trumps_to_show(state.hand(seat))[: call.trumps])

    def score_play(self, deal: Deal, play: CardPlay) -> Sequence[Score]:
        points, bouts = scoring.count(deal, play)
        needed = scoring.NEEDED[bouts]
        parts = scoring.stake(deal, play, points - needed)
        takers = Score.sum_of(*(3 * part for part in parts), names=scoring.PARTS)
        takers = takers.because("card_points", points=points, bouts=bouts, needed=needed)
        defenders = Score.sum_of(*(-part for part in parts), names=scoring.PARTS)
        return [takers if seat == deal.contract.declarer else defenders for seat in range(4)]

    def is_won(self, deal: Deal) -> bool:
        return deal.deals_scored >= self.deals

    def details(self, state: State, seat: int | None) -> Details:
        facts, takers = super().details(state, seat), 0
        if not isinstance(state, Bidding):
            takers = scoring.halves_in_tricks(state.deal.contract.declarer, state.play)
        defenders = sum(facts.points) - takers
        return Details.extend(
            facts, takers_points=in_points(takers), defenders_points=in_points(defenders)
        )


def in_points(halves: int) -> str:
    """Half points as players say them: `0`, `4½` or `12`."""
    return f"{halves // 2}{'½' * (halves % 2)}"
