"""What the players of Oh Hell are told: the details of a view, and events."""

import attrs

import trickrules as tr
from trickrules.tricks import Trick


@attrs.frozen
class Details:
    deal: int
    bids: tuple[int | None, ...]
    tricks_won: tuple[int, ...]
    tricks: tuple[Trick, ...]
    last_trick: Trick | None

    def __str__(self) -> str:
        pairs = zip(self.tricks_won, self.bids, strict=True)
        status = " / ".join("-" if bid is None else f"{won} of {bid}" for won, bid in pairs)
        return f"Deal {self.deal + 1}. Tricks taken, of those bid: {status}."


@attrs.frozen
class BidMade(tr.PublicEvent):
    seat: int
    tricks: int

    def __str__(self) -> str:
        return f"Seat {self.seat} bids {self.tricks}."


@attrs.frozen
class DealScored(tr.PublicEvent):
    scores: tuple[int, ...]

    def __str__(self) -> str:
        return f"The scores are now {' / '.join(map(str, self.scores))}."
