"""The face of any card, and the back.

The markup has no ids and no style sheet, so that any number of drawings can share a page.
"""

import html
import math
from collections.abc import Iterable

from trickrules.core.cards import Card, Suit
from trickrules.core.custom_cards import look_of
from trickrules.svg import art
from trickrules.svg.art import BLUE, GOLD, INK, LINE, NAVY, PAPER
from trickrules.svg.shapes import Shape, ems

WIDTH, HEIGHT = 60, 84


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
        return _figure(art.JESTER, GOLD if card.is_red else BLUE)
    if card.suit is None:
        sky = "".join(_sign(sign, x, y, size=size) for x, y, size in art.SKY)
        return _ground(art.FRAME, colour) + _both_ways(sky) + _medal() + _sign(sign, 0, 0, size=19)
    if corner in art.COURTS:
        return _figure(art.COURTS[corner], GOLD)
    if corner == "A":
        return _sign(sign, 0, 0, size=27)
    # A game's own suit may run past ten, and its cards should look alike, so it has no pips.
    if corner in art.PIPS and isinstance(card.suit, Suit):
        pips = (_sign(sign, 6.2 * x, 9.8 * y, size=10.4) for x, y in art.PIPS[corner])
        return _ground(art.PANEL, GOLD) + "".join(pips)
    signs = _both_ways(f'<g fill="{PAPER}">{_sign(sign, 7.5, -28, size=12)}</g>')
    return _path(INK, art.FRAME) + signs + _medal() + _letters(corner, 0, 0, size=19, room=20)


def _figure(layers: Iterable[tuple[str, str]], ground: str) -> str:
    half = "".join(_path(*layer) for layer in layers)
    lines = f'stroke="{LINE}" stroke-width=".6" stroke-linejoin="round"'
    return f"{_ground(art.FRAME, ground)}<g {lines}>{_both_ways(half)}</g>"


def _ground(outline: str, colour: str) -> str:
    return f'<path d="{outline}" fill="{colour}" fill-opacity=".18" stroke="{colour}"/>'


def _medal() -> str:
    turns = [(math.pi * n / 16, 14.5 if n % 2 else 17.5) for n in range(32)]
    points = " ".join(f"{r * math.sin(turn):.1f} {r * math.cos(turn):.1f}" for turn, r in turns)
    return _path(GOLD, f"M{points}z") + f'<circle r="12.5" fill="{PAPER}"/>'


def _sign(sign: str, x: float, y: float, *, size: float) -> str:
    """A suit's sign, which is upside down on the lower half of a card."""
    if sign not in art.SIGNS:
        return _letters(sign, x, y, size=size * 1.15, room=size * 1.15)
    scale = size / 20 * (-1 if y > 0 else 1)
    return f'<path transform="translate({x:g} {y:g})scale({scale:g})" d="{art.SIGNS[sign]}"/>'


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
