"""Where cards lie, and who may see them."""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Literal, TypeAlias

import attrs

from trickrules.core.cards import Cards, in_order

Audience: TypeAlias = Container[int | None]
"""Who may see something: `EVERYONE`, or a tuple of seats."""

Layout: TypeAlias = Literal["row", "pile", "trick", "cross"]


@attrs.frozen
class AllBut:
    """Spectators, and every seat but these."""

    seats: tuple[int, ...]

    def __contains__(self, seat: object) -> bool:
        return seat not in self.seats

    def __repr__(self) -> str:
        return f"AllBut({self.seats})" if self.seats else "EVERYONE"


EVERYONE: Audience = AllBut(())
"""Every seat, and spectators too."""


# A view makes many `Zone`s and `ZoneView`s. Without slots they are quicker to make.
@attrs.frozen(slots=False)
class Zone:
    """A place where cards lie, as the rules know it. Nobody sees them unless it says so.

    Attributes:
        name: What the place is called. No two zones share both name and owner.
        cards: Its cards, with the top of a pile last. Those who see them also see their order.
        owner: The seat that it belongs to, if any.
        layout: How to draw it: `row`, `pile`, `trick` or `cross`.
        seen_by: Who knows all of its cards: `EVERYONE`, or a tuple of seats.
        known_to: For a seat that knows only some, which: the cards that it passed on, say.
        played_by: In a trick, the seat that played each card.
        shown: Some of its cards that everyone knows: a meld that was shown from a hand, say.
    """

    name: str
    cards: Cards
    owner: int | None = attrs.field(default=None, kw_only=True)
    layout: Layout = attrs.field(default="row", kw_only=True)
    seen_by: Audience = attrs.field(default=(), kw_only=True)
    known_to: Mapping[int, Cards] | None = attrs.field(default=None, kw_only=True, hash=False)
    played_by: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    shown: Cards = attrs.field(default=(), kw_only=True)


@attrs.frozen(slots=False)
class ZoneView:
    """A zone as one seat knows it.

    Attributes:
        name: What the place is called, such as `hand`.
        owner: The seat that it belongs to, if any.
        layout: How to draw it: `row`, `pile`, `trick` or `cross`.
        count: How many cards lie there.
        cards: Those that this seat knows: all, some or none.
        played_by: In a trick, the seat that played each card.
    """

    name: str
    owner: int | None
    layout: Layout
    count: int
    cards: Cards
    played_by: tuple[int, ...]

    def _repr_svg_(self) -> str:
        from trickrules.svg.picture import zone_to_svg  # Only a notebook asks for this.

        return str(zone_to_svg(self))


def seen_from(seat: int | None, zone: Zone) -> ZoneView:
    """What `seat` knows of a zone."""
    if seat in zone.seen_by:
        return face_up(zone)
    known = _partly_known(seat, zone) if zone.shown or zone.known_to else ()
    count, played_by = len(zone.cards), tuple(zone.played_by)
    return ZoneView(zone.name, zone.owner, zone.layout, count, known, played_by)


def _partly_known(seat: int | None, zone: Zone) -> Cards:
    """The cards that a seat knows to be in a zone that it cannot see."""
    privately = zone.known_to.get(seat, ()) if zone.known_to and seat is not None else ()
    known = Counter(zone.shown) | Counter(privately)
    # They are sorted, since the seat does not know their places.
    return in_order((known & Counter(zone.cards)).elements())


def face_up(zone: Zone) -> ZoneView:
    """A zone with every card shown."""
    cards = tuple(zone.cards)
    return ZoneView(zone.name, zone.owner, zone.layout, len(cards), cards, zone.played_by)
