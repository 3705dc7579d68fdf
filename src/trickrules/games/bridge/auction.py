"""The auction: bids, doubles and redoubles, until three players pass."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TypeAlias

import attrs

from trickrules import Refusal, Suit, tricks
from trickrules.tricks import Bid, Call, Called, Pass

BOOK = 6  # A bid counts the tricks beyond these.


@attrs.frozen
class Double(Call):
    """Raise the stakes on the opponents' bid: `double`, or `X`."""

    def __str__(self) -> str:
        return "double"

    def deed(self) -> str:
        return "doubles"

    def aliases(self) -> Iterable[str]:
        return ["X"]


@attrs.frozen
class Redouble(Call):
    """Raise them again on your own side's doubled bid: `redouble`, or `XX`."""

    def __str__(self) -> str:
        return "redouble"

    def deed(self) -> str:
        return "redoubles"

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

    def __str__(self) -> str:
        stakes = ("", " doubled", " redoubled")[self.doubled]
        return f"{self.level} {self.trump or 'NT'}{stakes} by seat {self.declarer}"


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


def legal_calls(auction: Sequence[Called], seat: int) -> Sequence[AnyCall]:
    """Three passes end the auction, once everyone has had a turn."""
    if len(auction) >= 4 and all(isinstance(called.call, Pass) for called in auction[-3:]):
        return ()
    if not (contract := standing_contract(auction)):
        return (Pass(), *BIDS)
    higher = BIDS[5 * (contract.level - 1) + TRUMPS.index(contract.trump) + 1 :]
    is_ours = contract.declarer % 2 == seat % 2
    double = [Double()] * (not is_ours and contract.doubled == 0)
    redouble = [Redouble()] * (is_ours and contract.doubled == 1)
    return (Pass(), *higher, *double, *redouble)


def explain_call(auction: Sequence[Called], call: AnyCall) -> Refusal | None:
    """Why a call that is not among the legal ones is not."""
    if isinstance(call, Double):
        return Refusal("cannot_double", "You can double only the opponents' bid, and only once.")
    if isinstance(call, Redouble):
        message = "You can redouble only your side's bid, once the opponents have doubled it."
        return Refusal("cannot_redouble", message)
    if isinstance(call, Bid) and (contract := standing_contract(auction)):
        standing = Bid(contract.level, contract.trump)
        message = f"You must bid higher than {contract.level} {contract.trump or 'NT'}, or pass."
        if standing == BIDS[-1]:
            message = "You cannot bid: nothing is higher than 7 NT."
        return Refusal("bid_too_low", message, {"standing": standing})
    return None
