"""Where a view's zones go in the picture: seats round a trick, or arms round a centre."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from trickrules._support.text import quote, seats
from trickrules.errors import SetupError
from trickrules.svg.choosing import chosen
from trickrules.svg.shapes import BACK, SPACE, Shape, column, face, fan, on_baize, ring, row, text
from trickrules.view import View
from trickrules.zones import ZoneView

GOLD, FAINT = "#ffd866", "#cfe3d6"


def to_svg(view: View, *, zones: Sequence[str | tuple[str, int | None]] | None = None) -> str:
    """A view as an SVG image: text, which a notebook shows as the picture.

    Args:
        view: What to draw. For a `Game` with every card face up, pass `game.reveal()`.
        zones: Draw only these. A name means every zone so named, a pair such as `("hand", 0)`
            means one seat's, and `"recap"` means the last trick or round.

    Raises:
        SetupError: It is no view, or has no such zone.

    Examples:
        >>> import trickrules as tr
        >>> view = tr.new_game("pickle", seed=1).view(0)
        >>> to_svg(view, zones=["trick", ("hand", 0)]).count("data-card")
        10
    """
    if not isinstance(view, View):
        raise SetupError(f"to_svg takes game.view(seat) or game.reveal(), not {quote(view)}.")
    shown, recap = chosen(view, zones)
    tables = [_table(view, shown, is_recap=False)] if shown or zones is None else []
    if recap:
        title = text("Just played", colour=FAINT)
        tables.append(column([title, _table(view, recap, is_recap=True)], gap=10))
    lines = textwrap.wrap(str(view.details), 70)
    if view.turn is None:
        lines.append(f"Won by {seats(view.winners)}." if view.winners else "Nobody won.")
    return on_baize(column([*(text(line, size=14) for line in lines), row(tables, gap=36)], gap=10))


def zone_to_svg(zone: ZoneView) -> str:
    """A zone by itself, with every card that is known spread out."""
    if zone.played_by and len(zone.played_by) == len(zone.cards):
        names = [text(f"Seat {seat}", size=11) for seat in zone.played_by]
        cards = row(map(column, zip(names, _cards(zone), strict=True)), gap=8)
    else:
        cards = _spread(zone, per_row=27)
    return on_baize(column([cards, text(f"{_title(zone)} ({zone.count})", colour=FAINT, size=11)]))


def _table(view: View, zones: Sequence[ZoneView], *, is_recap: bool) -> Shape:
    crosses = [zone for zone in zones if zone.layout == "cross"]
    others = [zone for zone in zones if zone.layout != "cross"]
    if crosses or is_recap:
        return column([_crosses(view, crosses, is_recap), row(_zone(view, z) for z in others)], 14)
    shared = [zone for zone in others if zone.owner is None]
    middle = row(_zone(view, zone) for zone in shared if zone.layout == "trick")
    places = []
    for seat in range(view.rules.players):
        owned = row(_zone(view, zone, owned=True) for zone in others if zone.owner == seat)
        # A seat with no zone in the picture is named only to say whose card is whose in a trick.
        if owned.markup or middle.markup or len(zones) == len(view.zones):
            places.append((_bearing(view, seat), column([_name(view, seat), owned])))
    aside = row(_zone(view, zone) for zone in shared if zone.layout != "trick")
    return column([ring(middle, places, stretch=1.5), aside], gap=14)


def _bearing(view: View, seat: int) -> float:
    """The viewer sits at the bottom, and the seats go clockwise."""
    return 180 + 360 * (seat - (view.seat or 0)) / view.rules.players


def _name(view: View, seat: int, *, is_recap: bool = False) -> Shape:
    if is_recap:
        return text(f"Seat {seat}")
    words = f"Seat {seat}{' (you)' if seat == view.seat else ''}: {view.scores[seat]}"
    return text(f"▸ {words}", colour=GOLD) if seat == view.turn else text(words)


def _cards(zone: ZoneView) -> list[Shape]:
    return [*map(face, zone.cards), *[BACK] * (zone.count - len(zone.cards))]


def _title(zone: ZoneView) -> str:
    return zone.name if zone.owner is None else f"{zone.name} of seat {zone.owner}"


def _spread(zone: ZoneView, per_row: int = 13) -> Shape:
    cards = _cards(zone)
    known, hidden = cards[: len(zone.cards)], cards[len(zone.cards) :]
    fans = [fan(known, per_row=per_row)] * bool(known)
    fans += [fan(hidden, step=7, per_row=27)] * bool(hidden)
    return row(fans or [SPACE], gap=4)


def _zone(view: View, zone: ZoneView, *, owned: bool = False) -> Shape:
    caption = zone.name if owned else _title(zone)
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
        shape = _spread(zone)
    return column([shape, text(caption, colour=FAINT, size=11)])


def _crosses(view: View, zones: Sequence[ZoneView], is_recap: bool) -> Shape:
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
