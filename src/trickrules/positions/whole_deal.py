"""All four hands in one text, as PBN writes them: `N:AKQ2.J54.T98.762 - - -`."""

import re

from trickrules._support.text import quote
from trickrules.errors import SetupError

COMPASS = "NESW"
LONGEST_TEXT = 1000
_DEAL = re.compile(rf"\s*([{COMPASS}{COMPASS.lower()}])\s*:(.*)", re.DOTALL)
_UNKNOWN = ("-", "\N{EN DASH}", "\N{EM DASH}", "...")


def hands_of(text: str, players: int) -> list[str]:
    """The text of each hand, by seat. The letter says whose is written first."""
    if players != len(COMPASS):
        raise SetupError(f"hands must list one entry a seat, {players} in all, not {quote(text)}.")
    if len(text) > LONGEST_TEXT or not (deal := _DEAL.fullmatch(text)):
        raise SetupError(
            "hands must list one entry a seat, or start with N:, E:, S: or W: as in "
            f"'N:AK.Q.J.2 - - -', not {quote(text)}."
        )
    hands = ["" if hand in _UNKNOWN else hand for hand in deal[2].split()]
    if len(hands) != players:
        raise SetupError(
            f"A deal has 4 hands with spaces between them, not {len(hands)}. "
            "Write - for a hand that is unknown."
        )
    first = COMPASS.index(deal[1].upper())
    return [hands[(seat - first) % players] for seat in range(players)]
