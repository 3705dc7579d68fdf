"""The face of any card, and the back: first the outlines, and then how they are put together.

The middle of a card is (0, 0), and y runs down. The markup has no ids and no style sheet, so that
any number of drawings can share a page.
"""

import html
import math
from collections.abc import Iterable

from trickrules import Card, Suit
from trickrules.core.custom_cards import look_of
from trickrules.svg.shapes import Shape, ems

WIDTH, HEIGHT = 60, 84
PAPER, GOLD, LINE = "#fffdf7", "#f0bd45", "#2b2230"
BLUE, NAVY, SKIN, STEEL, BROWN = "#2c5aa8", "#23458a", "#fbdcbc", "#dde3ec", "#9a5a2c"
INK = "inherit"
"""The colour of the card that is being drawn."""

_STAR = "M0-10 3-3 10.5-2.5 4.7 2.5 6.5 10 0 6-6.5 10-4.7 2.5-10.5-2.5-3-3z"
SIGNS = {
    "♣": "M-1 3A4.7 4.7 0 1 1-3.4-2.3A4.7 4.7 0 1 1 3.4-2.3A4.7 4.7 0 1 1 1 3Q1 8 4 10H-4Q-1 8-1 3",
    "♦": "M0-11Q4-5 8.5 0Q4 5 0 11Q-4 5-8.5 0Q-4-5 0-11",
    "♥": "M0 10C-3 5-10 1-10-4C-10-11-1-11 0-4C1-11 10-11 10-4C10 1 3 5 0 10",
    "♠": "M0-11C3-6 9-3 9 2C9 7 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-9 7-9 2C-9-3-3-6 0-11",
    "★": _STAR,
    "☆": _STAR + "M0-5-1.7-1-5.7-1-2.6 2-3.6 6 0 3.7 3.6 6 2.6 2 5.7-1 1.7-1z",
}
"""Each is about 20 units across."""

_FOUR = ((-1, -3), (1, -3), (-1, 3), (1, 3))
_SIX = (*_FOUR, (-1, 0), (1, 0))
_EIGHT = (*_FOUR, (-1, -1), (1, -1), (-1, 1), (1, 1))
PIPS: dict[str, tuple[tuple[float, float], ...]] = {
    "1": ((0, 0),),
    "2": ((0, -3), (0, 3)),
    "3": ((0, -3), (0, 0), (0, 3)),
    "4": _FOUR,
    "5": (*_FOUR, (0, 0)),
    "6": _SIX,
    "7": (*_SIX, (0, -1.5)),
    "8": (*_SIX, (0, -1.5), (0, 1.5)),
    "9": (*_EIGHT, (0, 0)),
    "10": (*_EIGHT, (0, -2), (0, 2)),
}
"""The column and the row of each pip."""

PANEL = "M-12.5-38h25v76h-25z"
"""The strip between a card's two indices."""
FRAME = "M-12.5-38H23q3 0 3 3V5H12.5V38H-23q-3 0-3-3V-5H-12.5z"
"""All of a card but its margin and its indices."""
SKY = ((-3, -28, 9), (15, -27, 14), (20, -12, 6))
"""Where the signs of a card with no suit are scattered, and their sizes."""

# A figure is the top half of a picture: colours and outlines, from the back to the front.
_ROBE = (INK, "M-18 0Q-16-11-5-13H5Q16-11 18 0z")
_HEAD = (SKIN, "M-6-28v8c0 10 12 10 12 0v-8z")
_FEATURES = ("none", "M-4-23h2.5m-1 0v1.2M1.5-23H4m-1 0v1.2M0-22v2.5M-2-17q2 1.3 4 0")
KING = (
    (STEEL, "M17-12v-19l2-5 2 5v19zM19-30v18"),
    (GOLD, "M14-13h10v2.5h-3.5v7h-3v-7H14z"),
    _ROBE,
    (PAPER, "M-12-10-7 0H7l5-10-7-3H-5z"),
    (STEEL, "M-7-28Q-12-14-6-12L0-4 6-12Q12-14 7-28z"),
    (SKIN, "M-6-28v8q2 4 6 1 4 3 6-1v-8z"),
    _FEATURES,
    (INK, "M-7-30c0-8 14-8 14 0z"),
    (GOLD, "M-7-26-10-36-4-31 0-38 4-31 10-36 7-26zM-7.5-28h15"),
)
QUEEN = (
    ("#3f8f55", "M17-3q3-9 2-21 0 8 5 5-1 6-5 5z"),
    (INK, "M19-22c-6 0-6-7-5-10l3 2 2-4 2 4 3-2c1 3 1 10-5 10"),
    (GOLD, "M0-32c-13 0-6 13-12 21h24c-6-8 1-21-12-21"),
    _ROBE,
    (BLUE, "M-10-11-5 0H5l5-11z"),
    (SKIN, "M-2.5-16v3l-5 2Q0-1 7.5-11l-5-2v-3z"),
    (SKIN, "M0-28q-2 3-6 4c0 14 12 14 12 0q-4-1-6-4"),
    _FEATURES,
    (PAPER, "M-5-29-7-35-3-33 0-37 3-33 7-35 5-29q-5-2-10 0"),
)
JACK = (
    (PAPER, "M3-31Q9-40 23-35 19-27 3-31q9-4 16-3.5"),
    _ROBE,
    (GOLD, "M-12-10-2 0H6L-7-12.5zM12-10 2 0H-6L7-12.5z"),
    (PAPER, "M-6-15-8-10 0-8 8-10 6-15z"),
    (BROWN, "M-7-28q-3 8-2 12H9q1-4-2-12z"),
    _HEAD,
    _FEATURES,
    (BLUE, "M-7-26c-9-6 3-11 11-9s7 6 3 8z"),
)
KNIGHT = (
    (INK, "M2-35C19-35 22-16 16 0H5z"),
    (PAPER, "M-9 0Q-8-10 1-17L-5-15q-6 2-6-4l7-12v-6l5 4C14-32 15-15 12 0z"),
    (INK, "M-18 0q3-6 11-7Q5-3 15-10L18 0z"),
    (GOLD, "M-9-22l4 7 2-.7-5-8zM-6-9Q5-5 14-12l1 3Q5-2-8-6z"),
    (LINE, "M-2-27a1 1 0 1 0 0-.1"),
)
JESTER = (
    _ROBE,
    (PAPER, "M-5-15-14-6-6-8-5-1 0-7 5-1 6-8 14-6 5-15z"),
    _HEAD,
    _FEATURES,
    (PAPER, "M-3.5-18.5q3.5 1 7 0-3.5 6-7 0"),
    (INK, "M-3-27Q-4-38 8-37 2-34 4-27z"),
    (INK, "M0-26C1-36 18-38 19-24Q11-31 6-25zM0-26C-2-35-11-37-11-26Q-8-30-6-25z"),
    (PAPER, "M19-24a2 2 0 1 0 .1 0M9-39a2 2 0 1 0 .1 0M-10-27a2 2 0 1 0 .1 0"),
)
COURTS = {"K": KING, "Q": QUEEN, "J": JACK, "N": KNIGHT, "C": KNIGHT}
"""By the letter in the corner. A knight is also called a cavalier."""


def face(card: Card) -> Shape:
    """A card, face up. Its index lies in the left 17 units, which are all that a fan shows."""
    corner, sign, colour = look_of(card)
    index = _letters(card.label if card.is_joker else corner, -21, -31, size=19, room=13.5)
    index += _sign(sign, -21, -14.5, size=12)
    return _card(f'data-card="{card}" fill="{colour}"', _picture(card) + _both_ways(index))


def _picture(card: Card) -> str:
    """What lies between the indices. It goes by what is printed there, so it serves any pack."""
    corner, sign, colour = look_of(card)
    if card.is_joker:
        return _figure(JESTER, GOLD if card.is_red else BLUE)
    if card.suit is None:
        sky = "".join(_sign(sign, x, y, size=size) for x, y, size in SKY)
        return _ground(FRAME, colour) + _both_ways(sky) + _medal() + _sign(sign, 0, 0, size=19)
    if corner in COURTS:
        return _figure(COURTS[corner], GOLD)
    if corner == "A":
        return _sign(sign, 0, 0, size=27)
    # A game's own suit may run past ten, and its cards should look alike, so it has no pips.
    if corner in PIPS and isinstance(card.suit, Suit):
        pips = (_sign(sign, 6.2 * x, 9.8 * y, size=10.4) for x, y in PIPS[corner])
        return _ground(PANEL, GOLD) + "".join(pips)
    signs = _both_ways(f'<g fill="{PAPER}">{_sign(sign, 7.5, -28, size=12)}</g>')
    return _path(INK, FRAME) + signs + _medal() + _letters(corner, 0, 0, size=19, room=20)


def _figure(layers: Iterable[tuple[str, str]], ground: str) -> str:
    half = "".join(_path(*layer) for layer in layers)
    lines = f'stroke="{LINE}" stroke-width=".6" stroke-linejoin="round"'
    return f"{_ground(FRAME, ground)}<g {lines}>{_both_ways(half)}</g>"


def _ground(outline: str, colour: str) -> str:
    return f'<path d="{outline}" fill="{colour}" fill-opacity=".18" stroke="{colour}"/>'


def _medal() -> str:
    turns = [(math.pi * n / 16, 14.5 if n % 2 else 17.5) for n in range(32)]
    points = " ".join(f"{r * math.sin(turn):.1f} {r * math.cos(turn):.1f}" for turn, r in turns)
    return _path(GOLD, f"M{points}z") + f'<circle r="12.5" fill="{PAPER}"/>'


def _sign(sign: str, x: float, y: float, *, size: float) -> str:
    """A suit's sign, which is upside down on the lower half of a card."""
    if sign not in SIGNS:
        return _letters(sign, x, y, size=size * 1.15, room=size * 1.15)
    scale = size / 20 * (-1 if y > 0 else 1)
    return f'<path transform="translate({x:g} {y:g})scale({scale:g})" d="{SIGNS[sign]}"/>'


def _letters(words: str, x: float, y: float, *, size: float, room: float) -> str:
    """Text round a point. To fit the room it is made narrower, and only then smaller."""
    size = min(size, 1.7 * room / ems(words))
    squeeze = min(1, room / (size * ems(words)))
    return (
        f'<text transform="translate({x:g} {y:g})scale({squeeze:.2g} 1)" y="{0.35 * size:.1f}" '
        f'font-size="{size:.3g}" font-weight="bold" text-anchor="middle">'
        f"{html.escape(words)}</text>"
    )


def _path(fill: str, outline: str) -> str:
    return f'<path fill="{fill}" d="{outline}"/>'


def _both_ways(half: str) -> str:
    return f'{half}<g transform="rotate(180)">{half}</g>'


def _card(attributes: str, picture: str) -> Shape:
    card = f'<rect x="-29.5" y="-41.5" width="59" height="83" rx="5" fill="{PAPER}" stroke="#888"/>'
    markup = f'<g transform="translate(30 42)" {attributes}>{card}{picture}</g>'
    return Shape(WIDTH, HEIGHT, markup)


def _back() -> str:
    # The lattice is the path of a ball that bounces from corner to corner of a 52 by 76 box.
    bounces = sorted({*range(0, 989, 52), *range(0, 989, 76)})
    lattice = " ".join(f"{abs(t % 104 - 52) - 26} {abs(t % 152 - 76) - 38}" for t in bounces)
    return (
        f'<rect x="-26" y="-38" width="52" height="76" rx="2" fill="{NAVY}"/>'
        f'<path d="M{lattice}" fill="none" stroke="#7f9bd4" stroke-width=".7"/>'
        f'<path d="M0-20 15 0 0 20-15 0z" fill="{NAVY}" stroke="{GOLD}" stroke-width="1.5"/>'
        + _path(GOLD, "M0-12Q1-1 9 0Q1 1 0 12Q-1 1-9 0Q-1-1 0-12")
    )


BACK = _card('class="back"', _back())
SPACE = Shape(WIDTH, HEIGHT, '<rect width="60" height="84" rx="5" fill-opacity=".15"/>')
