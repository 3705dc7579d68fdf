"""Where a view's zones go in the picture: seats round a trick, or arms round a centre."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from trickrules._text import quote, seats
from trickrules.errors import SetupError
from trickrules.svg.drawable import Drawable
from trickrules.svg.shapes import BACK, SPACE, Shape, column, face, fan, ring, row, text
from trickrules.zones import ZoneView

GOLD, FAINT = "#ffd866", "#cfe3d6"
MARGIN = 18


def to_svg(view: Drawable) -> str:
    """A view as an SVG image. To draw a `Game` with every card face up, pass `game.reveal()`."""
    if not hasattr(view, "_repr_svg_"):
        raise SetupError(f"to_svg takes game.view(seat) or game.reveal(), not {quote(view)}.")
    tables = [_table(view, view.zones, is_recap=False)]
    if view.recap:
        title = text("Just played", colour=FAINT)
        tables.append(column([title, _table(view, view.recap, is_recap=True)], gap=10))
    lines = textwrap.wrap(str(view.details), 70)
    if view.turn is None:
        lines.append(f"Won by {seats(view.winners)}." if view.winners else "Nobody won.")
    body = column([*(text(line, size=14) for line in lines), row(tables, gap=36)], gap=10)
    width, height = round(body.width + 2 * MARGIN), round(body.height + 2 * MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" style="max-width:100%;height:auto" font-family="sans-serif" role="img">'
        f'<rect width="{width}" height="{height}" rx="16" fill="#1d6340"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{body.markup}</g></svg>'
    )


def _table(view: Drawable, zones: Sequence[ZoneView], *, is_recap: bool) -> Shape:
    crosses = [zone for zone in zones if zone.layout == "cross"]
    others = [zone for zone in zones if zone.layout != "cross"]
    if crosses or is_recap:
        return column([_crosses(view, crosses, is_recap), row(_zone(view, z) for z in others)], 14)
    shared = [zone for zone in others if zone.owner is None]
    middle = row(_zone(view, zone) for zone in shared if zone.layout == "trick")
    places = []
    for seat in range(view.rules.players):
        owned = row(_zone(view, zone, owned=True) for zone in others if zone.owner == seat)
        places.append((_bearing(view, seat), column([_name(view, seat), owned])))
    aside = row(_zone(view, zone) for zone in shared if zone.layout != "trick")
    return column([ring(middle, places, stretch=1.5), aside], gap=14)


def _bearing(view: Drawable, seat: int) -> float:
    """The viewer sits at the bottom, and the seats go clockwise."""
    return 180 + 360 * (seat - (view.seat or 0)) / view.rules.players


def _name(view: Drawable, seat: int, *, is_recap: bool = False) -> Shape:
    if is_recap:
        return text(f"Seat {seat}")
    words = f"Seat {seat}{' (you)' if seat == view.seat else ''}: {view.scores[seat]}"
    return text(f"▸ {words}", colour=GOLD) if seat == view.turn else text(words)


def _cards(zone: ZoneView) -> list[Shape]:
    return [*map(face, zone.cards), *[BACK] * (zone.count - len(zone.cards))]


def _zone(view: Drawable, zone: ZoneView, *, owned: bool = False) -> Shape:
    caption = zone.name if owned or zone.owner is None else f"{zone.name} of seat {zone.owner}"
    cards = _cards(zone)
    if zone.layout == "trick":
        played = dict(zip(zone.played_by, cards, strict=False))
        around = [(_bearing(view, s), played.get(s, SPACE)) for s in range(view.rules.players)]
        shape = ring(Shape(0, 0, ""), around) if zone.played_by or not cards else fan(cards)
        return (
            shape if zone.owner is None else column([shape, text(caption, colour=FAINT, size=11)])
        )
    if zone.layout == "pile":
        caption += f" ({zone.count})"
        # A pile shows its top card, unless the whole table has been turned face up.
        is_revealed = all(len(each.cards) == each.count for each in view.zones)
        shape = fan(cards if is_revealed else cards[-1:], per_row=12)
    else:
        known, hidden = cards[: len(zone.cards)], cards[len(zone.cards) :]
        fans = [fan(known)] * bool(known) + [fan(hidden, step=7, per_row=27)] * bool(hidden)
        shape = row(fans or [SPACE], gap=4)
    return column([shape, text(caption, colour=FAINT, size=11)])


def _crosses(view: Drawable, zones: Sequence[ZoneView], is_recap: bool) -> Shape:
    """One cross with a seat for each arm or, if seats have several cards, a cross for each."""
    centre = row(fan(_cards(zone)) for zone in zones if zone.owner is None)
    held = [(_name(view, z.owner, is_recap=is_recap), z) for z in zones if z.owner is not None]
    if len(held) > 1 and all(zone.count <= 1 for _, zone in held):
        arms = [column([name, fan(_cards(zone))]) for name, zone in held]
        # Anticlockwise from the top left.
        return ring(centre, [(-45 - 360 * n / len(arms), arm) for n, arm in enumerate(arms)])
    crosses = []
    for name, zone in held:
        cards = _cards(zone)
        # Four cards lie in reading order. More go clockwise from the top left.
        angles = (
            [-45, 45, 225, 135]
            if len(cards) == 4
            else [-45 + 360 * n / len(cards) for n in range(len(cards))]
        )
        crosses.append(column([name, ring(centre, list(zip(angles, cards, strict=True)))]))
    return column([row(crosses[:2], 28), row(crosses[2:], 28)], gap=18) if crosses else centre
