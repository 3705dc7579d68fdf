"""Where a scene's areas go in the picture: seats round a trick, or arms round a centre."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from trickrules._support.text import quote
from trickrules.core.cards import Card
from trickrules.core.view import View
from trickrules.core.zones import ZoneView
from trickrules.errors import SetupError
from trickrules.scenes import Area, Grid, Scene
from trickrules.svg.choosing import chosen
from trickrules.svg.shapes import (
    BACK,
    SPACE,
    Shape,
    column,
    face,
    fan,
    image,
    labelled,
    on_baize,
    ring,
    row,
    text,
)

GOLD, FAINT = "#ffd866", "#cfe3d6"


def to_svg(
    view: View | Scene | Card, *, zones: Sequence[str | tuple[str, int | None]] | None = None
) -> str:
    """A view, a scene or one card as an SVG image: text, which a notebook shows as the picture.

    Args:
        view: What to draw. For a `Game` with every card face up, pass `game.reveal()`. For names
            or another language, pass a scene.
        zones: Draw only these. A name means every zone so named, a pair such as `("hand", 0)`
            means one seat's, and `"recap"` means the last trick or round.

    Raises:
        SetupError: It is none of those, or has no such zone.

    Examples:
        >>> import trickrules as tr
        >>> view = tr.new_game("pickle", seed=1).view(0)
        >>> to_svg(view, zones=["trick", ("hand", 0)]).count("data-card")
        10
    """
    if isinstance(view, Card):
        return image(face(view))
    if not isinstance(view, View | Scene):
        raise SetupError(
            f"to_svg takes game.view(seat) or game.reveal(), a scene or a card, not {quote(view)}."
        )
    scene = view if isinstance(view, Scene) else Scene.of(view)
    shown, recap = chosen(scene, zones)
    tables = [_table(scene, shown, is_recap=False)] if shown or zones is None else []
    tables += [_table(scene, recap, is_recap=True)] if recap else []
    if zones is None and scene.auction and scene.is_calling:
        tables.append(_grid(scene.auction))
    sentences = [scene.status, " · ".join(scene.facts), *(line.text for line in scene.result)]
    sentences += [scene.prompt] if scene.view.turn is None else []
    lines = [text(line, size=14) for each in sentences for line in textwrap.wrap(each, 70)]
    return on_baize(column([*lines, row(tables, gap=36)], gap=10))


def zone_to_svg(zone: ZoneView) -> str:
    """A zone by itself, with every card that is known spread out."""
    cards = [*map(face, zone.cards)]
    if zone.played_by and len(zone.played_by) == len(cards):
        names = [text(f"Seat {seat}", size=11) for seat in zone.played_by]
        shape = row(map(column, zip(names, cards, strict=True)), gap=8)
    else:
        shape = _spread([cards] if cards else [], zone.count - len(cards), per_row=27)
    title = zone.name if zone.owner is None else f"{zone.name} of seat {zone.owner}"
    return on_baize(column([shape, _faint(f"{title} ({zone.count})")]))


def _table(scene: Scene, areas: Sequence[Area], *, is_recap: bool) -> Shape:
    crosses = [area for area in areas if area.layout == "cross"]
    others = [area for area in areas if area.layout != "cross"]
    if crosses or is_recap:
        rest = row(_area(scene, area) for area in others)
        return column([_crosses(scene, crosses, is_recap), rest], 14)
    tricks = [area for area in others if area.layout == "trick"]
    middle, places = row(_area(scene, area) for area in tricks), []
    for plate in scene.plates:
        own = [area for area in others if area.owner == plate.seat and area not in tricks]
        owned = row(_area(scene, area) for area in own)
        # A seat with no zone in the picture is named only to say whose card is whose in a trick.
        if owned.markup or middle.markup or len(areas) == len(scene.areas):
            places.append((_bearing(scene, plate.seat), column([_plate(scene, plate.seat), owned])))
    aside = row(_area(scene, each) for each in others if each.owner is None and each not in tricks)
    return column([ring(middle, places, stretch=1.5), aside], gap=14)


def _bearing(scene: Scene, seat: int) -> float:
    """The viewer sits at the bottom, and the seats go clockwise."""
    return 180 + 360 * (seat - (scene.seat or 0)) / len(scene.plates)


def _plate(scene: Scene, seat: int) -> Shape:
    plate = scene.plates[seat]
    words = (
        f"{plate.name}{plate.role and f' ({plate.role})'}: {plate.score}{' ★' * plate.is_leading}"
    )
    name = text(f"▸ {words}", colour=GOLD) if plate.is_to_act else text(words)
    return column([name, _faint(" · ".join(plate.notes))] if plate.notes else [name], gap=0)


def _faint(words: str) -> Shape:
    return text(words, colour=FAINT, size=11)


def _grid(grid: Grid) -> Shape:
    columns = zip(grid.columns, *grid.rows, strict=True)
    return row(column([_faint(name), *map(text, cells)]) for name, *cells in columns)


def _cards(area: Area) -> list[Shape]:
    """Each card with its label, and then a back for each that is not known."""
    faces = [*map(labelled, map(face, area.cards), area.labels)]
    return faces + [BACK] * (area.count - len(faces))


def _spread(groups: Sequence[Sequence[Shape]], hidden: int, per_row: int = 13) -> Shape:
    fans = [fan(group, per_row=per_row) for group in groups]
    fans += [fan([BACK] * hidden, step=7, per_row=27)] * bool(hidden)
    return row(fans or [SPACE], gap=4)


def _area(scene: Scene, area: Area) -> Shape:
    caption, cards = f"{area.title} {area.caption}".strip(), _cards(area)
    if area.layout == "trick":
        played, seats = dict(zip(area.played_by, cards, strict=False)), range(len(scene.plates))
        around = [(_bearing(scene, seat), played.get(seat, SPACE)) for seat in seats]
        shape = ring(Shape(0, 0, ""), around) if area.played_by or not cards else fan(cards)
        return shape if area.owner is None else column([shape, _faint(caption)])
    if area.layout == "pile":
        caption += f" ({area.count})"
        # A pile shows its top card, unless the whole table has been turned face up.
        is_revealed = all(len(each.cards) == each.count for each in scene.areas)
        shape = fan(cards if is_revealed else cards[-1:], per_row=12)
    else:
        groups = [[*map(face, group)] for group in area.groups]
        shape = _spread(groups, area.count - len(area.cards))
    return column([shape, _faint(caption)])


def _crosses(scene: Scene, areas: Sequence[Area], is_recap: bool) -> Shape:
    """One cross with a seat for each arm or, if seats have several cards, a cross for each."""

    def name(seat: int) -> Shape:
        return text(scene.plates[seat].name) if is_recap else _plate(scene, seat)

    shared = [area for area in areas if area.owner is None]
    centre = row(column([fan(_cards(area)), text(area.caption, colour=GOLD)]) for area in shared)
    held = [(name(area.owner), area) for area in areas if area.owner is not None]
    if len(held) > 1 and all(area.count <= 1 for _, area in held):
        arms = [column([title, fan(_cards(area))]) for title, area in held]
        # Anticlockwise from the top left.
        return ring(centre, [(-45 - 360 * n / len(arms), arm) for n, arm in enumerate(arms)])
    crosses = []
    for title, area in held:
        cards = _cards(area)
        # Four cards lie in reading order. More go clockwise from the top left.
        angles = (
            [-45, 45, 225, 135]
            if len(cards) == 4
            else [-45 + 360 * n / len(cards) for n in range(len(cards))]
        )
        crosses.append(column([title, ring(centre, list(zip(angles, cards, strict=True)))]))
    return column([row(crosses[:2], 28), row(crosses[2:], 28)], gap=18) if crosses else centre
