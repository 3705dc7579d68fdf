"""What everyone knows of a hidden hand: cards that are in it, and cards that are not."""

from __future__ import annotations

import attrs

from trickrules import Card, Cards
from trickrules._support.tuples import replacing
from trickrules.tricks.duties import Duty


@attrs.frozen
class Seen:
    """A card that everyone saw in a seat's hand, and has not seen leave it.

    If the seat has discarded since, the card is in its hand or among its discards.
    """

    seat: int
    card: Card
    may_be_discarded: bool = False


@attrs.frozen
class Voids:
    """By seat, what it was known to lack after so many `tricks`, and `cards` more.

    What a trick reveals can be worked out from its cards and the duties. That no longer holds once
    a seat has drawn a card or the terms have changed, so what was known then is kept here.
    """

    tricks: int = 0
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


@attrs.frozen
class Known:
    """What everyone knows of a deal's hidden cards, from the moves that have been made.

    Attributes:
        seen: The cards that are known to be with a seat.
        discard_terms: How seats have been asked to discard, in order.
        passers: For each card of the latest pass, the seat that passes it.
    """

    seen: tuple[Seen, ...] = ()
    discard_terms: tuple[DiscardTerms, ...] = ()
    passers: tuple[int, ...] = ()

    def seeing(self, seat: int, cards: Cards) -> Known:
        """Once everyone has seen a seat hold these cards too."""
        return attrs.evolve(self, seen=(*self.seen, *[Seen(seat, card) for card in cards]))

    def forgetting(self, seat: int, card: Card) -> Known:
        """Once a seat has parted with a card in the open."""
        seen = self.seen
        places = [n for n, each in enumerate(seen) if each.seat == seat and each.card == card]
        if not places:
            return self
        # Of two copies, forget one that was surely in the hand, since this may be that one.
        place = min(places, key=lambda n: seen[n].may_be_discarded)
        return attrs.evolve(self, seen=seen[:place] + seen[place + 1 :])

    def terms_for(self, seat: int) -> DiscardTerms:
        """The latest request to a seat to discard."""
        return next(terms for terms in reversed(self.discard_terms) if terms.seat == seat)

    def after_open_discard(self, seat: int, card: Card) -> Known:
        """Once a seat has discarded a card face up."""
        asked = self.discard_terms
        place = max(place for place, terms in enumerate(asked) if terms.seat == seat)
        terms = attrs.evolve(asked[place], shown=(*asked[place].shown, card))
        return attrs.evolve(
            self.forgetting(seat, card), discard_terms=replacing(asked, place, terms)
        )

    def after_hidden_discard(self, seat: int) -> Known:
        """The others cannot tell which card it was, so it may be any that they had seen."""
        seen = [Seen(seat, each.card, True) if each.seat == seat else each for each in self.seen]
        return attrs.evolve(self, seen=tuple(seen))

    def after_pass(self, seat: int) -> Known:
        """The others cannot tell which card it was, so they lose track of all they had seen."""
        return attrs.evolve(self, seen=tuple([each for each in self.seen if each.seat != seat]))
