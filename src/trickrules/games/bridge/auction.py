"""The boards and the auction of Bridge, which its rules, its files and its bot all go by."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TypeAlias

import attrs

from trickrules import Suit, tricks
from trickrules.tricks import Bid, Call, Called, Pass

BOOK = 6  # A bid counts the tricks beyond these.
CYCLE = 16  # So many boards have each dealer with each vulnerability once.
COMPASS = ("North", "East", "South", "West")
VULNERABLE = {"None": (), "NS": (0, 2), "EW": (1, 3), "All": (0, 1, 2, 3)}  # By PBN's names.


def dealer_of(board: int) -> int:
    """North deals board 1, and the deal goes clockwise."""
    return (board - 1) % 4


def vulnerability_of(board: int) -> str:
    """Nobody, North-South, East-West, everybody: the cycle starts one later every four boards."""
    return [*VULNERABLE][sum(divmod(board - 1, 4)) % 4]


@attrs.frozen
class Double(Call):
    """Raise the stakes on the opponents' bid: `double`, or `X`."""

    def __str__(self) -> str:
        return "double"

    def aliases(self) -> Iterable[str]:
        return ["X"]


@attrs.frozen
class Redouble(Call):
    """Raise them again on your own side's doubled bid: `redouble`, or `XX`."""

    def __str__(self) -> str:
        return "redouble"

    def aliases(self) -> Iterable[str]:
        return ["XX"]


@attrs.frozen
class Contract(tricks.Contract):
    """`tricks` is the level plus six. `doubled` is 1 after a double, and 2 after a redouble."""

    doubled: int

    @property
    def level(self) -> int:
        """The number that was bid."""
        return self.tricks - BOOK


AnyCall: TypeAlias = Pass | Bid | Double | Redouble

TRUMPS = (*Suit, None)  # From the lowest up.
BIDS = tuple(Bid(level, trump) for level in range(1, 8) for trump in TRUMPS)


def standing_contract(auction: Sequence[Called]) -> Contract | None:
    """The last bid. Its declarer is the first of that side to have named its trump."""
    bids = [(each.seat, each.call) for each in auction if isinstance(each.call, Bid)]
    if not bids:
        return None
    bidder, last = bids[-1]
    declarer = next(
        seat for seat, bid in bids if seat % 2 == bidder % 2 and bid.trump is last.trump
    )
    since = takewhile(lambda each: each.call is not last, reversed(auction))
    doubled = sum(isinstance(each.call, Double | Redouble) for each in since)
    return Contract(declarer, BOOK + last.tricks, last.trump, doubled)


def legal_calls(auction: Sequence[Called], seat: int, size: int = 13) -> Sequence[AnyCall]:
    """With hands of this size. Three passes end the auction, once everyone has had a turn."""
    if len(auction) >= 4 and all(isinstance(called.call, Pass) for called in auction[-3:]):
        return ()
    bids = BIDS[: len(TRUMPS) * max(0, size - BOOK)]
    if not (contract := standing_contract(auction)):
        return (Pass(), *bids)
    higher = bids[len(TRUMPS) * (contract.level - 1) + TRUMPS.index(contract.trump) + 1 :]
    is_ours = contract.declarer % 2 == seat % 2
    double = [Double()] * (not is_ours and contract.doubled == 0)
    redouble = [Redouble()] * (is_ours and contract.doubled == 1)
    return (Pass(), *higher, *double, *redouble)
