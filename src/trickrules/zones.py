"""Where cards lie, and who may see them."""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import Literal, TypeAlias

import attrs

from trickrules.cards import Cards

Audience: TypeAlias = Container[int | None]
"""Who may see something: `EVERYONE`, or a tuple of seats."""

Layout: TypeAlias = Literal["row", "pile", "trick", "cross"]


@attrs.frozen
class _Everyone:
    def __contains__(self, seat: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "EVERYONE"


EVERYONE: Audience = _Everyone()
"""Every seat, and spectators too."""


@attrs.frozen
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
    """

    name: str
    cards: Cards
    owner: int | None = attrs.field(default=None, kw_only=True)
    layout: Layout = attrs.field(default="row", kw_only=True)
    seen_by: Audience = attrs.field(default=(), kw_only=True)
    known_to: Mapping[int, Cards] | None = attrs.field(default=None, kw_only=True, hash=False)
    played_by: tuple[int, ...] = attrs.field(default=(), kw_only=True)


@attrs.frozen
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


def seen_from(seat: int | None, zone: Zone) -> ZoneView:
    """What `seat` knows of a zone."""
    if seat in zone.seen_by:
        return _showing(zone, zone.cards)
    if seat is None or zone.known_to is None:
        return _showing(zone, ())
    known, shown = list(zone.known_to.get(seat, ())), []
    for card in sorted(zone.cards):  # Sorted, since the seat does not know their places.
        if card in known:
            known.remove(card)
            shown.append(card)
    return _showing(zone, tuple(shown))


def face_up(zone: Zone) -> ZoneView:
    """A zone with every card shown."""
    return _showing(zone, zone.cards)


def _showing(zone: Zone, cards: Cards) -> ZoneView:
    count = len(zone.cards)
    return ZoneView(zone.name, zone.owner, zone.layout, count, tuple(cards), zone.played_by)
