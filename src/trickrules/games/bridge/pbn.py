"""Cut a PBN file into boards, and have endplay read one.

endplay gives up on a whole file for a comment in an auction or a blank tag, so it is given only
the tags that a game needs, one board at a time.
"""

import re
from collections.abc import Iterator
from typing import Any

from trickrules import RecordError
from trickrules.games.bridge.boards import COMPASS
from trickrules.games.bridge.written import NO_CONTRACT, Written

_QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
# Text in quotes is matched too, since a ; or { in it starts no comment.
_COMMENT = re.compile(rf'({_QUOTED}|"[^\n]*)|\{{[^}}]*\}}?|;[^\n]*|^%[^\n]*', re.MULTILINE)
_TAG = re.compile(rf"\[\s*+(\w++)\s*+({_QUOTED})\s*+\]([^\[]*)")
# Any other tag may be broken, as by a quote in a name, and the game is still the same.
_BROKEN_TAG = re.compile(r"(?i)\[\s*+(deal|dealer|vulnerable|declarer|contract|auction|play)\b.*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]")


def split(text: str) -> Iterator[Written]:
    """Each board. Its `facts` are its tags, and each tag's value has the section that follows."""
    text = _COMMENT.sub(lambda found: found[1] or "\0", text)  # A comment is no blank line.
    earlier: dict[str, str] = {}
    for part in _BLANK_LINE.split(text):
        tags: dict[str, str] = {}
        for name, quoted, section in _TAG.findall(part := part.replace("\0", " ")):
            name, value = name.capitalize(), re.sub(r"\\(.)", r"\1", quoted[1:-1]).strip()
            if value == "#":  # As on the board before.
                value = earlier.get(name, "")
            elif name in ("Auction", "Play") and value not in ("", "?"):
                value += " " + _ANNOTATION.sub(" ", section)
            if value not in ("", "?"):
                tags.setdefault(name, value)
        if tags.keys() & {"Deal", "Board", "Auction"}:
            earlier = tags
            if broken := _BROKEN_TAG.search(_TAG.sub("", part)):
                tags["broken"] = broken[0][:40]
            yield Written(
                tags.get("Board", ""), tuple(tags.get(seat, "") for seat in COMPASS), tags
            )


def decode(tags: dict[str, str]) -> Any:
    """The board as endplay has it."""
    from endplay.parsers import pbn
    from endplay.types import Contract, Player

    if "broken" in tags:
        raise RecordError(f"The tag {tags['broken']!r} is broken.")
    if "Deal" not in tags:
        raise RecordError("It has no deal.")
    dealer, *calls = tags.get("Auction", "").split() or [tags.get("Dealer", "")]
    # The auction settles the contract, if there is one.
    names = ["Deal", "Vulnerable", *(() if calls else ("Contract", "Declarer"))]
    text = "".join(f'[{name} "{tags[name]}"]\n' for name in names if name in tags)
    if calls:
        # endplay takes AP for three passes, but a board that is passed out has four.
        calls = ["Pass AP" if call.upper() == "AP" else call for call in calls]
        text += f'[Auction "{dealer}"]\n{" ".join(calls)}\n'
    [board] = pbn.loads(text)
    if not calls and board.contract and board.contract.level and "Declarer" not in tags:
        raise RecordError("It has a contract, but no declarer.")
    board.dealer = Player.find(dealer) if dealer else None
    if board.auction:  # Left to itself, endplay finds no contract when North deals.
        board.contract = Contract.from_auction(Player.find(dealer), board.auction)
    board.play = _in_order(tags.get("Play", ""), board.contract)
    return board


def _in_order(play: str, contract: Any) -> Any:
    """The cards as they were played. PBN has a column for each seat, so the order needs a trump."""
    from endplay.parsers import pbn

    leader, *cards = play.replace("10", "T").partition("*")[0].split() or [""]
    if set(cards) <= {"-"}:
        return []
    if not (contract and contract.level):
        raise RecordError(NO_CONTRACT)
    cards += ["-"] * (-len(cards) % 4)
    tricks = "\n".join(" ".join(cards[start : start + 4]) for start in range(0, len(cards), 4))
    [board] = pbn.loads(f'[Contract "1{contract.denom.name[0]}"]\n[Play "{leader}"]\n{tricks}\n')
    return board.play
