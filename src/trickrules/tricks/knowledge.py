"""What everyone knows of a hidden hand: cards that are in it, and cards that are not."""

from __future__ import annotations

import attrs

from trickrules.core.cards import Card, Cards
from trickrules.tricks.duties import Duty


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
    """By seat, what it was known to lack once `since` tricks and `cards` more were played.

    What a trick reveals can be worked out from its cards and the duties. That no longer holds once
    a seat has drawn a card or the terms have changed, so what was known then is kept here.
    """

    since: int = 0
    lacking: tuple[frozenset[Card], ...] = ()
    cards: int = 0


@attrs.frozen
class DiscardTerms:
    """How one seat was asked to discard.

    Attributes:
        seat: The seat.
        held: How many cards it had to choose from.
        duties: What it had to choose first.
        face_up: The cards that it would have to show.
        shown: Those that it has shown.
    """

    seat: int
    held: int
    duties: tuple[Duty, ...]
    face_up: frozenset[Card]
    shown: Cards = ()

    def never_face_down(self, pack: Cards, count: int) -> set[Card]:
        """Cards that cannot be among the seat's hidden discards, if it made `count` in all."""
        allowed = pack
        for duty in self.duties:
            demanded = [card for card in allowed if card in duty.lead]
            if self.held - count < len(pack) - len(demanded):
                break  # The seat may have had none of those demanded.
            allowed = tuple([card for card in allowed if card in duty.lead + duty.exempt])
        return set(pack) - set(allowed) | self.face_up
