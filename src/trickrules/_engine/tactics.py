"""Cards that any player would see are right, and that play-outs alone would miss."""

from functools import reduce
from math import inf
from operator import or_
from statistics import fmean
from typing import Any

from trickrules import Card, View
from trickrules._engine.playout import Models
from trickrules._engine.position import Position, numbers_in
from trickrules.core.sampling import unseen_cards
from trickrules.tricks import Contract, Playing

BEYOND_DOUBT = 4.0  # In standard errors.
TRUMP_IS_WORTH = 1.5  # Times the points of an average card, on top of its own.


class Tactics:
    """What the seat to play can tell of the current trick. `state` is any that fits its view."""

    def __init__(self, view: View[Any], models: Models, state: Playing[Any]) -> None:
        self.position = position = models.position(state)
        self.model, self.contract = models.of(state), state.deal.contract
        hands = [zone for zone in view.zones if zone.name == "hand" and zone.owner != position.turn]
        self.out = position.tables.mask(sum([zone.cards for zone in hands], unseen_cards(view)))

    def evidence_against(self, sensible: Card, other: Card) -> float:
        """By how many standard errors another card must beat the sensible one, if it is obvious."""
        position, model, stakes = self.position, self.model, self.model.stakes
        winning, tables = position.winning, position.tables
        is_partners = bool(position.trick) and model.friends[position.turn][winning]
        wins, other_wins = self._heads(sensible), self._heads(other)
        if self._wins(sensible) and self._would_defeat_the_contract():
            return inf
        if is_partners and winning in model.nils and not position.won[winning]:
            return inf if wins and position.is_last and not other_wins else 0
        if is_partners and position.is_last and other_wins and not wins:
            return BEYOND_DOUBT
        gone = tables.counters & ~reduce(or_, position.hands, position.table)
        if wins and position.trick and stakes.shooter(position.points, gone) == winning:
            # The guesses do not know how strong its hand must be, so they underrate the danger.
            return inf if position.table & sum(stakes.penalties[1:]) else 0
        # The one worst card, such as the queen of spades, is got rid of when it can be.
        is_worst = [tables.mask([sensible])] == stakes.penalties[:1]
        return BEYOND_DOUBT if is_worst and position.trick and not wins else 0

    def is_sure_to_gain(self, card: Card) -> bool:
        """Whether a card is sure to win this trick, and the seat wants it."""
        position, goal = self.position, self.model.goals[self.position.turn]
        is_wanted = goal[goal.tally(position.won)] and not position.terms.gather
        return bool(is_wanted) and self._wins(card)

    def _heads(self, card: Card) -> bool:
        """Whether a card would beat all those played so far."""
        return self.position.after_card(card).winning == self.position.turn

    def _wins(self, card: Card) -> bool:
        """Whether a card would take the trick, wherever the cards that are out may lie."""
        tables = self.position.tables
        threats = (tables.beaten_by[tables.numbers[card]] | tables.wild) & self.out
        return self._heads(card) and (self.position.is_last or not threats)

    def _would_defeat_the_contract(self) -> bool:
        """Whether this trick is the one that the seat's side needs against a bid of tricks."""
        position, model, contract = self.position, self.model, self.contract
        if not isinstance(contract, Contract) or model.stakes.are_tricks_good is not None:
            return False
        declarers = model.goals[contract.declarer].side.seats
        most = sum([position.won[seat] for seat in declarers]) + position.tricks_left()
        return position.turn not in declarers and most == contract.tricks and not model.nils


def is_free_for_all(position: Position) -> bool:
    """Whether cards carry points, and no duty binds a seat that follows, as early in Schnapsen."""
    tables = position.tables
    follows = any(duty.follow for duty in position.demands.duties)
    return tables.has_points and bool(tables.trumps) and not (follows or tables.wild)


def card_for_points(position: Position, is_partners: bool) -> int:
    """The card to play while nobody must follow suit. `is_partners` if a partner heads the trick.

    Any trump can then take an ace, and any trick can be refused. So a seat risks its cheapest
    card, and spends a trump only on a trick that is worth it.
    """
    tables, legal, trick = position.tables, position.legal(), position.trick
    points = tables.points.__getitem__
    winners = legal & tables.beaten_by[position.best] if trick and not is_partners else 0
    plain = legal & ~tables.trumps
    if position.is_last and (safe := plain if is_partners else plain & winners):
        return max(numbers_in(safe), key=points)  # Bank the richest card while it is safe.
    a_trump = TRUMP_IS_WORTH * fmean(tables.points[1:])
    is_rich = sum(map(points, trick)) > a_trump
    return min(
        numbers_in((is_rich and winners) or legal),
        key=lambda card: points(card) + a_trump * bool(tables.bits[card] & tables.trumps),
    )
