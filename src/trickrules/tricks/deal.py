"""One deal, apart from the hands and the tricks, and the dealing of its cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, Self, TypeVar

import attrs

from trickrules import Cards, CardsLike, Event, SetupError, Suit, parse_cards
from trickrules._support.checks import is_list, whole_number
from trickrules._support.members import fields_of
from trickrules._support.text import quote
from trickrules.tricks.calls import Auction, bids_in
from trickrules.tricks.knowledge import Known
from trickrules.tricks.results import C_co, DealResult

C = TypeVar("C")


@attrs.frozen
class Secrets:
    """All of a deal that some seat may not know. No view holds it, so any new secret goes here.

    Attributes:
        stock: The undealt cards, top first.
        discards: The cards that each seat has laid out of play.
        passed: The cards that each seat has passed on.
        sealed: The calls that have been made in secret, and are not yet shown.
        moves: How cards have moved other than by being played, as events. No rule reads them.
        ending: The last state of the deal before. It is kept only so that `events` can tell it.
    """

    stock: Cards
    discards: tuple[Cards, ...]
    passed: tuple[Cards, ...]
    sealed: Auction = ()
    moves: tuple[Event, ...] = attrs.field(default=(), eq=False)
    ending: Any = attrs.field(default=None, eq=False, repr=False)

    @staticmethod
    @cache
    def none(players: int) -> Secrets:
        """Those of a deal with no cards in it."""
        return Secrets((), ((),) * players, ((),) * players)


_ALL_ZERO: Any = attrs.Factory(lambda deal: (0,) * len(deal.scores), takes_self=True)
_NO_SECRETS: Any = attrs.Factory(lambda deal: Secrets.none(len(deal.scores)), takes_self=True)


@attrs.frozen(slots=False)  # With slots, a `cached_property` slows the reading of every field.
class Deal:
    """A deal's place in the match, and the cards that lie outside the hands and the tricks.

    Attributes:
        number: Which deck it was dealt from, counted from 0. A redeal takes the next.
        dealer: Who dealt.
        scores: The running totals, by seat.
        last_result: How the latest scored deal came out; `None` until one has.
        deals_scored: How many deals of the match have been scored. One that is thrown in is not.
        carry: What each seat brings from the last scored deal, as its `Score.carry`.
        turned_up: The card that lies face up beside the stock, if one does.
        turned_trump: The suit of the card that was turned up for trump, if one was.
        pass_offset: How many seats to the left cards are passed; 0 if there is no passing.
        bonus: The points that each seat has been awarded in this deal, as for melds.
        known: Internal: what everyone knows of the hidden cards.
        secrets: Internal: the stock and the other hidden piles.
    """

    number: int
    dealer: int
    scores: tuple[int, ...]
    last_result: DealResult[Any] | None = None
    deals_scored: int = attrs.field(default=0, kw_only=True, repr=False)
    carry: tuple[int, ...] = attrs.field(default=_ALL_ZERO, kw_only=True, repr=False)
    turned_up: Cards = attrs.field(default=(), kw_only=True, repr=False)
    turned_trump: Suit | None = attrs.field(default=None, kw_only=True, repr=False)
    pass_offset: int = attrs.field(default=0, kw_only=True, repr=False)
    bonus: tuple[int, ...] = attrs.field(default=_ALL_ZERO, kw_only=True, repr=False)
    known: Known = attrs.field(default=Known(), kw_only=True, repr=False)
    secrets: Secrets = attrs.field(default=_NO_SECRETS, kw_only=True, repr=False)

    @property
    def stock(self) -> Cards:
        """The undealt cards, top first."""
        return self.secrets.stock

    @property
    def discards(self) -> tuple[Cards, ...]:
        """The cards that each seat has laid out of play."""
        return self.secrets.discards

    @property
    def passed(self) -> tuple[Cards, ...]:
        """The cards that each seat has passed on."""
        return self.secrets.passed

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats with the highest total or, of those, the best in the last deal's tie-break."""
        seats = best(self.scores, range(len(self.scores)))
        tie_break = self.last_result.tie_break if self.last_result else ()
        return best(tie_break, seats) if tie_break else seats

    def declared(self, auction: Auction, contract: C) -> DeclaredDeal[C]:
        """This deal, once its auction is over."""
        return DeclaredDeal(**fields_of(self, Deal), auction=auction, contract=contract)

    @cached_property
    def _without_secrets(self) -> Self:
        # The deal that all its views share. `details` says why so much is left out.
        blank: Any = {"auction": (), "contract": None} if isinstance(self, DeclaredDeal) else {}
        return attrs.evolve(self, secrets=Secrets.none(len(self.scores)), **blank)

    def _receiver_from(self, giver: int) -> int:
        return (giver + self.pass_offset) % len(self.scores)


@attrs.frozen(slots=False)
class DeclaredDeal(Deal, Generic[C_co]):
    """A deal whose auction is over.

    Attributes:
        auction: The calls, and after them any declarations.
        contract: What they led to: the game's own public facts about this deal.
    """

    auction: Auction = attrs.field(kw_only=True)
    contract: C_co = attrs.field(kw_only=True)
    # How many of the auction's calls came before the play. The rest are declarations.
    _calls_made: int = attrs.field(kw_only=True, repr=False)

    @_calls_made.default
    def _all_so_far(self) -> int:
        return len(self.auction)

    @property
    def _bids(self) -> tuple[int | None, ...]:
        return bids_in(self.auction[: self._calls_made], len(self.scores))

    @property
    def bids(self) -> tuple[int, ...]:
        """The tricks of each seat's latest bid; 0 if it made none. A declaration is never a bid."""
        return tuple([bid or 0 for bid in self._bids])

    def scored(self, result: DealResult[Any]) -> Self:
        """This deal, once it has come out so: with its `last_result`, and the new totals."""
        pairs = zip(self.scores, result.scores, strict=True)
        return attrs.evolve(
            self,
            scores=tuple([total + score.points for total, score in pairs]),
            last_result=result,
            deals_scored=self.deals_scored + 1,
            carry=tuple([score.carry for score in result.scores]),
        )


def best(points: Sequence[int], among: Iterable[int]) -> tuple[int, ...]:
    """Those of some seats that have the most points."""
    seats = tuple(among)
    most = max(points[seat] for seat in seats)
    return tuple(seat for seat in seats if points[seat] == most)


def deal_hands(
    deck: Cards, *, players: int, size: int, dealer: int
) -> tuple[tuple[Cards, ...], Cards]:
    """The hands by seat, `size` cards each, and the cards left over."""
    deck = deck if isinstance(deck, tuple) else parse_cards(deck)
    dealt = whole_number(players, "players", 1) * whole_number(size, "size", 0)
    dealer = whole_number(dealer, "dealer", -players)
    if dealt > len(deck):
        raise SetupError(f"{len(deck)} cards are too few for {players} hands of {size}.")
    hands = [deck[(seat - dealer - 1) % players : dealt : players] for seat in range(players)]
    return tuple(hands), deck[dealt:]


def stack_hands(hands: Sequence[CardsLike], *, dealer: int) -> Cards:
    """The top of a deck from which `deal_hands` deals these hands, given by seat."""
    if not is_list(hands):
        raise SetupError(f"hands must be a list with each seat's cards, not {quote(hands)}.")
    cards = [*map(parse_cards, hands)]
    if len(set(sizes := [*map(len, cards)])) > 1:
        raise SetupError(f"The hands must be of one size, not {sizes}.")
    dealer = whole_number(dealer, "dealer", -len(cards)) % (len(cards) or 1)
    in_turn = cards[dealer + 1 :] + cards[: dealer + 1]
    return tuple(card for one_round in zip(*in_turn, strict=True) for card in one_round)
