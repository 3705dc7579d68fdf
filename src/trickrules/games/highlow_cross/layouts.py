"""The three ways to lay out the cross."""

from typing import Literal, TypeAlias

from trickrules import SetupError

Layout: TypeAlias = Literal["table", "solo", "multi"]

PILE_SIZES = range(1, 6)
ARMS = range(4, 9)  # Four make the cross. Ruling: an asterisk has at most eight.
# For a form: the lowest and highest of each option, in each layout.
RANGES = {
    "table": {"players": (4, 8), "cards_each": (1, 1)},
    "solo": {"players": (1, 1), "cards_each": (4, 8)},
    "multi": {"players": (2, 4), "cards_each": (4, 8)},
}


def layout_of(players: int, cards_each: int) -> Layout:
    """Which layout these numbers make, or a `SetupError`."""
    if type(cards_each) is int:
        if players in ARMS and cards_each == 1:
            return "table"
        if players <= 4 and cards_each in ARMS:
            return "solo" if players == 1 else "multi"
    is_short = isinstance(cards_each, int) and abs(cards_each) < 1000
    given = f"cards_each={cards_each}" if is_short else "that cards_each"
    message = (
        f"No layout has players={players} with {given}. "
        "Choose table (4 to 8 players, 1 card each), solo (1 player, 4 to 8 cards) "
        "or multi (2 to 4 players, 4 to 8 cards each)."
    )
    least, most = (ARMS[0], ARMS[-1]) if players <= 4 else (None, None)
    facts = {"players": players, "least": least, "most": most, "may_have_one": players == 4}
    raise SetupError.of_option("cards_each", "no_layout", message, **facts)
