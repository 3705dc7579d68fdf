"""The events that every trick game shares. A seat's events are enough to follow its hand."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from trickrules import EVERYONE, Audience, Card, Cards, Event, PublicEvent
from trickrules.core.zones import AllBut
from trickrules.tricks.calls import Call
from trickrules.tricks.contracts import Contract
from trickrules.tricks.results import DealResult


@attrs.frozen
class DealStarted(PublicEvent):
    """The cards are dealt. `deal` is the deck's number, from 0; the sentence counts from 1."""

    deal: int
    dealer: int


@attrs.frozen
class HandDealt(Event):
    """A seat picks up its cards. Only that seat is told."""

    seat: int
    cards: Cards

    @property
    def seen_by(self) -> Audience:
        """The seat itself."""
        return (self.seat,)


@attrs.frozen
class CardTurnedUp(PublicEvent):
    """A card is laid face up: from the stock or, if there is a `seat`, from that seat's hand."""

    card: Card
    for_trump: bool = False
    seat: int | None = None


@attrs.frozen
class CardPickedUp(PublicEvent):
    """A seat takes the card that lay face up into its hand."""

    seat: int
    card: Card


@attrs.frozen
class CardsShown(PublicEvent):
    """A seat shows cards that it holds, and keeps them: a meld, or the whole of a dummy."""

    seat: int
    cards: Cards


@attrs.frozen
class _FaceDown(Event):
    """A card moves face down. Its seat is told which, and for all others `card` is `None`."""

    seat: int
    card: Card | None

    @property
    def seen_by(self) -> Audience:
        """The seat itself if the card is named, and otherwise everyone else."""
        return (self.seat,) if self.card else AllBut((self.seat,))

    @classmethod
    def _told(cls, seat: int, card: Card) -> tuple[Event, Event]:
        return cls(seat, card), cls(seat, None)


@attrs.frozen
class CardDrawn(_FaceDown):
    """A `seat` draws from the stock. For all but that seat, `card` is `None`."""


@attrs.frozen
class CardDiscarded(_FaceDown):
    """A `seat` lays a card face down. For all but that seat, `card` is `None`.

    If the card `is_face_up`, everyone is told which it is.
    """

    is_face_up: bool = attrs.field(default=False, kw_only=True, repr=False)

    @property
    def seen_by(self) -> Audience:
        """As for any card that moves face down, unless this one is face up."""
        return EVERYONE if self.is_face_up else super().seen_by


@attrs.frozen
class CardPassed(_FaceDown):
    """A `seat` chooses a card to pass on. For all but that seat, `card` is `None`."""


@attrs.frozen
class CardsReceived(Event):
    """A seat picks up the cards that were passed to it. Only that seat is told."""

    seat: int
    cards: Cards

    @property
    def seen_by(self) -> Audience:
        """The seat itself."""
        return (self.seat,)


@attrs.frozen
class CallSealed(Event):
    """A `seat` makes a call in secret. For all but that seat, `call` is `None`."""

    seat: int
    call: Call | None

    @property
    def seen_by(self) -> Audience:
        """The seat itself if the call is named, and otherwise everyone else."""
        return AllBut((self.seat,)) if self.call is None else (self.seat,)


@attrs.frozen
class AllPassed(PublicEvent):
    """Nobody bid. Unless the game scores such a deal, the cards are dealt again."""

    is_dealt_again: bool = True


@attrs.frozen
class AuctionWon(PublicEvent):
    """The auction ends in a contract, or the contract is amended."""

    contract: Contract | Any  # Or an `Undertaking`, which most games need not test for.


@attrs.frozen
class CardPlayed(PublicEvent):
    """A card is played to the trick."""

    seat: int
    card: Card


@attrs.frozen
class TrickWon(PublicEvent):
    """A seat takes the trick, with `card`. The `reason`, if there is one, is `Ranking.reason`'s."""

    seat: int
    card: Card
    reason: str | None = attrs.field(default=None, kw_only=True, eq=False)


@attrs.frozen
class TrickSetAside(PublicEvent):
    """Nobody takes the trick."""


@attrs.frozen
class CardKept(PublicEvent):
    """A seat takes back the card that it played to the trick, and adds it to those it has won."""

    seat: int
    card: Card


@attrs.frozen
class LeadGiven(PublicEvent):
    """A seat is to lead, though it did not win the trick."""

    seat: int


@attrs.frozen
class BonusAwarded(PublicEvent):
    """A seat earns points in the middle of a deal, as for a meld."""

    seat: int
    points: int


@attrs.frozen
class DealScored(PublicEvent):
    """A deal is scored. `scores` holds the new running totals."""

    result: DealResult[Any]
    scores: tuple[int, ...]


@attrs.frozen
class TieBreak(PublicEvent):
    """`seats` are tied for the match, and count `points`, one each, in the cards they captured."""

    seats: tuple[int, ...]
    points: tuple[int, ...]


def deal_events(deal: int, dealer: int, hands: Sequence[Cards]) -> Iterator[Event]:
    """`DealStarted`, and then each seat's own `HandDealt`."""
    yield DealStarted(deal, dealer)
    for seat, hand in enumerate(hands):
        yield HandDealt(seat, tuple(sorted(hand)))
