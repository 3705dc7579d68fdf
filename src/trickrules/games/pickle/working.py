"""A deal's score with each number named, for a score sheet."""

import attrs

from trickrules.games.pickle.auction import TRICKS
from trickrules.games.pickle.scoring import (
    HIGH_BID_BONUS,
    PER_OVERTRICK,
    PER_TRICK,
    score_defence,
    score_made,
)
from trickrules.tricks import Score


@attrs.frozen
class Outcome:
    """How the contract came out."""

    declarer: int
    bid: int
    taken: int
    is_made: bool
    tricks: int = TRICKS


@attrs.frozen
class Made:
    """The score for a contract that is made. A part that does not count is `None`."""

    points: int
    bid: int
    bonus: int | None
    overtricks: int | None
    per_trick: int = PER_TRICK
    per_overtrick: int = PER_OVERTRICK


@attrs.frozen
class Defended:
    """A defender's score when the contract fails."""

    points: int
    taken: int
    per_trick: int = PER_TRICK


def in_words(score: Score, outcome: Outcome, taken: int) -> Made | Defended | Score:
    """The score of a side that took so many tricks. A house rule's keeps its own working."""
    bid, bonus = outcome.bid, HIGH_BID_BONUS.get(outcome.bid)
    if not outcome.is_made:
        return Defended(score.points, taken) if score == score_defence(taken) else score
    if score == score_made(bid, taken, high_bid_overtricks=True):
        return Made(score.points, bid, bonus, taken - bid or None)
    if score == score_made(bid, taken, high_bid_overtricks=False):
        return Made(score.points, bid, bonus, None)
    return score
