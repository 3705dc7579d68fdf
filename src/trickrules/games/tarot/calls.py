"""The bids, the contract that they end in, and the handful."""

from collections.abc import Sequence

import attrs

from trickrules import Cards
from trickrules.games.tarot.pack import EXCUSE, TRUMP_CARDS
from trickrules.tricks import Call, Called, Undertaking

MULTIPLIERS = {"petite": 1, "garde": 2, "garde sans": 4, "garde contre": 6}
HANDFUL_BONUSES = {10: 20, 13: 30, 15: 40}
_TRUMPS = frozenset(TRUMP_CARDS)


@attrs.frozen
class Bid(Call):
    """Offer to be the taker, at a `level`: `petite`, `garde`, `garde sans` or `garde contre`."""

    level: str

    def __str__(self) -> str:
        return self.level

    def deed(self) -> str:
        return f"bids {self.level}"


@attrs.frozen
class Handful(Call):
    """Show so many `trumps` just before your first card: `handful 10`, `13` or `15`."""

    trumps: int

    def __str__(self) -> str:
        return f"handful {self.trumps}"

    def deed(self) -> str:
        return f"declares a handful of {self.trumps}"


@attrs.frozen(kw_only=True)
class Contract(Undertaking):
    """The taker is the `declarer`, and plays alone at the `level` that it bid."""

    level: str

    def __str__(self) -> str:
        return f"{self.level} by seat {self.declarer}"


BIDS = tuple(map(Bid, MULTIPLIERS))  # From the lowest up.
HANDFULS = tuple(map(Handful, HANDFUL_BONUSES))


def standing_bid(auction: Sequence[Called]) -> tuple[int, Bid] | None:
    """The last bid so far, which is the highest, and who made it."""
    bids = [(each.seat, each.call) for each in auction if isinstance(each.call, Bid)]
    return bids[-1] if bids else None


def trumps_to_show(hand: Cards) -> Cards:
    """A sorted hand's trumps, highest first. The Excuse is last, to be shown only if need be."""
    trumps = [card for card in reversed(hand) if card in _TRUMPS]
    return (*trumps, *[EXCUSE] * (EXCUSE in hand))
