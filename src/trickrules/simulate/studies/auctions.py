"""What the auction of any trick game came to."""

from __future__ import annotations

from typing import Any

import attrs

from trickrules.core.game import Game
from trickrules.tricks import Contract, Details, Pass
from trickrules.tricks.contracts import declarer_of


@attrs.frozen
class Promise:
    """A contract or, where each seat bids for itself, one seat's bid.

    Attributes:
        level: The tricks promised or, if it was not for tricks, the text of the highest bid.
        height: A number that puts the levels in order.
        is_made: `None` for a seat's own bid, since only the game knows if more tricks will do.
        taken: The tricks that the seat took.
    """

    seat: int
    level: int | str
    height: int
    is_made: bool | None
    taken: int


def is_passed_out(last: Game[Any], is_scored: bool) -> bool | None:
    """Whether a deal was thrown in, or nobody bid. `last` is its last position."""
    details = last.view(None).details
    if not (isinstance(details, Details) and last.rules.all_calls):
        return None
    return not is_scored or (bool(details.auction) and not _bids(details))


def promises_in(last: Game[Any], end: Game[Any]) -> tuple[Promise, ...]:
    """What was bid in a scored deal. `end` is the position after its `last`."""
    details = last.view(None).details
    if not isinstance(details, Details):
        return ()
    result = end.view(None).details.last_result
    contract, won = result.contract, result.tricks_won
    if (declarer := declarer_of(contract)) is None:
        bids = [(seat, bid) for seat, bid in enumerate(details.bids) if bid is not None]
        return tuple(Promise(seat, bid, bid, None, won[seat]) for seat, bid in bids)
    level, height = _level(contract, details, last.rules.all_calls)
    return (Promise(declarer, level, height, result.is_made, won[declarer]),)


def _level(contract: object, details: Details[Any], all_calls: Any) -> tuple[int | str, int]:
    if isinstance(contract, Contract):
        return contract.tricks, contract.tricks
    if not (calls := _bids(details)):
        return "no bid", -1
    # Calls of other kinds, such as naming a trump, may follow the bidding.
    highest = [call for call in calls if type(call) is type(calls[0])][-1]
    if isinstance(tricks := getattr(highest, "tricks", None), int):
        return tricks, tricks
    return str(highest), [*all_calls, highest].index(highest)


def _bids(details: Details[Any]) -> list[object]:
    return [called.call for called in details.auction if not isinstance(called.call, Pass)]
