"""Who plays with whom in one deal, and how much of that a seat knows."""

from __future__ import annotations

from typing import Any

from trickrules.core.rules import sides_of
from trickrules.core.zones import seen_from
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.contracts import Sides, against_the_rest, called_cards, makes_sides
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Finished, State
from trickrules.tricks.tally import Tally
from trickrules.tricks.zones import zones_of


def true_sides(rules: AnyRuleBook, state: State[Any]) -> Sides:
    """The sides of a state's deal, secret or not. Until its play begins, those of the match."""
    if isinstance(state, Bidding) or not makes_sides(state.deal.contract):
        return sides_of(rules)
    return against_the_rest(state.deal.contract.side(state.play), rules.players)


def known_sides(rules: AnyRuleBook, state: State[Any], viewer: int | None) -> Sides:
    """The sides as far as a seat knows them. Any seat that may yet be a partner stands alone."""
    if isinstance(state, Bidding | Finished) or not (called := called_cards(state.deal.contract)):
        return true_sides(rules, state)
    zones = [seen_from(viewer, zone) for zone in zones_of(rules, state)]
    seen = [card for zone in zones for card in zone.cards]
    if all(seen.count(card) == rules.pack.count(card) for card in called):
        return true_sides(rules, state)
    play, contract = state.play, state.deal.contract
    hands = [zone.cards for zone in zones if zone.name == "hand"]
    had = [hand + play.seen_to_play(seat) for seat, hand in enumerate(hands)]
    side = contract.side(CardPlay(tuple(had), play.seats, (), play.terms, Tally.empty(len(had))))
    others = [(seat,) for seat in range(rules.players) if seat not in side]
    return tuple(sorted(filter(None, [side, *others])))
