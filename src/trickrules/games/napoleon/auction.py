"""The auction, and the card that calls the adjutant."""

from collections.abc import Sequence
from typing import TypeAlias

import attrs

from trickrules import Card, Refusal, Suit
from trickrules.games.napoleon.play import PACK
from trickrules.tricks import Call, Called, Discard, Pass, Undertaking


@attrs.frozen
class Bid(Call):
    """Offer to take so many picture cards with a trump suit: `bid 13 H`."""

    pictures: int
    trump: Suit

    def __str__(self) -> str:
        return f"bid {self.pictures} {self.trump}"

    def deed(self) -> str:
        return f"bids {self.pictures} {self.trump}"


@attrs.frozen
class CallCard(Call):
    """Make whoever holds a card your adjutant: `call AS`."""

    card: Card

    def __str__(self) -> str:
        return f"call {self.card}"

    def deed(self) -> str:
        return f"calls {self.card}"


@attrs.frozen(kw_only=True)
class Contract(Undertaking):
    """Napoleon is the `declarer`, and must take so many `pictures` with the adjutant's help."""

    pictures: int

    @property
    def called(self) -> Card:
        """The adjutant's card."""
        (card,) = (each for each in self.partners or () if isinstance(each, Card))
        return card

    def __str__(self) -> str:
        return f"{self.pictures} {self.trump} by seat {self.declarer}, calling {self.called}"


AnyCall: TypeAlias = Pass | Bid | CallCard | Discard

BIDS = tuple(Bid(pictures, trump) for pictures in range(12, 21) for trump in Suit)  # Lowest first.
CALLS_OF_A_CARD = tuple(map(CallCard, PACK))


def standing_bid(auction: Sequence[Called]) -> Bid | None:
    """The last bid so far, which is the highest."""
    return next((each.call for each in reversed(auction) if isinstance(each.call, Bid)), None)


def legal_calls(auction: Sequence[Called]) -> Sequence[AnyCall]:
    """Four passes after a bid end the bidding, and Napoleon then calls a card."""
    calls, standing = [each.call for each in auction[-5:]], standing_bid(auction)
    if calls == [Pass()] * 5 or any(isinstance(call, CallCard) for call in calls):
        return ()
    if standing and calls[-4:] == [Pass()] * 4:
        return CALLS_OF_A_CARD
    return (Pass(), *BIDS[BIDS.index(standing) + 1 if standing else 0 :])


def explain_call(auction: Sequence[Called], call: AnyCall) -> Refusal | None:
    """Why a call that is not among the legal ones is not."""
    if Pass() not in legal_calls(auction):
        return Refusal("must_call_a_card", "You must call a card, whose holder is your adjutant.")
    if isinstance(call, Bid) and (standing := standing_bid(auction)):
        message = f"That bid is not higher than {standing.pictures} {standing.trump}."
        return Refusal("bid_not_higher", message, {"standing": standing})
    return Refusal("bidding_not_over", "You cannot call a card until you have won the auction.")
