"""The state of a match: a type for each phase."""

from __future__ import annotations

from typing import TypeAlias

import attrs

from trickrules import Cards
from trickrules.games.pickle.auction import Auction, Contract
from trickrules.games.pickle.scoring import DealResult
from trickrules.tricks import CardPlay


@attrs.frozen
class Deal:
    """What stays the same all through one deal.

    Attributes:
        number: Which deck it was dealt from, counted from 0. A redeal takes the next.
        dealer: Who dealt.
        stock: The undealt cards.
        scores: The running totals, by seat.
        last_result: How the latest played deal came out; `None` until one has.
    """

    number: int
    dealer: int
    stock: Cards
    scores: tuple[int, ...]
    last_result: DealResult | None

    def declared(self, auction: Auction, contract: Contract) -> DeclaredDeal:
        """This deal, once its auction has been won."""
        return DeclaredDeal(
            self.number, self.dealer, self.stock, self.scores, self.last_result, auction, contract
        )


@attrs.frozen
class Bidding:
    """The auction is under way."""

    deal: Deal
    auction: Auction
    hands: tuple[Cards, ...]

    @property
    def turn(self) -> int:
        """The dealer's left speaks first."""
        return (self.deal.dealer + 1 + len(self.auction)) % len(self.hands)


@attrs.frozen
class DeclaredDeal(Deal):
    """A deal whose auction has ended in a contract."""

    auction: Auction
    contract: Contract


@attrs.frozen(weakref_slot=False)
class Playing:
    """The tricks are being played. Each card replaces `play` alone."""

    deal: DeclaredDeal
    play: CardPlay


@attrs.frozen
class Finished:
    """The match is over. `deal` holds the final scores and the last result."""

    deal: DeclaredDeal
    play: CardPlay
    winners: tuple[int, ...]


State: TypeAlias = Bidding | Playing | Finished
