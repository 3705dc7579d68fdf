"""Cut a LIN file into boards, and have endplay read one.

endplay gives up on a whole file for a broadcast's commentary or its eight names, so it is given
only the pairs that a game needs, one board at a time.
"""

import re
from collections.abc import Iterator
from typing import Any

from trickrules import RecordError
from trickrules.games.bridge.written import NO_CONTRACT, Written

_HEADINGS = ("qx", "ah", "md", "sv")  # A room and number, a title, the deal, the vulnerability.
_MOVES = ("mb", "pc")  # A call, and a card.
_LONGEST_NAMES = 1000  # They are read again for each board.


def split(text: str) -> Iterator[Written]:
    """Each board. Its `facts` are its pairs, with a space between the values of one key."""
    parts = [part.strip() for part in text.replace("\n", "").split("|")]
    boards: list[dict[str, list[str]]] = [{}]
    players = ""
    for key, value in zip(map(str.lower, parts[::2]), parts[1::2], strict=False):
        if key in _HEADINGS and (key in boards[-1] or "mb" in boards[-1]):
            boards.append({})
        if key == "pn":
            players = value[:_LONGEST_NAMES]
        elif key == "md":
            boards[-1] |= {key: [value], "pn": [players]}
        elif key in _HEADINGS + _MOVES:
            boards[-1].setdefault(key, []).append(value)
    for board in boards:
        if "md" in board:
            facts = {key: " ".join(values) for key, values in board.items()}
            number = re.search(r"\d+", f"{facts.get('ah', '')} {facts.get('qx', '')}")
            yield Written(number[0] if number else "", _names(facts), facts)


def _names(facts: dict[str, str]) -> tuple[str, ...]:
    """They are listed from South. A broadcast lists the open room's, and then the closed room's."""
    names = [name.strip() for name in facts["pn"].split(",", 8)]
    is_closed_room = facts.get("qx", "").startswith("c") and len(names) >= 8
    south, west, north, east, *_ = [*names[4 * is_closed_room :], "", "", ""]
    return north, east, south, west


def decode(facts: dict[str, str]) -> Any:
    """The board as endplay has it."""
    from endplay.parsers import lin

    pairs = [("pn", ",,,"), ("md", facts["md"].upper().replace("10", "T"))]
    if vulnerable := facts.get("sv"):
        pairs.append(("sv", "o" if vulnerable in ("0", "-") else vulnerable))
    for key in _MOVES:
        pairs += [(key, move) for move in facts.get(key, "").replace("10", "T").split()]
    if "pc" in facts and not re.search(r"\d", facts.get("mb", "")):
        raise RecordError(NO_CONTRACT)
    if "pc" in facts:  # Without a claim, endplay would count the tricks, and fail on half of one.
        pairs.append(("mc", "0"))
    [board] = lin.loads("".join(f"{key}|{value}|" for key, value in pairs))
    return board
