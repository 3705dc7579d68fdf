"""A bot that tries each choice on many deals, played out by rule of thumb."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from trickrules import Card, Cards, Game, Suit, View
from trickrules.games.pickle.auction import TRICKS, legal_calls, standing_bid
from trickrules.games.pickle.bots.rule_of_thumb import (
    choose_call,
    choose_card,
    likely_tricks,
    pickle_choices,
)
from trickrules.games.pickle.rules import Pickle
from trickrules.options import whole_number
from trickrules.tricks import Bid, Bidding, Called, CardPlay, Contract, Pass, Play

if TYPE_CHECKING:
    from random import Random

CALLS_ARE_WORTH = 4  # A call gets this many budgets: there is one to a seat's ten cards.
TRUMPS_TRIED = 3
SAMPLE_COST = 12  # A sample takes about as long as playing this many cards.


@attrs.frozen(kw_only=True)
class PickleBot:
    """A searching bot for Pickle alone. It plays by the game's scoring, so it follows house rules.

    Attributes:
        budget: About how many cards it plays out to choose one. A call gets four times as many.
    """

    budget: int = 3000

    def __attrs_post_init__(self) -> None:
        whole_number(self.budget, "budget", 1)

    def __call__(self, view: View[Pickle], rng: Random) -> Pass | Bid | Play:
        """Choose an action."""
        actions, contract = pickle_choices(view), view.details.contract
        if len(actions) == 1:
            return actions[0]
        if contract is None:
            return self._call(view, [each for each in actions if not isinstance(each, Play)], rng)
        cards = [action.card for action in actions if isinstance(action, Play)]
        return Play(self._card(view, cards, contract, rng))

    def _card(
        self, view: View[Pickle], cards: Sequence[Card], contract: Contract, rng: Random
    ) -> Card:
        rules, seat = view.rules, view.turn or 0
        unplayed = sum(view.zone("hand", each).count for each in range(rules.players))
        gains = dict.fromkeys(cards, 0)
        for world in _worlds(view, self.budget // (len(cards) * unplayed + SAMPLE_COST), rng):
            for card in cards:
                play = world.after(card, contract.trump, rules.trick_winner)
                gains[card] += _gain(rules, seat, contract, _play_out(rules, play, contract.trump))
        # Between cards that do equally well, the rule of thumb decides.
        usual = choose_card(rules, cards, view.zone("trick").cards, contract.trump)
        return max(cards, key=lambda card: (gains[card], card == usual))

    def _call(self, view: View[Pickle], legal: Sequence[Pass | Bid], rng: Random) -> Pass | Bid:
        rules, seat, hand = view.rules, view.turn or 0, view.zone("hand", view.turn).cards
        trumps = sorted(
            dict.fromkeys(call.trump for call in legal if isinstance(call, Bid)),
            key=lambda trump: -likely_tricks(rules, hand, trump),
        )[:TRUMPS_TRIED]
        calls = [call for call in legal if not isinstance(call, Bid) or call.trump in trumps]
        gains = dict.fromkeys(calls, 0)
        cost = (len(trumps) + 1) * TRICKS * rules.players + len(calls) * rules.players
        for world in _worlds(view, CALLS_ARE_WORTH * self.budget // (cost + SAMPLE_COST), rng):
            hands = world.hands
            # The rule of thumb plays alike whatever the bid, so one play-out serves them all.
            played: dict[tuple[int, Suit | None], tuple[int, ...]] = {}
            for call in calls:
                auction = (*view.details.auction, Called(seat, call))
                if contract := _bid_out(rules, hands, auction):
                    key = contract.declarer, contract.trump
                    if key not in played:
                        play = CardPlay.start(hands, contract.declarer)
                        played[key] = _play_out(rules, play, contract.trump)
                    gains[call] += _gain(rules, seat, contract, played[key])
        return max(calls, key=gains.__getitem__)


def _worlds(view: View[Pickle], count: int, rng: Random) -> Iterator[CardPlay]:
    for _ in range(max(1, count)):
        state = Game.sample(view, rng).state
        yield CardPlay.start(state.hands, state.turn) if isinstance(state, Bidding) else state.play


def _bid_out(rules: Pickle, hands: Sequence[Cards], auction: tuple[Called, ...]) -> Contract | None:
    """The contract, if the seats yet to speak go by rule of thumb."""
    while len(auction) < rules.players:
        seat = (auction[-1].seat + 1) % rules.players
        call = choose_call(rules, seat, hands[seat], auction, legal_calls(rules, auction))
        auction += (Called(seat, call),)
    return standing_bid(auction)


def _play_out(rules: Pickle, play: CardPlay, trump: Suit | None) -> tuple[int, ...]:
    """The tricks that each seat ends with, if all go by rule of thumb."""
    while legal := [each.card for each in play.legal_plays()]:
        play = play.after(choose_card(rules, legal, play.trick, trump), trump, rules.trick_winner)
    return play.tricks_won


def _gain(rules: Pickle, seat: int, contract: Contract, tricks_won: tuple[int, ...]) -> int:
    """How much a seat gains on each of its opponents, added up."""
    scores = rules.score_deal(
        declarer=contract.declarer, bid=contract.tricks, tricks_won=tricks_won
    )
    return sum([scores[seat].points - score.points for score in scores])
