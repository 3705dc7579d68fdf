"""Where a trick game's cards lie, and who knows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from trickrules.core.cards import Cards
from trickrules.core.zones import EVERYONE, Zone
from trickrules.tricks.card_play import CardPlay, seen_to_play
from trickrules.tricks.deal import giver_to
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Passing, State


def zones_of(rules: AnyRuleBook, state: State[Any], play: CardPlay) -> Iterator[Zone]:
    """The hands and the tricks, and then whichever other piles this deal has."""
    deal = state.deal
    for zone in play.zones():
        yield _with_known_cards(zone, state, play) if zone.name == "hand" else zone
    if isinstance(state, Passing):
        for seat, cards in enumerate(deal.passed):
            yield Zone("passed", cards, owner=seat, seen_by=(seat,))
    for seat, cards in enumerate(deal.discards):
        if cards:
            shown = sum([each.shown for each in deal._discard_terms if each.seat == seat], ())
            yield Zone("discard", cards, owner=seat, seen_by=(seat,), shown=shown)
    if deal.turned_up:
        yield Zone("trump" if deal.turned_trump else "turned up", deal.turned_up, seen_by=EVERYONE)
    # A game that deals the whole pack has no zone for a stock. Any other has, even when empty.
    if deal.stock or len(rules.pack) > rules.players * rules.cards_dealt(deal.number):
        yield Zone("stock", deal.stock, layout="pile")


def _with_known_cards(hand: Zone, state: State[Any], play: CardPlay) -> Zone:
    """A hand, with those of its cards that everyone has seen, and those that were passed to it."""
    deal, seat = state.deal, hand.owner
    assert seat is not None
    if deal._seen:
        seen = (each for each in deal._seen if each.seat == seat and not each.may_be_discarded)
        hand = attrs.evolve(hand, shown=tuple(each.card for each in seen))
    giver = giver_to(seat, deal)
    # Once the seat has discarded, its giver cannot tell which of the cards it kept.
    if deal.passed[giver] and not (isinstance(state, Passing) or deal.discards[seat]):
        hand = attrs.evolve(hand, known_to={giver: unplayed(deal.passed[giver], seat, play)})
    return hand


def unplayed(cards: Cards, seat: int, play: CardPlay) -> Cards:
    """Those of some cards that a seat has not played. Of two copies, it may have played either."""
    return tuple((Counter(cards) - Counter(seen_to_play(play, seat))).elements())
