"""The score of a deal, and the tie-break."""

from collections.abc import Sequence

import attrs

from trickrules import Card, Cards, Rank, Suit
from trickrules.games.pickle.options import PickleOptions
from trickrules.tricks import Score

NOTHING = Score(0)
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


def score_deal(
    rules: PickleOptions, declarers: Sequence[int], bid: int, taken: Sequence[int]
) -> tuple[Score, ...]:
    """A made contract scores for the declarer's side alone, and a failed one for all the others.

    `taken` has, for each seat, the tricks of its side.
    """
    seats, tricks = range(rules.players), taken[declarers[0]]
    if tricks >= bid:
        made = score_made(bid, tricks, high_bid_overtricks=rules.high_bid_overtricks)
        return tuple([made if seat in declarers else NOTHING for seat in seats])
    return tuple([NOTHING if seat in declarers else score_defence(taken[seat]) for seat in seats])


def score_made(bid: int, taken: int, *, high_bid_overtricks: bool) -> Score:
    """5 a trick bid, plus 2 an overtrick or, from a bid of 8, a flat bonus."""
    bonus = HIGH_BID_BONUS.get(bid, 0)
    overtricks = taken - bid if not bonus or high_bid_overtricks else 0
    working = f"{PER_TRICK} × {bid}"
    if bonus:
        working += f" + {bonus}"
    if overtricks:
        working += f" + {PER_OVERTRICK} × {overtricks}"
    parts, names = (
        (PER_TRICK * bid, bonus, PER_OVERTRICK * overtricks),
        ("bid", "bonus", "overtricks"),
    )
    return attrs.evolve(Score.sum_of(*parts, names=names), working=working)


def score_defence(taken: int) -> Score:
    """When the contract fails, every other side scores 5 for each trick that it took."""
    score = Score.sum_of(PER_TRICK * taken, names=["tricks taken"])
    return attrs.evolve(score, working=f"{PER_TRICK} × {taken}")


def key_card_points(captured: Sequence[Cards], trump: Suit | None) -> list[int]:
    """What each seat's captured cards are worth in the tie-break."""
    trumps = [card for cards in captured for card in cards if trump and card.suit == trump]
    lowest = min(trumps, default=None)

    def worth(card: Card) -> int:
        # Ruling: the lowest trump keeps its own value too.
        return KEY_CARDS.get(card.rank, 0) + (LOWEST_TRUMP if card == lowest else 0)

    return [sum(map(worth, cards)) for cards in captured]
