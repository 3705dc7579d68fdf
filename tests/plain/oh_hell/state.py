"""The actions and states of Oh Hell."""

import attrs

import trickrules as tr
from trickrules.tricks import CardPlay, Trick


@attrs.frozen
class Bid(tr.Action):
    tricks: int

    def __str__(self) -> str:
        return f"bid {self.tricks}"


BIDS = tuple(map(Bid, range(18)))  # Three players can hold 17 cards each.


@attrs.frozen
class Deal:
    """What stays the same all through one deal."""

    number: int
    scores: tuple[int, ...]
    turned_up: tr.Card  # Its suit is trump.
    stock: tr.Cards
    last_trick: Trick | None  # Of the deal before, or nobody would see it.


@attrs.frozen
class Bidding:
    deal: Deal
    bids: tuple[int | None, ...]  # By seat. None is yet to bid.
    hands: tuple[tr.Cards, ...]
    turn: int

    @property
    def play(self) -> CardPlay:
        """The table as it lies, with no card played."""
        return CardPlay.start(self.hands, self.turn)


@attrs.frozen
class Playing:
    """The match is over when the cards of the last deal run out."""

    deal: Deal
    bids: tuple[int | None, ...]
    play: CardPlay


State = Bidding | Playing
