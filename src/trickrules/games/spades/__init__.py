"""Spades: partners bid the tricks that they will take, and spades are always trump."""

from collections.abc import Iterable, Sequence

import attrs

from trickrules import PACK_52, Refusal, SetupError, Suit, options, rule_module, tricks
from trickrules.tricks import Bidding, CardPlay, Deal, DeclaredDeal, Duty, Ranking, Score, Terms

__all__ = ["Bid", "Spades"]

NIL = 100
BAG_LIMIT, BAG_PENALTY = 10, 100

SPADES_UNBROKEN = Duty(
    "spades_not_broken",
    "You cannot lead spades until one has been played",
    lead=[card for card in PACK_52 if card.suit is not Suit.SPADES],
    until=[card for card in PACK_52 if card.suit is Suit.SPADES],
)
TERMS = Terms(Ranking(Suit.SPADES), duties=[tricks.FOLLOW_SUIT, SPADES_UNBROKEN])


@attrs.frozen
class Bid(tricks.Call):
    """Say how many tricks you will take: `bid nil`, or `bid 1` to `bid 13`."""

    tricks: int

    def __str__(self) -> str:
        return f"bid {self.tricks or 'nil'}"

    def aliases(self) -> Iterable[str]:
        return [f"bid {self.tricks}"]


BIDS = tuple(map(Bid, range(len(PACK_52) + 1)))


def _below_zero(score: int | None) -> int | None:
    return None if score is None else options.whole_number(score, "losing_score", -(10**6), -1)


@rule_module
class Spades(tricks.TrickGame[Bid, None]):
    """The rules of Spades. A side's bags are its `carry`."""

    players, partners = 4, True
    target: int = options.number(500, "the score that wins", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")
    nil_helps_partner: bool = options.flag(
        False, "a failed nil's tricks count towards the partner's bid"
    )
    losing_score: int | None = attrs.field(
        default=-200, converter=_below_zero, metadata={"doc": "the score that loses, or none"}
    )

    counts_kept = ("carry",)
    all_calls = BIDS[: 13 + 1]

    @property
    def all_actions(self) -> Sequence[Bid | tricks.Play]:  # type: ignore[override]
        # A smaller table has larger hands, and so higher bids.
        return (*super().all_actions, *BIDS[13 + 1 : len(self.pack) // self.players + 1])

    def legal_calls(self, state: Bidding) -> Sequence[Bid]:
        return BIDS[: self._highest_bid(state) + 1] if len(state.auction) < self.players else ()

    def explain_call(self, state: Bidding, call: Bid) -> Refusal:
        highest, size = self._highest_bid(state), self.cards_dealt(state.deal.number)
        limit = f"{Bid(highest)} at most" if highest else Bid(0)
        message = f"You must {limit}: a side cannot bid more than {size} tricks."
        return Refusal("bid_too_high", message, {"highest": highest})

    def _highest_bid(self, state: Bidding) -> int:
        return self.cards_dealt(state.deal.number) - self.by_side(state.bids)[state.turn]

    def terms_of(self, deal: DeclaredDeal[None]) -> Terms:
        return TERMS

    def score_play(self, deal: DeclaredDeal[None], play: CardPlay) -> Sequence[Score]:
        sides = [*map(self.side, range(self.players))]
        scores = {side: self._score(deal, play, side) for side in set(sides)}
        return [scores[side] for side in sides]

    def _score(self, deal: DeclaredDeal[None], play: CardPlay, side: Sequence[int]) -> Score:
        """A side's score. A trick that does not go towards its bid is a bag."""
        bids, tricks_won = [deal.bids[s] for s in side], [play.tricks_won[s] for s in side]
        bid, taken = sum(bids), sum(tricks_won)
        nil_tricks = [won for own, won in zip(bids, tricks_won, strict=True) if not own]
        towards_bid = taken if self.nil_helps_partner else taken - sum(nil_tricks)
        is_made, new_bags = towards_bid >= bid, taken - min(towards_bid, bid)
        penalties, bags = divmod(deal.carry[side[0]] + new_bags, BAG_LIMIT)
        contract = 10 * bid if is_made else -10 * bid
        nils = [-NIL if won else NIL for won in nil_tricks]
        names = ["bid" if is_made else "set", "bags", *["nil"] * len(nils), "ten bags"]
        return Score.sum_of(
            contract, new_bags, *nils, -BAG_PENALTY * penalties, carry=bags, names=names
        )

    def is_won(self, deal: DeclaredDeal[None]) -> bool:
        has_lost = self.losing_score is not None and min(deal.scores) <= self.losing_score
        is_tied = len({self.side(seat) for seat in deal.leaders}) > 1
        return not is_tied and (max(deal.scores) >= self.target or has_lost)

    def check_position(self, deal: Deal) -> None:
        super().check_position(deal)
        if not all(0 <= bags < BAG_LIMIT for bags in deal.carry):
            raise SetupError(f"carry must be from 0 to {BAG_LIMIT - 1} bags, not {[*deal.carry]}.")
