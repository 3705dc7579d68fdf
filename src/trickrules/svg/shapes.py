"""Pieces of SVG that know their size: cards, text, and ways to arrange them."""

from __future__ import annotations

import html
import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from unicodedata import east_asian_width

import attrs

from trickrules._support.text import printable
from trickrules.core.cards import Card
from trickrules.core.custom_cards import look_of

CARD_WIDTH, CARD_HEIGHT = 44, 62
FAN_STEP = 22
GAP = 8
MARGIN = 18


@attrs.frozen
class Shape:
    """Markup that fits between (0, 0) and (width, height)."""

    width: float
    height: float
    markup: str


class Picture(str):
    """The text of an SVG image, which a notebook shows as that image."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def on_baize(body: Shape) -> Picture:
    """A whole image, with the shape on a green table."""
    width, height = round(body.width + 2 * MARGIN), round(body.height + 2 * MARGIN)
    baize = f'<rect width="{width}" height="{height}" rx="16" fill="#1d6340"/>'
    return image(body, MARGIN, baize)


def image(body: Shape, margin: int = 1, background: str = "") -> Picture:
    """A whole image of a shape."""
    width, height = round(body.width + 2 * margin), round(body.height + 2 * margin)
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" style="max-width:100%;height:auto" font-family="sans-serif" role="img">'
        f'{background}<g transform="translate({margin} {margin})">{body.markup}</g></svg>'
    )


def text(words: str, *, colour: str = "#fff", size: int = 13) -> Shape:
    """One centred line. Whatever is in `words` stays text."""
    width = size * sum(1 if east_asian_width(char) in ("W", "F") else 0.58 for char in words)
    safe = html.escape(printable(words, " "))
    return Shape(
        width,
        size * 1.3,
        f'<text x="{width / 2:.0f}" y="{size}" font-size="{size}" fill="{colour}" '
        f'text-anchor="middle">{safe}</text>',
    )


def _blank(style: str, contents: str = "") -> Shape:
    outline = f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" {style}/>'
    return Shape(CARD_WIDTH, CARD_HEIGHT, outline + contents)


BACK = _blank('class="back" fill="#2f4f8f" stroke="#dfe6f5" stroke-width="1.5"')
SPACE = _blank('fill="none" stroke="#fff" stroke-opacity=".35" stroke-dasharray="4 3"')


def face(card: Card) -> Shape:
    """A card, face up."""
    corner, sign, colour = map(html.escape, look_of(card))
    upper, lower = (corner, sign) if card.suit else (sign, corner)
    return _blank(
        'fill="#fffdf7" stroke="#555"',
        f'<g fill="{colour}" text-anchor="middle" font-size="14" data-card="{card}">'
        f'<text x="12" y="16" font-weight="bold">{upper}</text><text x="12" y="31">{lower}</text>'
        f'<text x="32" y="55" font-size="20">{sign}</text></g>',
    )


def labelled(card: Shape, words: str) -> Shape:
    """A card with a few words, if there are any, in its free corner."""
    label = f'<g transform="translate(3 46)">{text(words, colour="#1d6340", size=10).markup}</g>'
    return attrs.evolve(card, markup=card.markup + label) if words else card


def place(shapes: Iterable[tuple[float, float, Shape]]) -> Shape:
    """Shapes with their centres at given points, as one shape."""
    boxes = [(x - shape.width / 2, y - shape.height / 2, shape) for x, y, shape in shapes]
    if not boxes:
        return Shape(0, 0, "")
    left, top = min(x for x, _, _ in boxes), min(y for _, y, _ in boxes)
    return Shape(
        max(x + shape.width for x, _, shape in boxes) - left,
        max(y + shape.height for _, y, shape in boxes) - top,
        "".join(
            f'<g transform="translate({x - left:.0f} {y - top:.0f})">{shape.markup}</g>'
            for x, y, shape in boxes
        ),
    )


def fan(cards: Sequence[Shape], step: float = FAN_STEP, per_row: int = 13) -> Shape:
    """Overlapping cards, or a dashed space for none."""
    spots = (divmod(number, per_row) for number in range(max(1, len(cards))))
    pairs = zip(spots, cards or [SPACE], strict=True)
    return place((across * step, down * 38, card) for (down, across), card in pairs)


def row(shapes: Iterable[Shape], gap: float = 2 * GAP) -> Shape:
    """Shapes side by side, with their bottoms in line."""
    placed, left = [], 0.0
    for shape in shapes:
        placed.append((left + shape.width / 2, -shape.height / 2, shape))
        left += shape.width + gap
    return place(placed)


def column(shapes: Iterable[Shape], gap: float = GAP / 2) -> Shape:
    """Shapes one above another, centred."""
    placed, top = [], 0.0
    for shape in shapes:
        if shape.markup:
            placed.append((0.0, top + shape.height / 2, shape))
            top += shape.height + gap
    return place(placed)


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
