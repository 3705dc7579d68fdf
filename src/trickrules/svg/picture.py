"""Where a scene's areas go in the picture: seats round a trick, or arms round a centre."""

import textwrap
from collections.abc import Sequence
from typing import Any

from trickrules import Card, SetupError, View, ZoneView
from trickrules._support.checks import is_list, is_whole
from trickrules._support.text import listing, quote
from trickrules.scenes import Area, Scene
from trickrules.svg.cards import BACK, HEIGHT, SPACE, WIDTH, face
from trickrules.svg.shapes import Shape, column, image, on_baize, panel, place, ring, row, text

GOLD, FAINT = "#ffd866", "#cfe3d6"


def to_svg(
    view: View | Scene | Card | None, *, zones: Sequence[str | tuple[str, int | None]] | None = None
) -> str:
    """A view, a scene or one card as an SVG image: text, which a notebook shows as the picture.

    Args:
        view: What to draw. For a `Game` with every card face up, pass `game.reveal()`. For names
            or another language, pass a scene. `None` is a card that is not known, and draws a back.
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
    if view is None:
        return image(BACK, "face-down card")
    if isinstance(view, Card):
        return image(face(view), view.name)
    if not isinstance(view, View | Scene):
        raise SetupError(
            f"to_svg takes game.view(seat) or game.reveal(), a scene or a card, not {quote(view)}."
        )
    scene = view if isinstance(view, Scene) else Scene.of(view)
    if zones is None:
        areas = [area for area in scene.areas if area.count or area.layout != "pile"]
        return _picture(scene, areas, scene.recap, is_whole=True)
    choices = zones if is_list(zones) and not _is_pair(zones) else [zones]
    meant = [zone for choice in choices for zone in _zones_meant(scene.view, choice)]
    areas = [a for a, zone in zip(scene.areas, scene.view.zones, strict=True) if zone in meant]
    return _picture(scene, areas, scene.recap if "recap" in choices else (), is_whole=False)


def zone_to_svg(zone: ZoneView) -> str:
    """A zone by itself, with every card that is known spread out."""
    cards = [*map(face, zone.cards)]
    if zone.played_by and len(zone.played_by) == len(cards):
        shape = _played(cards, [f"Seat {seat}" for seat in zone.played_by])
    else:
        shape = _spread(cards, zone.count - len(cards), per_row=27)
    title = zone.name if zone.owner is None else f"{zone.name} of seat {zone.owner}"
    return on_baize(column([shape, _faint(f"{title} ({zone.count})")]), title)


def _is_pair(value: Any) -> bool:
    is_named = is_list(value) and len(value) == 2 and isinstance(value[0], str)
    return is_named and (value[1] is None or is_whole(value[1]))


def _zones_meant(view: View, choice: Any) -> list[ZoneView]:
    if _is_pair(choice):
        return [view.zone(*choice)]
    if not isinstance(choice, str):
        raise SetupError(f"Give a zone as 'trick' or as ('hand', 0), not as {quote(choice)}.")
    if choice not in (names := dict.fromkeys([*(zone.name for zone in view.zones), "recap"])):
        raise SetupError(f"There is no zone {quote(choice)}. Choose {listing(map(quote, names))}.")
    return [zone for zone in view.zones if zone.name == choice]


def _picture(scene: Scene, areas: Sequence[Area], recap: Sequence[Area], *, is_whole: bool) -> str:
    """The words, then the table, and then a tray with whatever belongs to no seat."""
    aside = [each for each in areas if each.owner is None and each.layout not in ("trick", "cross")]
    table = _table(scene, [area for area in areas if area not in aside], is_whole=is_whole)
    below = [*(_area(scene, area) for area in aside), _unseated(scene, recap, is_recap=True)]
    if is_whole and scene.auction and scene.is_calling:
        columns = zip(scene.auction.columns, *scene.auction.rows, strict=True)
        below.append(row(column([_faint(name), *map(text, calls)]) for name, *calls in columns))
    sentences = [scene.status, " · ".join(scene.facts), *(line.text for line in scene.result)]
    sentences += [scene.prompt] if scene.view.turn is None else []
    lines = [text(line, size=16) for each in sentences for line in textwrap.wrap(each, 72)]
    tray = panel(tray, "#164e32", 10) if (tray := row(below, gap=28)).markup else tray
    return on_baize(column([column(lines), table, tray], gap=16), scene.status)


def _table(scene: Scene, areas: Sequence[Area], *, is_whole: bool) -> Shape:
    if any(area.layout == "cross" for area in areas):
        return _unseated(scene, areas, is_recap=False)
    tricks = [area for area in areas if area.layout == "trick"]
    places = []
    for seat in range(len(scene.plates)):
        own = [_area(scene, area) for area in areas if area.owner == seat and area not in tricks]
        # A seat with no zone in the picture is named only to say whose card is whose in a trick.
        if own or tricks or is_whole:
            bearing = _bearing(scene, seat)
            owned = column(own) if bearing % 180 else row(own)
            places.append((bearing, column([_plate(scene, seat), owned])))
    return ring(row(_area(scene, area) for area in tricks), places, stretch=1.2)


def _unseated(scene: Scene, areas: Sequence[Area], *, is_recap: bool) -> Shape:
    """Areas with no ring of seats: any crosses, and then the rest in a row."""
    crosses = [area for area in areas if area.layout == "cross"]
    rest = row(_area(scene, area, is_recap=is_recap) for area in areas if area not in crosses)
    return column([_crosses(scene, crosses, is_recap=is_recap), rest], gap=14)


def _bearing(scene: Scene, seat: int) -> float:
    """The viewer sits at the bottom, and the seats go clockwise."""
    return 180 + 360 * (seat - (scene.seat or 0)) / len(scene.plates)


def _plate(scene: Scene, seat: int) -> Shape:
    plate = scene.plates[seat]
    who = f"{plate.name} ({plate.role})" if plate.role else plate.name
    words = f"{who}: {plate.score}{' ★' * plate.is_leading}"
    name = text(f"▸ {words}", colour=GOLD) if plate.is_to_act else text(words)
    return column([name, _faint(" · ".join(plate.notes))] if plate.notes else [name], gap=0)


def _faint(words: str) -> Shape:
    return text(words, colour=FAINT, size=13)


def _cards(area: Area) -> list[Shape]:
    """Each card with its label, and then a back for each that is not known."""
    faces = [*map(_labelled, map(face, area.cards), area.labels)]
    return faces + [BACK] * (area.count - len(faces))


def _labelled(card: Shape, words: str) -> Shape:
    """A card with a few words, if there are any, on a tag at its foot."""
    tag = panel(text(words, colour="#1a1a1a", size=11), GOLD, 2)
    return Shape(WIDTH, HEIGHT, card.markup + tag.at(-1, HEIGHT - 16)) if words else card


def _fan(cards: Sequence[Shape], step: float = 17, per_row: int = 13) -> Shape:
    """Overlapping cards, or an empty space for none."""
    spots = (divmod(number, per_row) for number in range(max(1, len(cards))))
    pairs = zip(spots, cards or [SPACE], strict=True)
    return place((across * step, down * 40, card) for (down, across), card in pairs)


def _spread(faces: Sequence[Shape], hidden: int, per_row: int = 18) -> Shape:
    fans = [_fan(faces, per_row=per_row)] if faces else []
    fans += [_fan([BACK] * hidden, step=6, per_row=27)] if hidden else []
    return row(fans or [SPACE], gap=4)


def _played(cards: Sequence[Shape], names: Sequence[str]) -> Shape:
    return row(map(column, zip(cards, map(_faint, names), strict=True)), gap=8)


def _area(scene: Scene, area: Area, *, is_recap: bool = False) -> Shape:
    caption, cards = f"{area.title} {area.caption}".strip(), _cards(area)
    if is_recap and len(area.played_by) == len(cards) > 0:
        shape = _played(cards, [scene.plates[seat].name for seat in area.played_by])
    elif area.layout == "trick":
        played, seats = dict(zip(area.played_by, cards, strict=False)), range(len(scene.plates))
        around = [(_bearing(scene, seat), played.get(seat, SPACE)) for seat in seats]
        shape = ring(Shape(0, 0, ""), around) if area.played_by or not cards else _fan(cards)
        if area.owner is None:
            return shape
    elif area.layout == "pile":
        caption += f" ({area.count})"
        # A pile shows its top card, unless the whole table has been turned face up.
        is_revealed = all(len(each.cards) == each.count for each in scene.areas)
        shape = _fan(cards if is_revealed else cards[-1:], per_row=12)
    else:
        shape = _spread([*map(face, area.cards)], area.count - len(area.cards))
    return column([shape, _faint(caption)])


def _crosses(scene: Scene, areas: Sequence[Area], *, is_recap: bool) -> Shape:
    """One cross with a seat for each arm or, if seats have several cards, a cross for each."""

    def name(seat: int) -> Shape:
        return text(scene.plates[seat].name) if is_recap else _plate(scene, seat)

    shared = [area for area in areas if area.owner is None]
    centre = row(column([_fan(_cards(area)), text(area.caption, colour=GOLD)]) for area in shared)
    held = [(name(area.owner), area) for area in areas if area.owner is not None]
    if len(held) > 1 and all(area.count <= 1 for _, area in held):
        arms = [column([title, _fan(_cards(area))]) for title, area in held]
        # Anticlockwise from the top left.
        return ring(centre, [(-45 - 360 * n / len(arms), arm) for n, arm in enumerate(arms)])
    crosses = []
    for title, area in held:
        cards = _cards(area)
        # Four cards lie in reading order. More go clockwise from the top left.
        around = [-45 + 360 * n / len(cards) for n in range(len(cards))]
        angles = [-45, 45, 225, 135] if len(cards) == 4 else around
        crosses.append(column([title, ring(centre, list(zip(angles, cards, strict=True)))]))
    return column([row(crosses[:2], 28), row(crosses[2:], 28)], gap=18) if crosses else centre
