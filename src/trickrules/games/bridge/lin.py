"""Find the boards of a LIN file, which is a row of pairs such as `mb|1S|`."""

import re
from collections.abc import Iterator

from trickrules.games.bridge.pbn import Written

_HEADINGS = ("qx", "ah", "pn", "md", "sv")  # Room and number, title, names, deal, vulnerability.
_MOVES = ("mb", "pc", "ub", "up")  # Calls, cards, and taking each back.
_KEY = "|".join([*_HEADINGS, *_MOVES, "mc", "nt", "an", "pg"])  # A claim, two notes and a pause.
_PAIR = re.compile(
    rf"""
      (?: [^|]* [\n=] )? [ \t]*+ (?P<key> {_KEY} ) \s* \|   # It may follow a title, or a link's =.
      (?P<value> (?! (?: mb|pc|md ) \| ) [^|]* )? \|?
    | \s*+ [a-z]{{2}} \| (?! \s*+ (?: {_KEY} ) \| ) [^|]* \|  # A pair with no bearing on the game.
    | (?P<stray> [^|]* ) \| | [^|]+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEALERS = {"1": "S", "2": "W", "3": "N", "4": "E"}
_LONGEST_NAMES = 1000  # They are read again for each board.


def split(text: str) -> Iterator[Written]:
    """Each board. The players' names go for later boards too."""
    players = ""
    for board in _boards(text):
        facts = {key: " ".join(values) for key, values in board.items()}
        players = board["pn"][-1][:_LONGEST_NAMES] if "pn" in board else players
        if "md" in board or "mb" in board:
            yield _in_pbn(facts, players)


def _boards(text: str) -> list[dict[str, list[str]]]:
    """The values of each board's keys."""
    parts: list[dict[str, list[str]]] = [{}]
    key = ""
    for pair in _PAIR.finditer(re.sub(r"(?<=\|\w)\n(?=\w\|)", "", text)):
        part, key = parts[-1], key if pair["stray"] is not None else (pair["key"] or "").lower()
        is_whole = "mb" in part or (key in part and ("md" in part or key == "qx"))
        if pair["key"] and key in _HEADINGS and is_whole:
            parts.append({})
        if value := (pair["value"] or pair["stray"] or "").replace("\n", "").strip():
            parts[-1].setdefault(key, []).append(value)  # After a stray bar, the value goes on.
    boards = parts[:1]
    for part in parts[1:]:
        if "md" in part or "qx" in part:
            boards.append({})
        for key, values in part.items():
            boards[-1].setdefault(key, []).extend(values)
    return boards


def _in_pbn(facts: dict[str, str], players: str) -> Written:
    """Hands and names are listed from South. A broadcast names the open room, then the closed."""
    room, title, deal = (facts.get(key, "").lower() for key in ("qx", "ah", "md"))
    names = [name.strip() for name in players.split(",", 8)]
    names = names[4:] if room.startswith("c") and len(names) >= 8 else names
    hands = "".join(deal.lstrip("01234").split()).upper().rstrip(",").split(",")
    numbers = re.findall(r"board\W*(\d+)", title) or re.findall(r"\d+", f"{room} {title}")
    return {
        **dict(zip(("South", "West", "North", "East"), names, strict=False)),
        "Board": numbers[0] if numbers else "",
        "Dealer": _DEALERS.get(deal[:1], ""),
        "Vulnerable": facts.get("sv", ""),
        "Deal": "S:" + " ".join(hand or "-" for hand in hands) if any(hands) else "",
        "Result": facts.get("mc", ""),
        "calls": facts.get("mb", ""),
        "cards": facts.get("pc", ""),
        "fault": "It takes moves back, as a lesson does." if facts.keys() & {"ub", "up"} else "",
    }
