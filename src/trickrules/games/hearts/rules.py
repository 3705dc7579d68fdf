"""The rules of Hearts."""

from collections.abc import Iterator, Sequence

import attrs

from trickrules import PACK_52, Card, Event, Suit, options, tricks
from trickrules.games.hearts.facts import DIRECTIONS, DealScored, Details
from trickrules.tricks import (
    FOLLOW_SUIT,
    Bidding,
    CardPlay,
    Deal,
    DeclaredDeal,
    Duty,
    Finished,
    PassCard,
    Play,
    Playing,
    Ranking,
    Score,
    Terms,
    TrickGame,
)

State = Bidding | Playing[None] | Finished[None]

PASS_OFFSETS = (1, 3, 2, 0)  # Left, right, across, and then no passing.
FIRST_LEAD = Card.parse("2C")
HEARTS = [card for card in PACK_52 if card.suit is Suit.HEARTS]
POINTS = dict.fromkeys(HEARTS, 1) | {Card.parse("QS"): 13}
MOON = 26

LEAD_THE_TWO = Duty("must_lead_two_of_clubs", "You must lead 2C", lead=[FIRST_LEAD], until=PACK_52)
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
    until=[*POINTS],  # Ruling: the queen of spades breaks hearts too.
)
TERMS = Terms(
    Ranking(points=POINTS), duties=[FOLLOW_SUIT, LEAD_THE_TWO, NO_POINTS_YET, HEARTS_UNBROKEN]
)


@attrs.frozen(kw_only=True)
class Hearts(TrickGame[PassCard, None, Details]):
    """The rules of Hearts. Penalties count as negative scores, so that higher is better."""

    players = 4
    target: int = options.number(100, "the penalty that ends the match", low=1, high=10**6)

    first_dealer = 3
    all_calls = tuple(map(PassCard, PACK_52))

    def next_dealer(self, deal: Deal) -> int:
        return deal.dealer  # Ruling: dealing brings no advantage, so the deal does not move.

    def after_deal(self, state: Bidding) -> Bidding:
        return state.pass_cards(3, PASS_OFFSETS[state.deal.number % 4])

    def first_leader(self, deal: DeclaredDeal[None]) -> Card:
        return FIRST_LEAD

    def terms_of(self, deal: DeclaredDeal[None]) -> Terms:
        return TERMS

    def score_play(self, deal: DeclaredDeal[None], play: CardPlay) -> Sequence[Score]:
        taken = play.points
        if MOON in taken:
            return [Score(0).because("moon") if points else Score(-MOON) for points in taken]
        return [Score(-points) for points in taken]

    def is_won(self, deal: DeclaredDeal[None]) -> bool:
        return min(deal.scores) <= -self.target

    def details(self, state: State, seat: int | None) -> Details:
        facts = super().details(state, seat)
        direction = DIRECTIONS[facts.pass_offset]
        return Details.extend(facts, direction=direction, is_passing=facts.phase == "passing")

    def events(self, before: State, action: PassCard | Play, after: State) -> Iterator[Event]:
        for event in super().events(before, action, after):
            if isinstance(event, tricks.DealScored):
                penalties = tuple(-score.points for score in event.result.scores)
                event = DealScored(event.result, event.scores, penalties)
            yield event
