"""Cards that any player would see are right, and that noisy trials should not talk a bot out of."""

from __future__ import annotations

from functools import reduce
from math import inf
from operator import or_
from typing import Any

from trickrules._engine.playout import PlayOuts, shooter_of
from trickrules._engine.position import Position
from trickrules.tricks import Contract

BEYOND_DOUBT = 4.0  # In standard errors.


def evidence_against(
    position: Position, play_outs: PlayOuts, contract: Any, sensible: int, other: int
) -> float:
    """By how many standard errors another card must beat the sensible one, if that is plain."""
    seat, winning, tables = position.turn, position.winning, position.tables
    is_last = len(position.trick) + 1 == len(position.rounds[seat])
    is_partners = bool(position.trick) and play_outs.friends[seat][winning]
    wins, other_wins = (heads_the_trick(position, card) for card in (sensible, other))
    if (
        wins
        and _defeats(contract, position, play_outs)
        and (is_last or _is_unbeatable(position, sensible))
    ):
        return inf
    if is_partners and winning in play_outs.nils and not position.won[winning]:
        return inf if wins and is_last and not other_wins else 0
    if is_partners and is_last and other_wins and not wins:
        return BEYOND_DOUBT
    moon = play_outs.stakes.moon
    if wins and moon and position.trick and shooter_of(position.points, moon) == winning:
        # The guesses do not know how strong its hand must be, so they underrate the danger.
        return inf if position.table & sum(play_outs.stakes.penalties[1:]) else 0
    # The one worst card, such as the queen of spades, is got rid of when it can be.
    worst = (play_outs.stakes.penalties or [0])[0]
    return BEYOND_DOUBT if tables.bits[sensible] == worst and position.trick and not wins else 0


def heads_the_trick(position: Position, card: int) -> bool:
    """Whether a card would beat all those played so far."""
    seat = position.turn
    position.play(card)
    heads = position.winning == seat
    position.undo()
    return heads


def _defeats(contract: Any, position: Position, play_outs: PlayOuts) -> bool:
    """Whether this trick is the one that the seat's side needs to defeat a contract for tricks."""
    if not isinstance(contract, Contract) or play_outs.stakes.are_tricks_good is not None:
        return False
    declarers = play_outs.goals[contract.declarer].side.seats
    most = sum([position.won[seat] for seat in declarers]) + position.tricks_left()
    return position.turn not in declarers and most == contract.tricks and not play_outs.nils


def _is_unbeatable(position: Position, card: int) -> bool:
    """It goes by which cards are out, and not by who holds them."""
    others = reduce(or_, position.hands) & ~position.hands[position.turn]
    return not (position.tables.beaten_by[card] | position.tables.wild) & others
