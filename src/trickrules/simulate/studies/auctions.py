"""What the auction of any trick game came to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from trickrules.core.game import Game
from trickrules.tricks import Contract, Details, Pass, Undertaking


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

    @property
    def label(self) -> str:
        return (
            self.level
            if isinstance(self.level, str)
            else f"{self.level} trick{'s' * (self.level != 1)}"
        )


def outcome_of(
    last: Game[Any], end: Game[Any], is_scored: bool
) -> tuple[bool | None, tuple[Promise, ...]]:
    """Whether a deal was passed out, and what was bid. `end` is the position after its `last`."""
    details = last.view(None).details
    if not (isinstance(details, Details) and last.rules.all_calls):
        return None, ()
    if not is_scored:
        return True, ()
    bids = [called.call for called in details.auction if not isinstance(called.call, Pass)]
    is_passed_out = bool(details.auction) and not bids
    result = end.view(None).details.last_result
    contract, won = result.contract, result.tricks_won
    if not isinstance(contract, Contract | Undertaking) or (declarer := contract.declarer) is None:
        own = [(seat, bid) for seat, bid in enumerate(details.bids) if bid is not None]
        return is_passed_out, tuple(Promise(seat, n, n, None, won[seat]) for seat, n in own)
    tricks = contract.tricks if isinstance(contract, Contract) else details.bids[declarer]
    level, height = _highest(bids, last.rules.all_calls) if tricks is None else (tricks, tricks)
    return is_passed_out, (Promise(declarer, level, height, result.is_made, won[declarer]),)


def _highest(bids: Sequence[object], all_calls: Sequence[object]) -> tuple[str, int]:
    if not bids:
        return "no bid", -1
    # Calls of other kinds, such as naming a trump, may follow the bidding.
    highest = [call for call in bids if type(call) is type(bids[0])][-1]
    return str(highest), [*all_calls, highest].index(highest)
