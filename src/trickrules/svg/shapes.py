"""Pieces of SVG that know their size, and ways to arrange them."""

import html
import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple
from unicodedata import east_asian_width

from trickrules._support.text import printable

GAP = 8


class Shape(NamedTuple):
    """Markup that fits between (0, 0) and (width, height)."""

    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        """The markup, with its top left corner moved to a point."""
        return f'<g transform="translate({x:.0f} {y:.0f})">{self.markup}</g>'


class Picture(str):
    """The text of an SVG image, which a notebook shows as that image."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def panel(body: Shape, colour: str, margin: int) -> Shape:
    """A shape on a rounded rectangle."""
    width, height = round(body.width + 2 * margin), round(body.height + 2 * margin)
    ground = f'<rect width="{width}" height="{height}" rx="{margin + 4}" fill="{colour}"/>'
    return Shape(width, height, ground + body.at(margin, margin))


def on_baize(body: Shape, label: str) -> Picture:
    """A whole image, with the shape on a green table. It shrinks to fit a narrow page."""
    return image(panel(body, "#1d6340", 16), label, ' style="max-width:100%;height:auto"')


def image(body: Shape, label: str, attributes: str = "") -> Picture:
    """A whole image of a shape, with a label for those who cannot see it."""
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {body.width} {body.height}" '
        f'width="{body.width}" height="{body.height}" font-family="Arial,Helvetica,sans-serif" '
        f'role="img" aria-label="{_escape(label)}"{attributes}>{body.markup}</svg>'
    )


def text(words: str, *, colour: str = "#fff", size: int = 15) -> Shape:
    """One centred line. Whatever is in `words` stays text."""
    width = size * ems(words)
    return Shape(
        width,
        size * 1.3,
        f'<text x="{width / 2:.0f}" y="{size}" font-size="{size}" fill="{colour}" '
        f'text-anchor="middle">{_escape(words)}</text>',
    )


def ems(words: str) -> float:
    """About how wide some text is, at a font size of 1."""
    return sum(map(_width, words))


def _width(char: str) -> float:
    if char in "MWmw" or east_asian_width(char) in ("W", "F"):
        return 1
    return 0.74 if char.isupper() else 0.56


def _escape(words: str) -> str:
    return html.escape(printable(words, " "))


def place(shapes: Iterable[tuple[float, float, Shape]]) -> Shape:
    """Shapes with their centres at given points, as one shape."""
    boxes = [(x - shape.width / 2, y - shape.height / 2, shape) for x, y, shape in shapes]
    if not boxes:
        return Shape(0, 0, "")
    left, top = min(x for x, _, _ in boxes), min(y for _, y, _ in boxes)
    return Shape(
        max(x + shape.width for x, _, shape in boxes) - left,
        max(y + shape.height for _, y, shape in boxes) - top,
        "".join(shape.at(x - left, y - top) for x, y, shape in boxes),
    )


def row(shapes: Iterable[Shape], gap: float = 2 * GAP) -> Shape:
    """Shapes side by side, with their tops in line."""
    drawn = [each for each in shapes if each.markup]
    lefts = zip(drawn, accumulate([each.width + gap for each in drawn], initial=0), strict=False)
    return place((left + each.width / 2, each.height / 2, each) for each, left in lefts)


def column(shapes: Iterable[Shape], gap: float = GAP / 2) -> Shape:
    """Shapes one above another, centred."""
    drawn = [each for each in shapes if each.markup]
    tops = zip(drawn, accumulate([each.height + gap for each in drawn], initial=0), strict=False)
    return place((0, top + each.height / 2, each) for each, top in tops)


def ring(middle: Shape, around: Sequence[tuple[float, Shape]], stretch: float = 1) -> Shape:
    """Shapes round another, as near as they fit. Angles are in degrees, clockwise from the top."""
    radius = 30.0
    while True:
        placed = [(0.0, 0.0, middle)] + [
            (stretch * radius * math.sin(turn), -radius * math.cos(turn), shape)
            for turn, shape in ((math.radians(angle), shape) for angle, shape in around)
        ]
        if all(
            abs(x - x2) >= (one.width + other.width + GAP) / 2
            or abs(y - y2) >= (one.height + other.height + GAP) / 2
            for (x, y, one), (x2, y2, other) in combinations(placed, 2)
        ):
            return place(placed)
        radius *= 1.04
