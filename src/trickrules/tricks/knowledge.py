"""What everyone knows of a hidden hand: cards that are in it, and cards that are not."""

from __future__ import annotations

import attrs

from trickrules.cards import Card


@attrs.frozen
class Seen:
    """A card that everyone saw in a seat's hand, and has not seen leave it.

    If the seat has discarded since, the card is in its hand or among its discards.
    """

    seat: int
    card: Card
    may_be_discarded: bool = False


def forgetting(seen: tuple[Seen, ...], seat: int, card: Card) -> tuple[Seen, ...]:
    """What is still known once a seat has parted with a card in the open."""
    places = [n for n, each in enumerate(seen) if each.seat == seat and each.card == card]
    if not places:
        return seen
    # Of two copies, forget one that was surely in the hand, since this may be that one.
    place = min(places, key=lambda n: seen[n].may_be_discarded)
    return seen[:place] + seen[place + 1 :]


@attrs.frozen
class Voids:
    """By seat, the cards that it was known to lack when trick number `since` began.

    What a trick reveals can be worked out from its cards and the duties. That no longer holds once
    a seat has drawn a card or the terms have changed, so what was known then is kept here.
    """

    since: int = 0
    lacking: tuple[frozenset[Card], ...] = ()
