"""Cards that any player would see are right, and that noisy trials should not talk a bot out of."""

from __future__ import annotations

from functools import reduce
from math import inf
from operator import or_
from typing import Any

from trickrules._engine.models import Models
from trickrules.core.cards import Card
from trickrules.core.sampling import unseen_cards
from trickrules.core.view import View
from trickrules.tricks import Contract, Playing

BEYOND_DOUBT = 4.0  # In standard errors.


class Tactics:
    """What the seat to play can tell of the current trick. `state` is any that fits its view."""

    def __init__(self, view: View[Any], models: Models, state: Playing[Any]) -> None:
        self.position = position = models.position(state)
        self.play_outs, self.contract = models.of(state).play_outs, state.deal.contract
        self.is_last = len(position.trick) + 1 == len(position.rounds[position.turn])
        hands = [zone for zone in view.zones if zone.name == "hand" and zone.owner != position.turn]
        self.out = position.tables.mask(sum([zone.cards for zone in hands], unseen_cards(view)))

    def evidence_against(self, sensible: Card, other: Card) -> float:
        """By how many standard errors another card must beat the sensible one, if it is obvious."""
        position, play_outs, stakes = self.position, self.play_outs, self.play_outs.stakes
        winning, tables = position.winning, position.tables
        is_partners = bool(position.trick) and play_outs.friends[position.turn][winning]
        wins, other_wins = self._heads(sensible), self._heads(other)
        if self._wins(sensible) and self._would_defeat_the_contract():
            return inf
        if is_partners and winning in play_outs.nils and not position.won[winning]:
            return inf if wins and self.is_last and not other_wins else 0
        if is_partners and self.is_last and other_wins and not wins:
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
        position, goal = self.position, self.play_outs.goals[self.position.turn]
        is_wanted = goal[goal.tally(position.won)] and not position.terms.gather
        return bool(is_wanted) and self._wins(card)

    def _heads(self, card: Card) -> bool:
        """Whether a card would beat all those played so far."""
        position, seat = self.position, self.position.turn
        position.play(position.number_of(card))
        heads = position.winning == seat
        position.undo()
        return heads

    def _wins(self, card: Card) -> bool:
        """Whether a card would take the trick, wherever the cards that are out may lie."""
        tables = self.position.tables
        threats = (tables.beaten_by[tables.numbers[card]] | tables.wild) & self.out
        return self._heads(card) and (self.is_last or not threats)

    def _would_defeat_the_contract(self) -> bool:
        """Whether this trick is the one that the seat's side needs against a bid of tricks."""
        position, play_outs, contract = self.position, self.play_outs, self.contract
        if not isinstance(contract, Contract) or play_outs.stakes.are_tricks_good is not None:
            return False
        declarers = play_outs.goals[contract.declarer].side.seats
        most = sum([position.won[seat] for seat in declarers]) + position.tricks_left()
        return position.turn not in declarers and most == contract.tricks and not play_outs.nils
