"""Hearts: pass three cards in secret, then take no hearts and not the queen of spades."""

from collections.abc import Sequence
from functools import cache

from trickrules import PACK_52, Card, Cards, Suit, options, rule_module, tricks
from trickrules.tricks import Bidding, CardPlay, Deal, DeclaredDeal, Duty, PassCard, Score, Terms

__all__ = ["Hearts"]

HEARTS = [card for card in PACK_52 if card.suit is Suit.HEARTS]
POINTS = dict.fromkeys(HEARTS, 1) | {Card.parse("QS"): 13}
JACK, JACK_BONUS = Card.parse("JD"), 10

NO_POINTS_YET = Duty(
    "no_points_yet",
    "You cannot play points to the first trick",
    follow=[card for card in PACK_52 if card not in POINTS],
    until=PACK_52,
)
HEARTS_UNBROKEN = Duty(
    "hearts_not_broken",
    "You cannot lead hearts until points are played",
    lead=[card for card in PACK_52 if card not in HEARTS],
    until=[*POINTS],
)
NO_HEART_YET = Duty(
    "no_heart_yet",
    "You cannot lead hearts until one has been played",
    lead=HEARTS_UNBROKEN.lead,
    until=HEARTS,
)


def lowest_club(pack: Cards) -> Card:
    """The two, unless a pack for five players leaves that out."""
    return next(card for card in PACK_52 if card in pack)


@cache
def terms(first_lead: Card, points_on_first_trick: bool, queen_breaks_hearts: bool) -> Terms:
    """There is no trump. Each duty after the first lasts for only a part of the deal."""
    message = f"You must lead {first_lead}"
    duties = [
        tricks.FOLLOW_SUIT,
        Duty("must_lead_two_of_clubs", message, lead=[first_lead], until=PACK_52),
    ]
    if not points_on_first_trick:
        duties.append(NO_POINTS_YET)
    duties.append(HEARTS_UNBROKEN if queen_breaks_hearts else NO_HEART_YET)
    return Terms(tricks.Ranking(points=POINTS), duties=duties)


@rule_module
class Hearts(tricks.TrickGame[PassCard, None]):
    """The rules of Hearts. Penalties count as negative scores, so that higher is better."""

    players = 4
    target: int = options.number(100, "the penalty that ends the match", low=1, high=10**6)
    diamond_jack_bonus: bool = options.flag(
        False, "the jack of diamonds takes 10 off the penalty of whoever wins it"
    )
    queen_breaks_hearts: bool = options.flag(
        True, "hearts may be led once the queen of spades has been played"
    )
    points_on_first_trick: bool = options.flag(
        False, "a heart or the queen of spades may be played to the first trick"
    )

    counts_kept = ()
    all_calls = tuple(map(PassCard, PACK_52))

    @property
    def first_dealer(self) -> int:  # type: ignore[override]
        return self.players - 1

    def next_dealer(self, deal: Deal) -> int:
        return deal.dealer  # Ruling: dealing brings no advantage, so the deal does not move.

    def after_deal(self, state: Bidding) -> Bidding:
        """Cards go left, then right, and so on round the table, and then there is no passing."""
        offsets = sorted(range(1, self.players), key=lambda left: min(left, self.players - left))
        return state.pass_cards(3, (*offsets, 0)[state.deal.number % self.players])

    def first_leader(self, deal: DeclaredDeal[None]) -> Card:
        return lowest_club(self.pack)

    def terms_of(self, deal: DeclaredDeal[None]) -> Terms:
        return terms(lowest_club(self.pack), self.points_on_first_trick, self.queen_breaks_hearts)

    def score_play(self, deal: DeclaredDeal[None], play: CardPlay) -> Sequence[Score]:
        scores, taken = [], play.points
        moon = sum([POINTS.get(card, 0) for card in self.pack])
        for seat, points in enumerate(taken):
            score = Score(points - moon if moon in taken else -points)
            # Ruling: the moon needs no jack of diamonds, and the jack counts whoever shoots it.
            if self.diamond_jack_bonus and JACK in play.taken(seat):
                score = Score.sum_of(score.points, JACK_BONUS, names=["penalty", "jack"])
            scores.append(score.because("moon") if points == moon else score)
        return scores

    def is_won(self, deal: DeclaredDeal[None]) -> bool:
        return min(deal.scores) <= -self.target
