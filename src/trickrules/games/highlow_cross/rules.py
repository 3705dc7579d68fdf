"""The rule module: the options of High & Low Cross, and the course of a round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from trickrules import (
    PACK_54,
    Action,
    Card,
    Cards,
    Decks,
    Event,
    MatchRules,
    View,
    Zone,
    options,
    rule_module,
)
from trickrules.games.highlow_cross.events import PileLaid, RoundScored, RoundStarted, turned_up
from trickrules.games.highlow_cross.layouts import PILE_SIZES, RANGES, Layout, layout_of
from trickrules.games.highlow_cross.scoring import RoundResult, turn_up
from trickrules.games.highlow_cross.state import Dealt, Finished, State

if TYPE_CHECKING:
    from random import Random


@attrs.frozen
class Pile(Action):
    """Lay so many cards as the centre: `pile 1` to `pile 5`."""

    size: int

    def __str__(self) -> str:
        return f"pile {self.size}"


PILES = tuple(map(Pile, PILE_SIZES))


@attrs.frozen
class Details:
    """The facts of the match, which are the same for every seat.

    Attributes:
        layout: `table`, `solo` or `multi`.
        round: The current round, counted from 0. It equals `rounds` once the match is over.
        rounds: How many the match has.
        dealer: Who lays the centre; `None` once the match is over.
        last_result: The round before, turned up and scored; `None` in the first.
    """

    layout: Layout
    round: int
    rounds: int
    dealer: int | None
    last_result: RoundResult | None

    @property
    def is_first_round(self) -> bool:
        # Only for the catalogues, which tell a newcomer the aim before any round is scored.
        return self.last_result is None

    @property
    def recap_labels(self) -> dict[Card | str, str]:
        """What a scene puts beside the last round's centre, and each card that scored by itself."""
        if not (result := self.last_result):
            return {}
        labels: dict[Card | str, str] = {"centre": f"= {result.centre_value}"}
        for hand, score in zip(result.hands, result.scores, strict=True):
            if len(each := score.each or (score,)) == len(hand):
                points = [f"{one.points:+}" if one.points else "0" for one in each]
                labels |= zip(hand, points, strict=True)
        return labels

    def __str__(self) -> str:
        last = f" The last centre was {self.last_result.centre_value}." if self.last_result else ""
        if self.dealer is None:
            return f"The last round is played.{last}"
        return f"Round {self.round + 1} of {self.rounds}: seat {self.dealer} lays the pile.{last}"


@rule_module
class HighLowCross(MatchRules[State, Pile, Details]):
    """The rules of High & Low Cross. For a house rule, override `score_round` in a subclass."""

    players: int = options.number(4, "1 to 8", low=1, high=8)
    # Checked together with `players`, below, so that a refusal can name the valid pairs.
    cards_each: int = attrs.field(
        default=attrs.Factory(lambda rules: 1 if rules.players >= 4 else 4, takes_self=True),
        metadata={"doc": "1, or 4 to 8; by default 1 with four or more players, otherwise 4"},
    )
    rounds: int = options.number(12, "1 to 1,000,000", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")

    pack = PACK_54
    all_actions = PILES
    option_ranges = RANGES

    def __attrs_post_init__(self) -> None:
        layout_of(self.players, self.cards_each)

    @property
    def layout(self) -> Layout:
        """`table`, `solo` or `multi`."""
        return layout_of(self.players, self.cards_each)

    def score_round(self, hands: tuple[Cards, ...], centre: Cards) -> RoundResult:
        """Score the cards of a round."""
        return turn_up(hands, centre)

    def _split(self, cards: Cards) -> tuple[tuple[Cards, ...], Cards]:
        """Seat 0 gets the top cards, then seat 1, and so on. The hands, and the rest."""
        each, dealt = self.cards_each, self.players * self.cards_each
        return tuple([cards[top : top + each] for top in range(0, dealt, each)]), cards[dealt:]

    def _dealer(self, state: Dealt) -> int:
        # Ruling: the deal moves to the next seat each round.
        return (self.first_dealer + state.round) % self.players

    def start(self, decks: Decks) -> State:
        return Dealt(0, (0,) * self.players, decks[0], ())

    def advance(self, state: State, action: Pile, decks: Decks) -> State:
        assert isinstance(state, Dealt)
        shown = state.deck[: self.players * self.cards_each + action.size]
        scored = zip(state.scores, self.score_round(*self._split(shown)).scores, strict=True)
        scores = tuple([total + score.points for total, score in scored])
        if state.round + 1 == self.rounds:
            return Finished(scores, shown)
        # Ruling: every round takes a freshly shuffled pack.
        return Dealt(state.round + 1, scores, decks[state.round + 1], shown)

    def ends_deal(self, before: State, after: State) -> bool:
        return True  # The one action of a round also scores it.

    def turn(self, state: State) -> int | None:
        # Ruling: the dealer chooses the size of the pile.
        return self._dealer(state) if isinstance(state, Dealt) else None

    def legal_actions(self, state: State) -> tuple[Pile, ...]:
        return PILES if isinstance(state, Dealt) else ()

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def winners(self, state: State) -> Sequence[int]:
        # Ruling: the solo player must finish above 0 to beat the house.
        return () if self.layout == "solo" and state.scores[0] <= 0 else super().winners(state)

    def zones(self, state: State) -> Iterator[Zone]:
        # Nobody sees any of them, not even the owner.
        if isinstance(state, Dealt):
            hands, stock = self._split(state.deck)
        else:
            hands, stock = ((),) * self.players, self.pack
        yield from _table(hands, centre=())
        yield Zone("stock", stock, layout="pile")

    def recap(self, state: State) -> Iterator[Zone]:
        if state.shown:
            yield from _table(*self._split(state.shown))

    def details(self, state: State, seat: int | None) -> Details:
        number = state.round if isinstance(state, Dealt) else self.rounds
        last = self.score_round(*self._split(state.shown)) if state.shown else None
        return Details(self.layout, number, self.rounds, self.turn(state), last)

    def opening_events(self, state: State) -> Iterator[Event]:
        if isinstance(state, Dealt):
            yield RoundStarted(state.round, self._dealer(state))

    def events(self, before: State, action: Pile, after: State) -> Iterator[Event]:
        assert isinstance(before, Dealt)
        result = self.score_round(*self._split(after.shown))
        yield PileLaid(self._dealer(before), action.size)
        yield turned_up(result)
        for seat, score in enumerate(result.scores):
            yield RoundScored(seat, score, after.scores[seat])
        yield from self.opening_events(after)

    def sample(self, view: View[HighLowCross], rng: Random) -> State:
        shown = tuple(card for zone in view.recap for card in zone.cards)
        if view.turn is None:
            return Finished(view.scores, shown)
        deck = tuple(rng.sample(self.pack, len(self.pack)))
        return Dealt(view.details.round, view.scores, deck, shown)


def _table(hands: tuple[Cards, ...], centre: Cards) -> Iterator[Zone]:
    for seat, hand in enumerate(hands):
        yield Zone("hand", hand, owner=seat, layout="cross")
    yield Zone("centre", centre, layout="cross")
