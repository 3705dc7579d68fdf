"""The score of a deal, and the tie-break."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import attrs

from trickrules import Card, Cards, Rank, Suit
from trickrules.games.pickle.auction import Contract
from trickrules.tricks import Trick

PER_TRICK = 5
PER_OVERTRICK = 2
HIGH_BID_BONUS = {8: 10, 9: 30, 10: 50}

LOWEST_TRUMP = 15
KEY_CARDS = {
    Rank.FIVE: 5,
    Rank.TEN: 10,
    Rank.JACK: 1,
    Rank.QUEEN: 2,
    Rank.KING: 3,
    Rank.ACE: 4,
    Rank.RED_JOKER: 15,
    Rank.BLACK_JOKER: 15,
}


@attrs.frozen
class Score:
    """What one seat scores in a deal.

    Attributes:
        points: How much.
        working: The sum that gives it, such as `5 × 5 + 2 × 3`; empty if there is none.
    """

    points: int
    working: str = ""

    def __str__(self) -> str:
        return f"{self.working} = {self.points}" if self.working else str(self.points)


NOTHING = Score(0)


@attrs.frozen
class DealResult:
    """How a played deal came out.

    Attributes:
        contract: What was bid.
        taken: How many tricks the declarer's side took.
        tricks_won: How many each seat took.
        scores: What each seat scored.
        tie_break: Each seat's tie-break points if the deal ended in a tie at the target; or empty.
        last_trick: The tenth trick.
    """

    contract: Contract
    taken: int
    tricks_won: tuple[int, ...]
    scores: tuple[Score, ...]
    tie_break: tuple[int, ...]
    last_trick: Trick

    @property
    def is_made(self) -> bool:
        """Whether the declarer's side took at least its bid."""
        return self.taken >= self.contract.tricks

    def __str__(self) -> str:
        outcome = "is made" if self.is_made else "fails"
        sums = "; ".join(
            f"seat {seat} scores {score}" for seat, score in enumerate(self.scores) if score.points
        )
        tricks = f"{self.taken} trick{'' if self.taken == 1 else 's'}"
        return f"{self.contract} {outcome} with {tricks}: {sums or 'nobody scores'}."


@cache
def score_made(bid: int, taken: int, *, high_bid_overtricks: bool) -> Score:
    """5 a trick bid, plus 2 an overtrick or, from a bid of 8, a flat bonus."""
    bonus = HIGH_BID_BONUS.get(bid, 0)
    overtricks = taken - bid if not bonus or high_bid_overtricks else 0
    working = f"{PER_TRICK} × {bid}"
    if bonus:
        working += f" + {bonus}"
    if overtricks:
        working += f" + {PER_OVERTRICK} × {overtricks}"
    return Score(PER_TRICK * bid + bonus + PER_OVERTRICK * overtricks, working)


@cache
def score_defence(taken: int) -> Score:
    """When the contract fails, every other side scores 5 for each trick that it took."""
    return Score(PER_TRICK * taken, f"{PER_TRICK} × {taken}")


def key_card_points(captured: Sequence[Cards], trump: Suit | None) -> list[int]:
    """What each seat's captured cards are worth in the tie-break."""
    trumps = [card for cards in captured for card in cards if trump and card.suit == trump]
    lowest = min(trumps, default=None)

    def worth(card: Card) -> int:
        # Ruling: the lowest trump keeps its own value too.
        return KEY_CARDS.get(card.rank, 0) + (LOWEST_TRUMP if card == lowest else 0)

    return [sum(map(worth, cards)) for cards in captured]


def best(points: Sequence[int], among: Sequence[int]) -> tuple[int, ...]:
    """Those of some seats that have the most points."""
    most = max(points[seat] for seat in among)
    return tuple(seat for seat in among if points[seat] == most)
