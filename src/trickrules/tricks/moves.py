"""The ways that a game can move cards, before the play or during it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

import attrs

from trickrules import Card, Cards, CardsLike, Event, SetupError, parse_cards
from trickrules._support.checks import whole_number
from trickrules._support.tuples import replacing, without
from trickrules.core.cards import spell
from trickrules.tricks.deal import Deal
from trickrules.tricks.events import BonusAwarded, CardDrawn, CardPickedUp, CardsShown, CardTurnedUp


class Moves:
    """Each method gives the state after a move, and sees to its events and to who knows what."""

    __slots__ = ()

    if TYPE_CHECKING:  # What each state that has moves provides.
        deal: Any

        def hand(self, seat: int) -> Cards: ...

        def _holding(self, seat: int, hand: Cards, *, is_unknown: bool = False) -> Self: ...

    def turn_up(self, *, for_trump: bool = False) -> Self:
        """Lay the top card of the stock face up, as `deal.turned_up`.

        Its zone is called `turned up` or, if it is `for_trump`, `trump`.
        """
        deal: Deal = self.deal
        if not deal.stock:
            raise SetupError("There is no card in the stock to turn up.")
        card = deal.stock[0]
        return self._noting(
            CardTurnedUp(card, for_trump),
            hidden={"stock": deal.stock[1:]},
            turned_up=(*deal.turned_up, card),
            turned_trump=card.suit if for_trump else deal.turned_trump,
        )

    def pick_up(self, seat: int) -> Self:
        """A seat takes the turned-up card into its hand, where everyone knows it to be."""
        deal: Deal = self.deal
        seat = self._seat(seat)
        if not deal.turned_up:
            raise SetupError(f"There is no turned-up card for seat {seat} to pick up.")
        return self._taking(seat, deal.turned_up[-1], turned_up=deal.turned_up[:-1])

    def _taking(self, seat: int, card: Card, **changes: Any) -> Self:
        """A seat takes a card into its hand in the open."""
        state, known = self._holding(seat, (*self.hand(seat), card)), self.deal.known
        return state._noting(CardPickedUp(seat, card), known=known.seeing(seat, (card,)), **changes)

    def draw(self, seat: int, count: int = 1, *, face_up: bool = False) -> Self:
        """A seat draws from the top of the stock or, once that is empty, the turned-up card.

        What the others had learnt of its voids then lapses. With `face_up`, they see the cards.
        """
        state, seat = self, self._seat(seat)
        for _ in range(whole_number(count, "count", 0)):
            state = state._draw_one(seat, face_up)
        return state

    def _draw_one(self, seat: int, face_up: bool) -> Self:
        deal: Deal = self.deal
        if not (deal.stock or deal.turned_up):
            raise SetupError(f"There is no card for seat {seat} to draw.")
        if not deal.stock:
            return self.pick_up(seat)
        card, hidden = deal.stock[0], {"stock": deal.stock[1:]}
        if face_up:
            return self._taking(seat, card, hidden=hidden)
        state = self._holding(seat, (*self.hand(seat), card), is_unknown=True)
        return state._noting(*CardDrawn._told(seat, card), hidden=hidden)

    def exchange(self, seat: int, card: Card) -> Self:
        """A seat picks up the turned-up card, and lays one of its own face up in its place."""
        state = self.pick_up(seat)
        return state._holding(seat, without(state._held(seat, (card,)), card))._noting(
            CardTurnedUp(card, seat=seat),
            turned_up=(*state.deal.turned_up, card),
            known=state.deal.known.forgetting(seat, card),
        )

    def show(self, seat: int, cards: CardsLike) -> Self:
        """A seat shows some of its cards and keeps them. Everyone knows each until it is played."""
        shown, known = parse_cards(cards), self.deal.known
        self._held(self._seat(seat), shown)
        for card in shown:  # These may be the very cards that were seen before.
            known = known.forgetting(seat, card)
        return self._noting(CardsShown(seat, shown), known=known.seeing(seat, shown))

    def award(self, seat: int, points: int) -> Self:
        """Add to a seat's `deal.bonus`. The game's `score_play` says what that is worth."""
        bonus = replacing(self.deal.bonus, seat, self.deal.bonus[self._seat(seat)] + points)
        return self._noting(BonusAwarded(seat, points), bonus=bonus)

    def _held(self, seat: int, cards: Cards) -> Cards:
        """The seat's hand, if it has these cards."""
        if missing := Counter(cards) - Counter(self.hand(seat)):
            raise SetupError(f"Seat {seat} does not hold {spell(missing)}.")
        return self.hand(seat)

    def _seat(self, seat: int) -> int:
        """A checked seat. As an index, -1 would do for some steps of a move and not for others."""
        return whole_number(seat, "seat", 0, len(self.deal.scores) - 1)

    def _noting(self, *events: Event, hidden: Mapping[str, Any] = {}, **public: Any) -> Self:
        """This state after a move: its events, and its changes to the `Secrets` and the deal."""
        secrets = attrs.evolve(self.deal.secrets, moves=self.deal.secrets.moves + events, **hidden)
        deal = attrs.evolve(self.deal, secrets=secrets, **public)
        return attrs.evolve(self, deal=deal)  # type: ignore[misc]  # Each subclass is an attrs class.
