"""How to play for card points while nobody has to follow suit, as in Schnapsen's first half.

Any trump can then take an ace, and any trick can be refused. So a seat risks its cheapest card,
and spends a trump only on a trick that is worth it.
"""

from __future__ import annotations

from statistics import fmean

from trickrules._engine.position import Position

TRUMP_IS_WORTH = 1.5  # Times the points of an average card, on top of its own.


def is_free_for_all(position: Position) -> bool:
    """Whether cards carry points, and no duty binds a seat that follows."""
    tables = position.tables
    follows = any(duty.follow for duty in position.demands.duties)
    return tables.has_points and bool(tables.trumps) and not (follows or tables.wild)


def card_for_points(position: Position, is_partners: bool) -> int:
    """The number of the card to play. `is_partners` if a partner heads the trick."""
    tables, legal, trick = position.tables, position.legal(), position.trick
    points = tables.points.__getitem__
    is_last = len(trick) + 1 == len(position.rounds[position.turn])
    winners = legal & tables.beaten_by[position.best] if trick and not is_partners else 0
    plain = legal & ~tables.trumps
    if is_last and (safe := plain if is_partners else plain & winners):
        return max(_numbers(safe), key=points)  # Bank the richest card while it is safe.
    a_trump = TRUMP_IS_WORTH * fmean(tables.points[1:])
    is_rich = sum(map(points, trick)) > a_trump
    return min(
        _numbers((is_rich and winners) or legal),
        key=lambda card: points(card) + a_trump * bool(tables.bits[card] & tables.trumps),
    )


def _numbers(cards: int) -> list[int]:
    return [place + 1 for place in range(cards.bit_length()) if cards >> place & 1]
