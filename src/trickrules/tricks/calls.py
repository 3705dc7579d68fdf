"""All that a seat may do other than play a card."""

from typing import TypeAlias

import attrs

from trickrules import Action, Card, PublicEvent, Suit
from trickrules.tricks.contracts import in_its_place


class Call(Action):
    """Something that a seat says aloud. Subclass it as a frozen attrs class, with a `__str__`.

    A call of the auction with a field called `tricks` is a bid, and shows in `Details.bids`.
    """

    __slots__ = ()

    def deed(self) -> str:
        """What follows the seat in its event, such as `bids 4 H`.

        By default, it comes from a message catalogue, or else from the call's text.
        """
        from trickrules.messages.speaker import Printer  # Playing needs no words.

        return Printer().text(self, "deeds")


@attrs.frozen
class Pass(Call):
    """Make no bid: `pass`."""

    def __str__(self) -> str:
        return "pass"


@attrs.frozen
class Bid(Call):
    """Offer to take so many tricks with a trump suit: `bid 4 H`, or `bid 4 NT` for `None`."""

    tricks: int
    trump: Suit | None = attrs.field(validator=in_its_place)

    def __str__(self) -> str:
        return f"bid {self.tricks} {self.trump or 'NT'}"


@attrs.frozen
class PassCard(Action):
    """Give a card face down to another seat: `pass 3C`. `Bidding.pass_cards` asks for it."""

    card: Card

    def __str__(self) -> str:
        return f"pass {self.card}"


@attrs.frozen
class Discard(Action):
    """Lay a card face down, out of play: `discard 9C`. `Bidding.discard` asks for it."""

    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@attrs.frozen
class Called(PublicEvent):
    """A seat makes a call. The auction is a tuple of these."""

    seat: int
    call: Call


Auction: TypeAlias = tuple[Called, ...]


def tricks_bid(call: object) -> int | None:
    """How many tricks a call of the auction bids; `None` if it is no bid of tricks."""
    return getattr(call, "tricks", None)


def bids_in(calls: Auction, players: int) -> tuple[int | None, ...]:
    """The tricks of each seat's latest bid, or `None` if it has made none."""
    bids: list[int | None] = [None] * players
    for called in calls:
        if (tricks := tricks_bid(called.call)) is not None:
            bids[called.seat] = tricks
    return tuple(bids)
