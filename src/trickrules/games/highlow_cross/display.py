"""What the players are shown and told: the details of a view, and the events of a round."""

from typing import Literal, TypeAlias

import attrs

import trickrules as tr
from trickrules import Card, Cards, PublicEvent, SetupError
from trickrules.games.highlow_cross.formula import Score

Layout: TypeAlias = Literal["table", "solo", "multi"]


@attrs.frozen
class RoundResult:
    """A round, turned up and scored.

    Attributes:
        hands: Each seat's cards.
        centre: The cards of the centre pile.
        centre_value: Their sum, wrapped into 1 to 13; 0 if all are jokers.
        scores: What each seat scored.
    """

    hands: tuple[Cards, ...]
    centre: Cards
    centre_value: int
    scores: tuple[Score, ...]


@attrs.frozen
class Details:
    """The facts of the match, which are the same for every seat.

    Attributes:
        layout: `table`, `solo` or `multi`.
        round: The current round, counted from 0. It equals `rounds` once the match is over.
        rounds: How many the match has.
        dealer: Who lays the centre; `None` once the match is over.
        last_result: The round before, turned up and scored; `None` in the first.
    """

    layout: Layout
    round: int
    rounds: int
    dealer: int | None
    last_result: RoundResult | None

    @property
    def recap_labels(self) -> dict[Card | str, str]:
        """What a scene puts beside the last round's centre, and each card that scored by itself."""
        if not (result := self.last_result):
            return {}
        labels: dict[Card | str, str] = {"centre": f"= {result.centre_value}"}
        for hand, score in zip(result.hands, result.scores, strict=True):
            if len(each := score.each or (score,)) == len(hand):
                points = [f"{one.points:+}" if one.points else "0" for one in each]
                labels |= zip(hand, points, strict=True)
        return labels

    def __str__(self) -> str:
        return tr.say(self)


@attrs.frozen
class RoundStarted(PublicEvent):
    """The arms are dealt. `round` counts from 0; the sentence counts from 1."""

    round: int
    dealer: int


@attrs.frozen
class PileLaid(PublicEvent):
    """The dealer lays the centre."""

    seat: int
    size: int


@attrs.frozen
class TurnedUp(PublicEvent):
    """Every card on the table is turned up.

    Attributes:
        hands: Each seat's cards.
        centre: The cards of the centre pile.
        centre_value: What the centre is worth.
        counts: What each of its cards counts; empty if a house rule counts in another way.
        total: Their sum.
        wraps: How many times 13 was taken from that.
    """

    hands: tuple[Cards, ...]
    centre: Cards
    centre_value: int
    counts: tuple[int, ...] = attrs.field(default=(), kw_only=True, eq=False)
    total: int = attrs.field(default=0, kw_only=True, eq=False)
    wraps: int = attrs.field(default=0, kw_only=True, eq=False)


def turned_up(result: RoundResult, counts: tuple[int, ...]) -> TurnedUp:
    """The event for a round whose centre's cards count so much each."""
    event = TurnedUp(result.hands, result.centre, result.centre_value)
    wraps, unexplained = divmod(sum(counts) - result.centre_value, 13)
    if unexplained or wraps < 0:
        return event
    return attrs.evolve(event, counts=counts, total=sum(counts), wraps=wraps)


@attrs.frozen
class RoundScored(PublicEvent):
    """One seat's cards are scored. `total` is its new running total."""

    seat: int
    score: Score
    total: int


def no_layout(players: int, cards_each: object) -> SetupError:
    """The error for options that make no layout."""
    is_short = isinstance(cards_each, int) and abs(cards_each) < 1000
    given = f"cards_each={cards_each}" if is_short else "that cards_each"
    message = (
        f"No layout has players={players} with {given}. "
        "Choose table (4 to 8 players, 1 card each), solo (1 player, 4 to 8 cards) "
        "or multi (2 to 4 players, 4 to 8 cards each)."
    )
    least, most = (4, 8) if players <= 4 else (None, None)
    facts = {"players": players, "least": least, "most": most, "may_have_one": players == 4}
    return SetupError.of_option("cards_each", "no_layout", message, **facts)
