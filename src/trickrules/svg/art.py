"""The outlines that cards are drawn from. The middle of a card is (0, 0), and y runs down."""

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
